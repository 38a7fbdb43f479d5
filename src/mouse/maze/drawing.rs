//! The text format. As in mms, any character but a space at the middle of a side is a wall.
//! In a cell only `S` and `G` mean anything.

use std::fmt;

use super::cell_width::{WIDEST_CELL, cell_width};
use super::model::MAX_SIDE;
use super::{Maze, MazeError, Sides};
use crate::grid::{Direction, Position, Size};

pub const NOT_A_MAZE: &str =
    "this is not a maze; one begins with a row like +---+---+, or with X Y N E S W";
const OPEN_BORDER: &str = "the border is open; give it a wall";
const SECOND_START: &str = "found a second S; a maze has one start";
const WRONG_ROW: &str = "a row is missing or one too many; rows of posts and of cells take turns, \
                         and the south border is last";

/// `lines` have no trailing spaces, and the first and last are not blank.
pub fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Maze, MazeError> {
    let read = |keeps_blanks: bool| {
        let kept = lines
            .clone()
            .filter(|(_, line)| keeps_blanks || !line.is_empty());
        Drawing::new(kept)?.read()
    };
    // A blank line is a row only in a drawing that leaves its posts out.
    let has_posts = lines
        .clone()
        .next()
        .is_some_and(|(_, line)| !line.starts_with(' '));
    read(!has_posts).or_else(|error| read(has_posts).map_err(|_| error))
}

struct Drawing {
    /// Without their common indent, and with a plain space for any kind of space.
    rows: Vec<Vec<char>>,
    line_numbers: Vec<usize>,
    indent: usize,
}

impl Drawing {
    fn new<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Self, MazeError> {
        let filled = lines.clone().filter(|(_, line)| !line.is_empty());
        let indents =
            filled.map(|(_, line)| line.chars().take_while(|c| c.is_whitespace()).count());
        let mut drawing = Self {
            rows: Vec::new(),
            line_numbers: Vec::new(),
            indent: indents.min().unwrap_or(0),
        };
        for (row, (number, line)) in lines.enumerate() {
            drawing.line_numbers.push(number);
            let characters = line.chars().skip(drawing.indent);
            if row > 2 * MAX_SIDE + 1 || characters.clone().count() > (MAX_SIDE + 1) * WIDEST_CELL {
                return Err(drawing.too_large());
            }
            if let Some(index) = characters.clone().position(|found| found == '\t') {
                return Err(drawing.fault(row, index, "found a tab; draw a maze with spaces"));
            }
            let plain = |found: char| if found.is_whitespace() { ' ' } else { found };
            drawing.rows.push(characters.map(plain).collect());
        }
        Ok(drawing)
    }

    fn fault(&self, row: usize, index: usize, cause: impl Into<String>) -> MazeError {
        let (line, column) = (self.line_numbers[row], self.indent + index + 1);
        MazeError::Text(line, column, cause.into())
    }

    fn too_large(&self) -> MazeError {
        let cause = format!("the maze is larger than the limit of {MAX_SIDE}x{MAX_SIDE}");
        self.fault(0, 0, cause)
    }

    fn read(mut self) -> Result<Maze, MazeError> {
        let cell_width = cell_width(&self.rows);
        let size = self.measure(cell_width)?;
        let mut walls = Sides::border(size);
        let (mut start, mut goals) = (None, Vec::new());
        for at in size.positions() {
            let (row, west) = (2 * at.row + 1, at.col * cell_width);
            let (middle, east) = (west + cell_width / 2, west + cell_width);
            let places = [
                (row - 1, middle),
                (row, east),
                (row + 1, middle),
                (row, west),
            ];
            for (side, (row, index)) in Direction::CARDINAL.into_iter().zip(places) {
                let has_wall = self.rows[row][index] != ' ';
                if !has_wall && size.step(at, side).is_none() {
                    return Err(self.fault(row, index, OPEN_BORDER));
                }
                walls.set(at, side, has_wall);
            }
            for index in west + 1..east {
                match self.rows[row][index] {
                    'S' if start.is_some() => return Err(self.fault(row, index, SECOND_START)),
                    'S' => start = Some(at),
                    'G' => goals.push(at),
                    _ => {}
                }
            }
        }
        // Any block of text, such as an island map, reads as a maze with every side walled.
        if walls == Sides::all(size) && self.has_mixed_walls(cell_width) {
            return Err(self.fault(0, 0, NOT_A_MAZE));
        }
        Ok(Maze::new(walls, start, &goals))
    }

