//! The cheapest cost from each cell to a target, kept up to date as the costs of sides change.
//!
//! This is Lifelong Planning A* with no heuristic. It revisits only cells whose cost a change has
//! made wrong, and only those nearer the target than the mouse, so a move in a 256x256 maze does
//! not flood all of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Direction, Grid, Position};

const UNREACHABLE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Field {
    targets: Grid<bool>,
    /// For each cell, north, east, south and west.
    side_costs: Grid<[u32; 4]>,
    settled: Grid<u32>,
    /// Each cell whose settled cost differs from the one that its neighbours give it. The key is
    /// the lower of the two.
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
                self.queue_if_stale(at);
            }
        }
    }

    /// The first of `ways` that begins a cheapest route.
    pub fn cheapest_way(&mut self, from: Position, ways: [Direction; 4]) -> Option<Direction> {
        self.settle_up_to(|field| field.settled[from]);
        ways.into_iter()
            .min_by_key(|&way| self.cost_through(from, way))
            .filter(|&way| self.cost_through(from, way) != UNREACHABLE)
    }

    /// Every cell's cost, or `None` where there is no route.
    pub fn into_costs(mut self) -> Grid<Option<u32>> {
        self.settle_up_to(|_| UNREACHABLE);
        self.settled
            .map(|&cost| (cost != UNREACHABLE).then_some(cost))
    }

    /// Corrects stale cells, cheapest first, until the next would cost more than `limit`.
    fn settle_up_to(&mut self, limit: impl Fn(&Self) -> u32) {
        while let Some(&Reverse((key, at))) = self
            .stale_cells
            .peek()
            .filter(|entry| entry.0.0 <= limit(self))
        {
            self.stale_cells.pop();
            let (settled, fresh) = (self.settled[at], self.cost_from_neighbours(at));
            if settled == fresh || key != settled.min(fresh) {
                continue;
            }
            // A cost that was too low is forgotten, and found again when its turn comes.
            self.settled[at] = if fresh < settled { fresh } else { UNREACHABLE };
            self.queue_if_stale(at);
            for side in Direction::CARDINAL {
                if self.side_costs[at][slot(side)] != UNREACHABLE {
                    self.queue_if_stale(self.targets.size().clamped_step(at, side));
                }
            }
        }
    }

    #[inline]
    fn cost_through(&self, at: Position, side: Direction) -> u32 {
        self.side_costs[at][slot(side)]
            .saturating_add(self.settled[self.targets.size().clamped_step(at, side)])
    }

    fn cost_from_neighbours(&self, at: Position) -> u32 {
        if self.targets[at] {
            0
        } else {
            Direction::CARDINAL
                .into_iter()
                .fold(UNREACHABLE, |least, side| {
                    least.min(self.cost_through(at, side))
                })
        }
    }

    fn queue_if_stale(&mut self, at: Position) {
        let fresh = self.cost_from_neighbours(at);
        if fresh != self.settled[at] {
            self.stale_cells
                .push(Reverse((fresh.min(self.settled[at]), at)));
        }
    }
}
