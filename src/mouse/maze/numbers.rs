//! mms's `num` format: a line `X Y N E S W` for each cell, in any order, with 1 for a wall.

use super::cells::from_cells;
use super::model::MAX_SIDE;
use super::{Maze, MazeError, coordinates};
use crate::grid::{Grid, Position, Size};
use crate::text::excerpt;

/// A spreadsheet saves commas or semicolons in place of the spaces, and may add quotes.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|found: char| found.is_whitespace() || ",;\"".contains(found))
        .filter(|field| !field.is_empty())
}

/// Whether a line starts with two numbers. A drawing's posts may be digits, but walls join them.
pub fn begins_with(line: &str) -> bool {
    fields(line)
        .take(2)
        .filter(|word| word.parse::<i64>().is_ok())
        .count()
        == 2
}

pub fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Maze, MazeError> {
    // Y is the row here, until the height is known.
    let mut given = Grid::filled(Size::new(MAX_SIDE, MAX_SIDE), None);
    let mut size = Size::new(1, 1);
    for (number, line) in lines.filter(|(_, line)| fields(line).next().is_some()) {
        let fault = |cause| MazeError::Text(number, 1, cause);
        let words = fields(line).take(7);
        let values: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
        let values = values.filter(|values| values.iter().skip(2).all(|&wall| wall <= 1));
        let Some(&[x, y, north, east, south, west]) = values.as_deref() else {
            return Err(fault(format!(
                "found \"{}\"; a line is X Y N E S W, with 0 or 1 for each wall",
                excerpt(line)
            )));
        };
        if x.max(y) >= MAX_SIDE {
            return Err(fault(format!(
                "a maze is at most {MAX_SIDE}x{MAX_SIDE}, so X and Y must be under {MAX_SIDE}"
            )));
        }
        if given[Position::new(y, x)]
            .replace((north | east << 1 | south << 2 | west << 3) as u8)
            .is_some()
        {
            return Err(fault(format!(
                "cell x={x}, y={y} is given a second time; delete one"
            )));
        }
        size = Size::new(size.rows.max(y + 1), size.cols.max(x + 1));
    }

    let mut cells = Grid::filled(size, 0);
    for at in size.positions() {
        let (x, y) = coordinates(size, at);
        let cause = "it has no line; every cell of the rectangle needs one";
        cells[at] =
            given[Position::new(y, x)].ok_or_else(|| MazeError::Cell((x, y), cause.into()))?;
    }
    from_cells(&cells)
}
