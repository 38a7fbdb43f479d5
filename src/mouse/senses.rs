//! All that a mouse may know of a maze: its briefing, and what it senses.

use crate::grid::{Direction, Grid, Position};

/// What the contest tells every mouse: the maze's size, its start and its goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Briefing {
    pub start: Position,
    pub goal: Grid<bool>,
}

impl Briefing {
    pub fn starting_pose(&self) -> Pose {
        Pose {
            at: self.start,
            heading: Direction::North,
        }
    }

    /// Whether the four cells round an inner post are all goals. `post` is the cell to its south-east.
    pub fn is_within_goal(&self, post: Position) -> bool {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|(up, left)| self.goal[Position::new(post.row - up, post.col - left)])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pose {
    pub at: Position,
    pub heading: Direction,
}

impl Pose {
    pub fn sensed_sides(self) -> [Direction; 3] {
        [self.heading.left(), self.heading, self.heading.right()]
    }
}

/// Where the mouse is, and whether it sees a wall each way.
#[derive(Debug, Clone, Copy)]
pub struct Senses {
    pub pose: Pose,
    pub left: bool,
    pub front: bool,
    pub right: bool,
}

impl Senses {
    /// From left to right, each side with whether it is walled.
    pub fn sides(self) -> impl DoubleEndedIterator<Item = (Direction, bool)> {
        self.pose
            .sensed_sides()
            .into_iter()
            .zip([self.left, self.front, self.right])
    }

    pub fn open_sides(self) -> impl DoubleEndedIterator<Item = Direction> {
        self.sides()
            .filter(|&(_, wall)| !wall)
            .map(|(side, _)| side)
    }
}
