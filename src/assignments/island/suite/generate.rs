//! Fresh maps, valid and not. What a seed gives never changes between versions.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Case, DEBATABLE, Suite};
use crate::grid::{Direction, Grid, Position, Size};
use crate::island::{Cell, Coursework, Map};

impl Suite {
    pub fn generate(seed: u64, coursework: &Coursework) -> Self {
        let mut maker = MapMaker::new(coursework.size, seed);
        let mut cases = Vec::new();
        let mut add = |name, file: Option<String>| {
            cases.push(Case::new(name, file.map(String::into_bytes), coursework));
        };
        for (name, map) in maker.valid_maps() {
            add(format!("valid-{name}"), Some(file_of(&map)));
        }
        add("invalid-no-file".into(), None);
        for (name, file) in maker.invalid_files() {
            add(format!("invalid-{name}"), Some(file));
        }
        for (name, file) in maker.debatable_files() {
            add(format!("{DEBATABLE}{name}"), Some(file));
        }
        Self { cases }
    }
}

#[cfg(test)]
pub fn valid_maps(size: Size, seed: u64) -> Vec<(&'static str, Map)> {
    MapMaker::new(size, seed).valid_maps()
}

/// The file has no final newline, like the course's own.
pub(super) fn file_of(map: &Map) -> String {
    map.to_string().trim_end().into()
}

struct MapMaker {
    size: Size,
    rng: ChaCha8Rng,
}

impl MapMaker {
    fn new(size: Size, seed: u64) -> Self {
        Self {
            size,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    fn hazard(&mut self) -> Cell {
        *[Cell::Water, Cell::Dinosaur, Cell::Volcano]
            .choose(&mut self.rng)
            .unwrap_or(&Cell::Water)
    }

    /// Drawn as 32 bits, so that it is the same on every platform.
    fn index(&mut self, range: std::ops::Range<usize>) -> usize {
        self.rng.random_range(range.start as u32..range.end as u32) as usize
    }

    fn inland_position(&mut self) -> Position {
        Position::new(
            self.index(2..self.size.rows - 2),
            self.index(2..self.size.cols - 2),
        )
    }

    /// Land, with these percentages of bridges and of hazards, and always one bridge inland.
    fn scatter(&mut self, size: Size, bridges: usize, hazards: usize) -> Grid<Cell> {
        let mut cells = Grid::from_fn(size, |_| match self.index(0..100) {
            roll if roll < bridges => Cell::Bridge,
            roll if roll < bridges + hazards => self.hazard(),
            _ => Cell::Land,
        });
        cells[self.inland_position()] = Cell::Bridge;
        cells
    }

    fn ordinary(&mut self, size: Size) -> String {
        file_of(&Map::new(self.scatter(size, 12, 20)))
    }

    fn valid_maps(&mut self) -> Vec<(&'static str, Map)> {
        let size = self.size;
        // No edge rule is used here, which tells other mistakes apart from those.
        let mut inland = self.scatter(size, 0, 12);
        // Land all round the border tests every edge and corner.
        let mut coast = self.scatter(size, 12, 12);
        for at in size.positions().filter(|&at| size.on_border(at)) {
            inland[at] = if self.rng.random() {
                Cell::Bridge
            } else {
                Cell::Water
            };
            coast[at] = Cell::Land;
        }
        // Long walks test the step limit.
        let open = self.scatter(size, 5, 3);
        // A start that cannot escape tests the division by zero.
        let mut pocket = self.scatter(size, 12, 10);
        let trapped = self.inland_position();
        for way in Direction::ALL {
            pocket[size.clamped_step(trapped, way)] = self.hazard();
        }
        pocket[trapped] = Cell::Land;
        pocket[Position::new(0, self.index(0..size.cols))] = Cell::Bridge;
        // Few escapes make N - 1 differ from N.
        let crowded = self.scatter(size, 6, 30);

        let maps = [
            ("inland", inland),
            ("coast", coast),
            ("open", open),
            ("pocket", pocket),
            ("crowded", crowded),
        ];
        maps.map(|(name, cells)| (name, Map::new(cells))).into()
    }

    /// An ordinary map in which `length` bytes from the letter of a cell are rewritten.
    fn edited(&mut self, at: Position, length: usize, edit: impl Fn(&str) -> String) -> String {
        let (mut file, offset) = (self.ordinary(self.size), 2 * self.size.index(at));
        let range = offset..offset + length;
        file.replace_range(range.clone(), &edit(&file[range]));
        file
    }

    fn invalid_files(&mut self) -> Vec<(String, String)> {
        let size @ Size { rows, cols } = self.size;
        let (inner, last) = (self.inland_position(), Position::new(rows - 1, cols - 1));
        let row_end = Position::new(self.index(1..rows - 1), cols - 1);
        let mut files = vec![("empty".into(), String::new())];
        for rows in [rows - 1, rows + 1] {
            let file = self.ordinary(Size { rows, cols });
            files.push((format!("{rows}-rows"), file));
        }
        for cols in [cols - 1, cols + 1] {
            let file = self.ordinary(Size { rows, cols });
            files.push((format!("{cols}-columns"), file));
        }
        let with_space = |letter: &str| format!("{letter} ");
        let miswritten = [
            ("short-row", self.edited(inner, 2, |_| String::new())),
            ("long-row", self.edited(inner, 0, |_| "L ".into())),
            ("one-line", self.ordinary(size).replace('\n', " ")),
            ("unknown-letter", self.edited(inner, 1, |_| "X".into())),
            ("digit-in-last-cell", self.edited(last, 1, |_| "7".into())),
            ("lower-case", self.edited(inner, 1, str::to_lowercase)),
            ("no-spaces", self.ordinary(size).replace(' ', "")),
            ("commas", self.ordinary(size).replace(' ', ",")),
            ("trailing-space", self.edited(row_end, 1, with_space)),
        ];
        files.extend(miswritten.map(|(name, file)| (name.into(), file)));
        files
    }

    fn debatable_files(&mut self) -> Vec<(&'static str, String)> {
        let file = self.ordinary(self.size);
        vec![
            ("final-newline", format!("{file}\n")),
            ("crlf", file.replace('\n', "\r\n")),
            ("bom", format!("\u{FEFF}{file}")),
            ("blank-lines-at-end", format!("{file}\n\n\n")),
            ("no-bridge", file.replace('B', "W")),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignments::island::judge::Expected;

    #[test]
    fn every_case_is_what_its_name_says() {
        for case in (0..50).flat_map(|seed| Suite::generate(seed, &Coursework::DEFAULT).cases) {
            let (name, file) = (&case.name, case.file.as_deref().unwrap_or_default());
            let is_refused = matches!(case.expected, Expected::Refusal { .. });
            assert_eq!(is_refused, name.starts_with("invalid-"), "{name}");
            assert!(case.is_debatable() || !file.ends_with(b"\n"), "{name}");
            assert!(
                !name.starts_with("valid-") || file.contains(&b'B'),
                "{name}"
            );
        }
    }
}
