//! The city as rules for the walk engine.

use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Grid, Position, Size};
use crate::walk::{Exit, Rules, StepLimit};

/// Microsoft's `rand() % 4` repeats, but only after its moves have ranged over 551 blocks each way.
/// In a smaller city every walk therefore ends, with any generator.
pub const MAX_BLOCKS: usize = 500;

/// In the order of `rand() % 4`, and of the engine's exits.
pub const SIDES: [Direction; 4] = [West, East, North, South];

/// The number of blocks from west to east and from south to north, each from 2 to [`MAX_BLOCKS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct City {
    pub width: usize,
    pub height: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("the start must be strictly inside the city: X from 1 to {} and Y from 1 to {}", .0.width - 1, .0.height - 1)]
pub struct StartOutside(City);

/// What every trial has in common: a city, and a start strictly inside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    pub(super) city: City,
    pub(super) start: Position,
}

impl Trial {
    pub fn new(city: City, x: usize, y: usize) -> Result<Self, StartOutside> {
        if !(1..city.width).contains(&x) || !(1..city.height).contains(&y) {
            return Err(StartOutside(city));
        }
        Ok(Self::starting_inside(city, x, y))
    }

    pub(super) fn starting_inside(city: City, x: usize, y: usize) -> Self {
        Self {
            city,
            start: Position::new(city.height - y, x),
        }
    }

    /// The sailor's X and Y. Y grows northward, while the engine's rows grow southward.
    pub(super) fn coordinates(self, at: Position) -> [usize; 2] {
        [at.col, self.city.height - at.row]
    }

    /// A cell for each intersection. No walk reaches a corner, so it does not matter which side has them.
    pub(super) fn rules(self) -> Rules {
        let size = Size::new(self.city.height + 1, self.city.width + 1);
        let side_at = |at| {
            let side = SIDES
                .iter()
                .position(|&side| size.step(at, side).is_none())?;
            Some(Exit::ALL[side])
        };
        Rules {
            exits: Grid::from_fn(size, side_at),
            moves: std::array::from_fn(|choice| SIDES[choice % 4]),
            limit: StepLimit::Unlimited,
        }
    }
}
