//! The cheapest cost from each cell to a target, kept up to date as the costs of sides change.
//!
//! This is Lifelong Planning A* with no heuristic. It revisits only cells whose cost a change has
//! made wrong, and only those nearer the target than the mouse, so a move in a 256x256 maze does
//! not flood all of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Direction, Grid, Position};

const UNREACHABLE: u32 = u32::MAX;

pub struct Field {
    targets: Grid<bool>,
    /// For each cell, north, east, south and west.
    side_costs: Grid<[u32; 4]>,
    settled: Grid<u32>,
    /// Each cell whose settled cost disagrees with its neighbours', under the lower of the two.
    stale_cells: BinaryHeap<Reverse<(u32, Position)>>,
}

fn slot(side: Direction) -> usize {
    side as usize / 2
}

impl Field {
    /// A side's cost is above zero, or `None` if it is closed, as the border is.
    pub fn new(targets: Grid<bool>, cost: impl Fn(Position, Direction) -> Option<u32>) -> Self {
        let size = targets.size();
        Self {
            side_costs: Grid::from_fn(size, |at| {
                Direction::CARDINAL.map(|side| cost(at, side).unwrap_or(UNREACHABLE))
            }),
            settled: Grid::filled(size, UNREACHABLE),
            stale_cells: size
                .positions()
                .filter(|&at| targets[at])
                .map(|at| Reverse((0, at)))
                .collect(),
            targets,
        }
    }

    pub fn set_cost(&mut self, at: Position, side: Direction, cost: Option<u32>) {
        let cost = cost.unwrap_or(UNREACHABLE);
        for (at, side) in [
            (at, side),
            (self.targets.size().clamped_step(at, side), side.back()),
        ] {
            if std::mem::replace(&mut self.side_costs[at][slot(side)], cost) != cost {
                self.review(at);
            }
        }
    }

    /// The first of `ways` that begins a cheapest route.
    pub fn cheapest_way(&mut self, from: Position, ways: [Direction; 4]) -> Option<Direction> {
        while let Some(&Reverse((key, at))) = self
            .stale_cells
            .peek()
            .filter(|entry| entry.0.0 <= self.settled[from])
        {
            self.stale_cells.pop();
            let (settled, offered) = (self.settled[at], self.offered(at));
            if settled == offered || key != settled.min(offered) {
                continue;
            }
            // A cost that was too low is forgotten, and found again when its turn comes.
            self.settled[at] = if offered < settled {
                offered
            } else {
                UNREACHABLE
            };
            self.review(at);
            for side in Direction::CARDINAL {
                if self.side_costs[at][slot(side)] != UNREACHABLE {
                    self.review(self.targets.size().clamped_step(at, side));
                }
            }
        }
        ways.into_iter()
            .min_by_key(|&way| self.by_way_of(from, way))
            .filter(|&way| self.by_way_of(from, way) != UNREACHABLE)
    }

    #[inline]
    fn by_way_of(&self, at: Position, side: Direction) -> u32 {
        self.side_costs[at][slot(side)]
            .saturating_add(self.settled[self.targets.size().clamped_step(at, side)])
    }

    /// What the neighbours' settled costs make this cell's.
    fn offered(&self, at: Position) -> u32 {
        if self.targets[at] {
            0
        } else {
            Direction::CARDINAL
                .into_iter()
                .fold(UNREACHABLE, |least, side| {
                    least.min(self.by_way_of(at, side))
                })
        }
    }

    fn review(&mut self, at: Position) {
        let offered = self.offered(at);
        if offered != self.settled[at] {
            self.stale_cells
                .push(Reverse((offered.min(self.settled[at]), at)));
        }
    }
}
