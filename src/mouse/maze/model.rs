//! A maze, and the ways to name its cells.

use super::{MazeError, Sides};
use crate::grid::{Direction, Grid, Position, Size};
use crate::mouse::routes::Distances;
use crate::mouse::senses::{Briefing, Pose, Senses};

pub const MAX_SIDE: usize = 256;

/// X from the west and Y from the south, as the contest counts.
pub fn coordinates(size: Size, at: Position) -> (usize, usize) {
    (at.col, size.rows - 1 - at.row)
}

/// The cell with these [`coordinates`], if there is one.
pub fn cell_at(size: Size, x: usize, y: usize) -> Option<Position> {
    (x < size.cols && y < size.rows).then(|| Position::new(size.rows - 1 - y, x))
}

/// The cell's centre, in half cells from the north-west post.
pub fn centre_of(cell: Position) -> Position {
    Position::new(2 * cell.row + 1, 2 * cell.col + 1)
}

/// A valid maze: its border is closed. It displays in the text format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    walls: Sides,
    briefing: Briefing,
}

impl Maze {
    /// `walls` include the border. The default start is the south-west cell, and the default goal is the centre.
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
        let start = start.unwrap_or(Position::new(size.rows - 1, 0));
        let briefing = Briefing { start, goal };
        Self { walls, briefing }
    }

    /// Replaces the goal with these cells, each an X and a Y. An empty list changes nothing.
    pub fn with_goals(self, goals: &[(usize, usize)]) -> Result<Self, MazeError> {
        if goals.is_empty() {
            return Ok(self);
        }
        let size = self.size();
        let cell = |&(x, y): &(usize, usize)| {
            cell_at(size, x, y).ok_or_else(|| {
                MazeError::File(format!(
                    "the goal {x},{y} is outside the maze; X is from 0 to {} and Y from 0 to {}",
                    size.cols - 1,
                    size.rows - 1
                ))
            })
        };
        let cells: Vec<_> = goals.iter().map(cell).collect::<Result<_, _>>()?;
        Ok(Self::new(self.walls, Some(self.briefing.start), &cells))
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

    /// The next cell that way, unless a wall is in between.
    pub fn passage(&self, from: Position, way: Direction) -> Option<Position> {
        self.size()
            .step(from, way)
            .filter(|_| !self.has_wall(from, way))
    }

    pub fn senses(&self, pose: Pose) -> Senses {
        let ways = [pose.heading.left(), pose.heading, pose.heading.right()];
        let sides = ways.map(|side| (side, self.has_wall(pose.at, side)));
        Senses { pose, sides }
    }

    /// The moves from the start to the nearest goal cell.
    pub fn shortest(&self) -> Option<u32> {
        Distances::to(&self.briefing.goal, |at, side| !self.has_wall(at, side))
            .moves_from(self.briefing.start)
    }
}
