//! A maze, and the three formats that it is read from.

mod binary;
mod drawing;
mod files;
mod numbers;
mod sides;

pub use files::maze_files;
pub use sides::{Sides, every_side};

use super::routes::Distances;
use super::senses::{Briefing, Pose, Senses};
use crate::grid::{Direction, Grid, Position, Size};
use crate::text;

pub const MAX_SIDE: usize = 256;
pub const MAX_MAZE_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("line {0}, column {1}: {2}")]
    Text(usize, usize, String),
    #[error("cell x={}, y={}: {}", .0.0, .0.1, .1)]
    Cell((usize, usize), String),
    #[error("{0}")]
    File(String),
}

/// X from the west and Y from the south, as the contest counts.
pub fn coordinates(size: Size, at: Position) -> (usize, usize) {
    (at.col, size.rows - 1 - at.row)
}

/// The cell with these [`coordinates`], if there is one.
pub fn cell_at(size: Size, x: usize, y: usize) -> Option<Position> {
    (x < size.cols && y < size.rows).then(|| Position::new(size.rows - 1 - y, x))
}

/// A valid maze: its border is closed. It displays in the text format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    walls: Sides,
    briefing: Briefing,
}

impl Maze {
    /// `walls` include the border. With no start it is the south-west cell; with no goals, the centre.
    pub fn new(walls: Sides, start: Option<Position>, goals: &[Position]) -> Self {
        let size = walls.size();
        let is_central =
            |index: usize, count: usize| ((count - 1) / 2..=count / 2).contains(&index);
        let mut goal = Grid::from_fn(size, |at| {
            goals.is_empty() && is_central(at.row, size.rows) && is_central(at.col, size.cols)
        });
        for &at in goals {
            goal[at] = true;
        }
        Self {
            walls,
            briefing: Briefing {
                start: start.unwrap_or(Position::new(size.rows - 1, 0)),
                goal,
            },
        }
    }

    /// The format is told by the content.
    pub fn parse(bytes: &[u8]) -> Result<Self, MazeError> {
        if binary::is_binary(bytes) {
            return binary::parse(bytes);
        }
        let text = text::decode(bytes);
        let lines = (1..)
            .zip(text::lines(text.trim_end()).map(str::trim_end))
            .skip_while(|(_, line)| line.is_empty());
        match lines.clone().next() {
            None => Err(MazeError::File("the file is empty".into())),
            Some((_, first)) if numbers::begins_with(first) => numbers::parse(lines),
            Some(_) => drawing::parse(lines),
        }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    pub fn has_wall(&self, at: Position, side: Direction) -> bool {
        self.walls.has(at, side)
    }

    /// All that a mouse is told beforehand.
    pub fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    /// The cell that way, unless a wall is between.
    pub fn passage(&self, from: Position, way: Direction) -> Option<Position> {
        self.size()
            .step(from, way)
            .filter(|_| !self.has_wall(from, way))
    }

    pub fn senses(&self, pose: Pose) -> Senses {
        let [left, front, right] = pose.sensed_sides().map(|side| self.has_wall(pose.at, side));
        Senses {
            pose,
            left,
            front,
            right,
        }
    }

    /// The moves from the start to the nearest goal cell.
    pub fn shortest(&self) -> Option<u32> {
        Distances::to(&self.briefing.goal, |at, side| !self.has_wall(at, side))
            .from(self.briefing.start)
    }
}

/// From each cell's own account of its walls, with a bit for north, east, south and west.
fn from_cells(cells: &Grid<u8>) -> Result<Maze, MazeError> {
    let size = cells.size();
    let claims = |at: Position, side: Direction| cells[at] >> (side as u8 / 2) & 1 == 1;
    let mut walls = Sides::none(size);
    for (at, side) in every_side(size) {
        let fault = |cause| Err(MazeError::Cell(coordinates(size, at), cause));

        match size.step(at, side) {
            None if !claims(at, side) => {
                return fault(format!("the border is open to the {side}; give it a wall"));
            }
            Some(next) if claims(at, side) && !claims(next, side.back()) => {
                let (x, y) = coordinates(size, next);
                return fault(format!(
                    "its {side} wall is one-sided; cell x={x}, y={y} must have it too"
                ));
            }
            _ => walls.set(at, side, claims(at, side)),
        }
    }
    Ok(Maze::new(walls, None, &[]))
}

#[cfg(test)]
mod tests;
