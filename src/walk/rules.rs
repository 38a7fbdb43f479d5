//! What makes one kind of walk differ from another.

use crate::grid::{Direction, Grid, Position};

/// A kind of cell that ends a walk. Each simulator gives the kinds its own meanings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    First,
    Second,
    Third,
    Fourth,
}

impl Exit {
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Reached(Exit),
    OutOfSteps,
}

/// It serializes as a number, or as "unlimited".
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepLimit {
    Unlimited,
    #[serde(untagged)]
    AtMost(u32),
}

impl StepLimit {
    /// The limit as a number. For no limit, it is more steps than any walk can take.
    pub(super) fn or_max(self) -> u64 {
        match self {
            Self::AtMost(steps) => steps.into(),
            Self::Unlimited => u64::MAX,
        }
    }
}

/// A walk goes from open cell to open cell until it reaches an exit or runs out of steps.
#[derive(Debug, Clone)]
pub struct Rules {
    /// `None` is an open cell.
    pub exits: Grid<Option<Exit>>,
    /// The move for each value of `draw % 8`. Four moves listed twice are chosen by `draw % 4`.
    /// The exact solvers need the set of moves to be symmetric north to south, and east to west.
    pub moves: [Direction; 8],
    pub limit: StepLimit,
}

impl Rules {
    /// Where a move leads. Each axis is clamped to the grid by itself.
    #[inline]
    pub(super) fn after(&self, from: Position, direction: Direction) -> Position {
        self.exits.size().clamped_step(from, direction)
    }

    /// The cells that a walk can start from, in row-major order.
    pub fn open_cells(&self) -> impl Iterator<Item = Position> + Clone {
        self.exits
            .size()
            .positions()
            .filter(|&at| self.exits[at].is_none())
    }

    /// False where no exit lies within the step limit, whatever the moves.
    pub(super) fn exit_in_reach(&self) -> Grid<bool> {
        const NONE: u16 = u16::MAX;
        let size = self.exits.size();
        let mut distances = self.exits.map(|exit| if exit.is_some() { 0 } else { NONE });
        let mut relax = |at: Position, first_side: Direction| {
            for side in (0..4).filter_map(|eighths| size.step(at, first_side.turned(eighths))) {
                distances[at] = distances[at].min(distances[side].saturating_add(1));
            }
        };
        // A sweep each way gives the distance in king's moves.
        for at in size.positions() {
            relax(at, Direction::West);
        }
        for at in size.positions().rev() {
            relax(at, Direction::East);
        }
        distances.map(|&distance| distance != NONE && u64::from(distance) <= self.limit.or_max())
    }
}
