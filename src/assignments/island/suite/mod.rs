//! The cases that a submission is run on.

mod files;
mod generate;

#[cfg(test)]
pub use generate::valid_maps;

use self::generate::file_of;
use super::judge::Expected;
use crate::grid::{Grid, Position};
use crate::island::{Cell, Coursework, Map};
use crate::text::{decode, lines};

/// The seed of the built-in suite.
const BUILT_IN_SEED: u64 = 10_036;
/// A case whose name begins so is one that the assignment does not settle.
const DEBATABLE: &str = "debatable-";

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// `None` runs the program with no map at all.
    pub file: Option<Vec<u8>>,
    pub expected: Expected,
}

impl Case {
    pub fn new(name: String, file: Option<Vec<u8>>, coursework: &Coursework) -> Self {
        let expected = match &file {
            Some(file) => Expected::of_file(file, coursework),
            None => Expected::refusal("there is no map", coursework),
        };
        Self {
            name,
            file,
            expected,
        }
    }

    fn of_map(name: String, map: &Map, coursework: &Coursework) -> Self {
        Self::new(name, Some(file_of(map).into()), coursework)
    }

    /// Guesses the valid map that an invalid one was made from. A cell with no valid letter becomes land,
    /// and a map with no bridge gets one.
    pub fn mended(&self, coursework: &Coursework) -> Self {
        let size = coursework.size;
        let text = decode(self.file.as_deref().unwrap_or_default()).to_uppercase();
        let cells = |line: &str| {
            line.chars()
                .filter(char::is_ascii_alphanumeric)
                .map(Cell::from_letter)
                .collect()
        };
        let mut rows: Vec<Vec<_>> = lines(&text).map(cells).collect();
        if let [only] = &rows[..] {
            rows = only.chunks(size.cols).map(Into::into).collect();
        }
        let mut grid = Grid::from_fn(size, |at| {
            rows.get(at.row)
                .and_then(|row| *row.get(at.col)?)
                .unwrap_or(Cell::Land)
        });
        if !grid.cells().contains(&Cell::Bridge) {
            grid.cells_mut()[0] = Cell::Bridge;
        }
        Self::of_map(self.name.clone(), &Map::new(grid), coursework)
    }

    /// This case with water in place of the land that lies within `margin` cells of the border.
    pub fn without_land(&self, margin: usize, coursework: &Coursework) -> Self {
        let is_inside = |at, side: usize| (margin..side.saturating_sub(margin)).contains(&at);
        let (mut file, size) = (self.file.clone(), coursework.size);
        let rows = (file.iter_mut()).flat_map(|file| file.split_mut(|&byte| byte == b'\n'));
        for (row, line) in rows.enumerate().filter(|_| margin > 0) {
            let letters = line.iter_mut().filter(|byte| byte.is_ascii_alphanumeric());
            for (col, letter) in letters.enumerate() {
                if *letter == b'L' && !(is_inside(row, size.rows) && is_inside(col, size.cols)) {
                    *letter = b'W';
                }
            }
        }
        Self::new(self.name.clone(), file, coursework)
    }

    pub fn is_debatable(&self) -> bool {
        self.name.starts_with(DEBATABLE)
    }
}

#[derive(Debug, Clone)]
pub struct Suite {
    pub cases: Vec<Case>,
}

impl Suite {
    /// A few cases that no suite has: valid maps that between them use every rule of the walk and fill
    /// every array, and the invalid ones that most often misuse memory.
    pub fn unseen(coursework: &Coursework) -> Vec<Case> {
        let longer = format!("invalid-{}-rows", coursework.size.rows + 1);
        let names = [
            "valid-coast",
            "valid-pocket",
            &longer,
            "invalid-long-row",
            "invalid-one-line",
            "invalid-empty",
            "invalid-no-file",
        ];
        let mut cases = Self::generate(BUILT_IN_SEED + 1, coursework).cases;
        cases.retain(|case| names.contains(&case.name.as_str()));
        let corners = Case::of_map("valid-corners".into(), &corners(coursework), coursework);
        cases.insert(0, corners);
        cases
    }

    /// The course's own map where it has the right size, then a generated suite that never changes.
    pub fn built_in(coursework: &Coursework) -> Self {
        let file = include_bytes!("../../../../maps/island_map.txt").to_vec();
        let own = Case::new("valid-assignment".into(), Some(file), coursework);
        let mut suite = Self::generate(BUILT_IN_SEED, coursework);
        if own.expected.map().is_some() {
            suite.cases.insert(0, own);
        }
        suite
    }
}

/// Land in the first and the last cell and in the middle, among bridges, so that every walk escapes.
fn corners(Coursework { size, .. }: &Coursework) -> Map {
    let mut grid = Grid::filled(*size, Cell::Bridge);
    grid[Position::new(0, 0)] = Cell::Land;
    grid[Position::new(size.rows / 2, size.cols / 2)] = Cell::Land;
    grid[Position::new(size.rows - 1, size.cols - 1)] = Cell::Land;
    Map::new(grid)
}