    /// Whether the walls in the rows of cells are drawn with more than one character.
    fn has_mixed_walls(&self, cell_width: usize) -> bool {
        let cell_rows = self.rows.iter().skip(1).step_by(2);
        cell_rows
            .flat_map(|row| row.iter().step_by(cell_width))
            .any(|&wall| wall != self.rows[1][0])
    }

    /// Checks that the rows make a rectangle of whole cells, and gives its size.
    fn measure(&mut self, cell_width: usize) -> Result<Size, MazeError> {
        let (height, border) = (self.rows.len(), self.rows[0].clone());
        let second = self.rows.get(1).map_or(&[][..], Vec::as_slice);
        // Blank posts at the end of a row were trimmed with the trailing spaces.
        let has_blank_posts = border[0] == ' ';
        let width = if has_blank_posts {
            second.len().max(border.len())
        } else {
            border.len()
        };
        if width < 3
            || !(border.contains(&'-') || second.first() == Some(&'|') || second.len() == width)
        {
            return Err(self.fault(0, 0, NOT_A_MAZE));
        }
        let size = Size::new(height / 2, (width - 1) / cell_width);
        if size.rows.max(size.cols) > MAX_SIDE {
            return Err(self.too_large());
        }
        if !(width - 1).is_multiple_of(cell_width) {
            return Err(self.fault(0, width - 1, "the row is ragged; it must end with a post"));
        }
        if height < 3 || height.is_multiple_of(2) {
            return Err(self.fault(height - 1, 0, WRONG_ROW));
        }
        for row in 0..height {
            let (is_cells, length) = (row % 2 == 1, self.rows[row].len());
            if !is_cells && length < width && (has_blank_posts || length == 0) {
                self.rows[row].resize(width, ' ');
            } else if length != width {
                let also = if is_cells && length < width {
                    ", or the border is open to the east"
                } else {
                    ""
                };
                let cause = format!(
                    "the row is ragged{also}; it must be {width} characters long, like the first"
                );
                return Err(self.fault(row, length.min(width), cause));
            } else if is_cells && looks_like_posts(&self.rows[row], &border) {
                return Err(self.fault(row, 0, WRONG_ROW));
            }
        }
        Ok(size)
    }
}

/// Whether a row uses both the posts and the walls of the north border, and nothing else. Any
/// character can be a wall, so such a row would otherwise pass for a row of cells.
fn looks_like_posts(row: &[char], border: &[char]) -> bool {
    let (post, wall) = (border[0], border[1]);
    post != wall
        && ![' ', '|'].contains(&post)
        && wall != ' '
        && row[0] == post
        && row.contains(&wall)
        && row.iter().all(|found| [post, wall, ' '].contains(found))
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, briefing) = (self.size(), self.briefing());
        for row in 0..size.rows {
            let cells = (0..size.cols).map(|col| Position::new(row, col));
            for at in cells.clone() {
                let has_wall = self.has_wall(at, Direction::North);
                f.write_str(if has_wall { "+---" } else { "+   " })?;
            }
            writeln!(f, "+")?;
            for at in cells {
                let has_wall = self.has_wall(at, Direction::West);
                f.write_str(if has_wall { "|" } else { " " })?;
                f.write_str(match (at == briefing.start, briefing.goal[at]) {
                    (true, true) => "SG ",
                    (true, false) => " S ",
                    (false, true) => " G ",
                    (false, false) => "   ",
                })?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{}+", "+---".repeat(size.cols))
    }
}
