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

/// Where the mouse is, and what it sees.
#[derive(Debug, Clone, Copy)]
pub struct Senses {
    pub pose: Pose,
    /// The mouse's left, front and right, each with whether that side has a wall.
    pub sides: [(Direction, bool); 3],
}

impl Senses {
    pub fn open_sides(self) -> impl DoubleEndedIterator<Item = Direction> {
        let open = self.sides.into_iter().filter(|&(_, wall)| !wall);
        open.map(|(side, _)| side)
    }
}
