//! The fast path for any walks: a table of where each move leads.
//!
//! Read `plain.rs` first. It takes the same walks in the obvious way.
//!
//! Near many exits, a processor cannot predict whether a step ends the walk. So that loop has no
//! branch: it begins the next walk by arithmetic, and tallies the ended walks afterwards. Near few
//! exits a branch is quicker, because the next walk need not wait for this one.

use std::hint::select_unpredictable;

use super::{Ending, Exit, Rules, Tally};
use crate::grid::Position;
use crate::rng::Stream;

/// The links in a row. A row is known by the index of its first link. The endings' rows come first,
/// and hold zeros.
const ROW: usize = 8;
const OUT_OF_STEPS: usize = Exit::ALL.len() * ROW;
const FIRST_CELL: usize = OUT_OF_STEPS + ROW;
/// This many steps are taken, and then the walks among them are tallied.
const BATCH: usize = u64::BITS as usize;
/// Walks under this length are counted by length, which is quicker than summing them one by one.
const SHORT: usize = 16;
/// Exits are few where at most this many of the 64 pairs of first moves reach one.
const FEW_EXITS: usize = 16;

/// For each cell, the row that each move leads to.
pub struct Links<'a> {
    rules: &'a Rules,
    links: Vec<u32>,
}

impl<'a> Links<'a> {
    pub const BYTES_PER_CELL: usize = ROW * size_of::<u32>();

    pub fn new(rules: &'a Rules) -> Self {
        let size = rules.exits.size();
        let row_of = |at| {
            rules.exits[at].map_or(FIRST_CELL + ROW * size.index(at), |exit| {
                ROW * exit as usize
            }) as u32
        };
        let mut links = Vec::with_capacity(FIRST_CELL + ROW * size.cells());
        links.resize(FIRST_CELL, 0);
        size.positions()
            .for_each(|at| links.extend(rules.moves.map(|way| row_of(rules.after(at, way)))));
        Self { rules, links }
    }

    /// Tallies the same as `walks` calls of [`super::plain::walk`]. The step limit is above zero.
    pub fn walk_many(
        &self,
        start: Position,
        walks: u64,
        stream: &mut impl Stream,
        tally: &mut Tally,
    ) {
        let first_row = FIRST_CELL + ROW * self.rules.exits.size().index(start);
        let exits_near = self
            .row(first_row)
            .iter()
            .flat_map(|&row| self.row(row as usize))
            .filter(|&&row| (row as usize) < FIRST_CELL)
            .count();
        let mut ended = Ended {
            short: [[0; SHORT]; FIRST_CELL / ROW],
            tally,
        };
        if exits_near <= FEW_EXITS {
            self.walk_with_branches(first_row, walks, stream, &mut ended);
        } else {
            self.walk_without_branches(first_row, walks, stream, &mut ended);
        }
        ended.finish();
    }

    fn row(&self, row: usize) -> &[u32] {
        &self.links[row..][..ROW]
    }

    #[inline(never)]
    fn walk_with_branches(
        &self,
        first_row: usize,
        walks: u64,
        stream: &mut impl Stream,
        ended: &mut Ended,
    ) {
        let limit = self.rules.limit.or_max();
        let mut draws = stream.clone();
        let mut out_of_steps = walks;
        for _ in 0..walks {
            let mut row = first_row;
            for taken in 0..limit {
                row = self.links[row + draws.draw() as usize % 8] as usize;
                if row < FIRST_CELL {
                    ended.record(row, taken + 1);
                    out_of_steps -= 1;
                    break;
                }
            }
        }
        *stream = draws;
        ended.tally.record(Ending::OutOfSteps, limit, out_of_steps);
    }

    #[inline(never)]
    fn walk_without_branches(
        &self,
        first_row: usize,
        walks: u64,
        stream: &mut impl Stream,
        ended: &mut Ended,
    ) {
        let limit = self.rules.limit.or_max();
        let first_moves = self.row(first_row);
        // The compiler can keep a local copy in registers.
        let mut draws = stream.clone();
        let (mut row, mut steps, mut left) = (OUT_OF_STEPS, 0, walks);
        let mut visited = [0; BATCH];
        while left > 0 {
            let mut untallied = steps;
            // A bit for each step of the batch, set where a walk ended.
            let mut ends = 0_u64;
            for (index, visited) in visited.iter_mut().enumerate() {
                let choice = draws.draw() as usize % 8;
                // One of the two terms is zero.
                row = (self.links[row + choice]
                    + select_unpredictable(row < FIRST_CELL, first_moves[choice], 0))
                    as usize;
                steps += 1;
                if steps == limit {
                    row = row.min(OUT_OF_STEPS);
                    // Keeps this a branch: as arithmetic it would lengthen every step.
                    std::hint::black_box(());
                }
                *visited = row as u32;
                ends |= u64::from(row < FIRST_CELL) << index;
                left -= u64::from(row < FIRST_CELL);
                steps = select_unpredictable(row < FIRST_CELL, 0, steps);
                if left == 0 {
                    break;
                }
            }

            let mut next = 0;
            while ends != 0 {
                let last = ends.trailing_zeros() as usize;
                let length = std::mem::take(&mut untallied) + (last + 1 - next) as u64;
                ended.record(visited[last] as usize, length);
                (ends, next) = (ends & (ends - 1), last + 1);
            }
        }
        *stream = draws;
    }
}

/// Collects ended walks, and adds them to a tally.
struct Ended<'a> {
    /// By ending and by length.
    short: [[u64; SHORT]; FIRST_CELL / ROW],
    tally: &'a mut Tally,
}

impl Ended<'_> {
    /// `row` is that of an ending.
    #[inline]
    fn record(&mut self, row: usize, steps: u64) {
        if steps < SHORT as u64 {
            self.short[row / ROW][steps as usize] += 1;
        } else {
            self.tally.record(ending(row / ROW), steps, 1);
        }
    }

    fn finish(self) {
        for (index, counts) in self.short.iter().enumerate() {
            for (steps, &walks) in (0..).zip(counts).filter(|&(_, &walks)| walks > 0) {
                self.tally.record(ending(index), steps, walks);
            }
        }
    }
}

fn ending(index: usize) -> Ending {
    Exit::ALL
        .get(index)
        .map_or(Ending::OutOfSteps, |&exit| Ending::Reached(exit))
}
