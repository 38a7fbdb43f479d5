//! Shortest routes, through whichever sides the caller takes to be open.

use std::collections::VecDeque;

use crate::grid::{Direction, Grid, Position};

pub struct Distances<F> {
    moves: Grid<Option<u32>>,
    is_open: F,
}

impl<F: Fn(Position, Direction) -> bool> Distances<F> {
    pub fn to(targets: &Grid<bool>, is_open: F) -> Self {
        let size = targets.size();
        let mut moves = targets.map(|&target| target.then_some(0));
        let mut frontier: VecDeque<_> = size
            .positions()
            .filter(|&at| targets[at])
            .map(|at| (at, 0))
            .collect();
        while let Some((at, distance)) = frontier.pop_front() {
            for side in Direction::CARDINAL {
                if let Some(next) = size
                    .step(at, side)
                    .filter(|&next| moves[next].is_none() && is_open(at, side))
                {
                    moves[next] = Some(distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        Self { moves, is_open }
    }

    pub fn moves_from(&self, at: Position) -> Option<u32> {
        self.moves[at]
    }

    /// The cells of one shortest route, `start` included. Empty if there is no route.
    pub fn route(&self, start: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(self.moves_from(start).map(|_| start), |&at| {
            let open = Direction::CARDINAL
                .into_iter()
                .filter(|&side| (self.is_open)(at, side));
            open.filter_map(|side| self.moves.size().step(at, side))
                .find(|&next| self.moves[next] < self.moves[at])
        })
    }
}
