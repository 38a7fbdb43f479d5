//! Which sides of cells have a wall, or have been seen.

use crate::grid::{Direction, Grid, Position, Size};

/// A set of the sides of cells. A side is in it for both of the cells that share it, or for neither.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sides(Grid<u8>);

impl Sides {
    pub fn none(size: Size) -> Self {
        Self(Grid::filled(size, 0))
    }

    pub fn border(size: Size) -> Self {
        let outward = |at| {
            Direction::CARDINAL
                .into_iter()
                .filter(move |&side| size.step(at, side).is_none())
        };
        Self(Grid::from_fn(size, |at| outward(at).map(bit).sum()))
    }

    pub fn all(size: Size) -> Self {
        Self(Grid::filled(
            size,
            Direction::CARDINAL.into_iter().map(bit).sum(),
        ))
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    #[inline]
    pub fn has(&self, at: Position, side: Direction) -> bool {
        self.0[at] & bit(side) != 0
    }

    pub fn set(&mut self, at: Position, side: Direction, present: bool) {
        let other = self.size().step(at, side).map(|next| (next, side.back()));
        for (at, side) in other.into_iter().chain([(at, side)]) {
            self.0[at] = if present {
                self.0[at] | bit(side)
            } else {
                self.0[at] & !bit(side)
            };
        }
    }
}

/// Each cell with each of its four sides, so an inner side comes twice.
pub fn every_side(size: Size) -> impl Iterator<Item = (Position, Direction)> {
    size.positions()
        .flat_map(|at| Direction::CARDINAL.map(|side| (at, side)))
}

fn bit(side: Direction) -> u8 {
    1 << side as u8
}
