//! Which files are maps.

mod row;
mod title;

use super::{Cell, Map};
use crate::grid::{Grid, Size};
use crate::text::{self, counted};

pub const MAX_SIDE: usize = 4096;
pub const MAX_MAP_BYTES: u64 = 64 << 20;

/// Why a file is not a map: what was found, where, and what to do.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {finding}; {advice}")]
pub struct MapError {
    pub line: usize,
    pub column: usize,
    pub finding: String,
    advice: String,
}

impl MapError {
    fn new(line: usize, column: usize, finding: &str, advice: &str) -> Self {
        Self {
            line,
            column,
            finding: finding.into(),
            advice: advice.into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MapFormat {
    /// `None` takes any rectangle up to [`MAX_SIDE`] each way.
    pub size: Option<Size>,
    pub lenient: bool,
}

impl MapFormat {
    pub fn parse(self, bytes: &[u8]) -> Result<Map, MapError> {
        self.parse_with_title(bytes, |_, _| {})
    }

    /// `on_title` gets the number and the text of a line that is skipped as a title.
    pub fn parse_with_title(
        self,
        bytes: &[u8],
        on_title: impl FnOnce(usize, &str),
    ) -> Result<Map, MapError> {
        let text = text::decode(bytes);
        let mut lines = (1..)
            .zip(text::lines(&text))
            .filter(|(_, line)| !self.is_blank(line));
        let mut ahead = lines.clone();
        let first_two = ahead.next().zip(ahead.next());
        if self.lenient
            && let Some(((number, first), (_, second))) = first_two
            && title::is_title(first, second)
        {
            on_title(number, first);
            lines.next();
        }
        let with_advice_on_titles = |mut error: MapError| {
            if let Some(((number, first), (_, second))) = first_two
                && number == error.line
            {
                error.advice += title::advice(first, second);
            }
            error
        };

        let mut rows = Rows {
            format: self,
            cells: Vec::new(),
            count: 0,
            width: self.size.map(|size| size.cols),
        };
        let mut last_line = 0;
        for (number, line) in lines {
            if number > last_line + 1 && !self.lenient && !rows.is_full() {
                let finding = "found a blank line";
                let advice = "only the end of a map may have them (--lenient skips them)";
                return Err(MapError::new(last_line + 1, 1, finding, advice));
            }
            rows.push(number, line).map_err(with_advice_on_titles)?;
            last_line = number;
        }
        rows.finish(last_line + 1)
    }

    fn is_blank(self, line: &str) -> bool {
        line.chars()
            .all(|c| c == ' ' || c == '\t' || (self.lenient && row::is_separator(c)))
    }
}

struct Rows {
    format: MapFormat,
    cells: Vec<Cell>,
    count: usize,
    width: Option<usize>,
}

impl Rows {
    fn is_full(&self) -> bool {
        self.count == self.format.size.map_or(MAX_SIDE, |size| size.rows)
    }

    /// An error about the number of rows or columns.
    fn wrong_size(&self, line: usize, column: usize, finding: &str) -> MapError {
        let advice = match self.format.size {
            Some(size) => format!("the map must be {size} (--size allows others)"),
            None => format!("the map must be a rectangle of at most {MAX_SIDE}x{MAX_SIDE}"),
        };
        MapError::new(line, column, finding, &advice)
    }

    fn push(&mut self, number: usize, line: &str) -> Result<(), MapError> {
        if self.is_full() {
            let finding = format!("found another line after {}", counted(self.count, "row"));
            return Err(self.wrong_size(number, 1, &finding));
        }
        let (most, mut found) = (self.width.unwrap_or(MAX_SIDE), 0);
        if self.cells.try_reserve(most.min(line.len())).is_err() {
            let finding = "there is not enough memory to hold the map";
            let advice = "raise the limit, or use a smaller map";
            return Err(MapError::new(number, 1, finding, advice));
        }
        for (column, cell) in row::cells(line, self.format.lenient) {
            let cell =
                cell.map_err(|(finding, advice)| MapError::new(number, column, &finding, advice))?;
            if found == most {
                let finding = format!("found more than {} in this row", counted(most, "cell"));
                return Err(self.wrong_size(number, column, &finding));
            }
            self.cells.push(cell);
            found += 1;
        }
        let width = *self.width.get_or_insert(found);
        if found < width {
            let finding = format!("this row ends after {found} of {width} cells");
            return Err(self.wrong_size(number, line.chars().count() + 1, &finding));
        }
        self.count += 1;
        Ok(())
    }

    fn finish(mut self, end_line: usize) -> Result<Map, MapError> {
        let found = Size::new(self.count, self.width.unwrap_or(0));
        let size = self.format.size.unwrap_or(found);
        let Some(cells) = Grid::from_cells(size, std::mem::take(&mut self.cells)) else {
            let finding = format!("the file ends after {}", counted(self.count, "row"));
            return Err(self.wrong_size(end_line, 1, &finding));
        };
        Ok(Map::new(cells))
    }
}

#[cfg(test)]
mod tests;
