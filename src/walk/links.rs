//! The fast path for any walks: a table of where each move leads, followed without a branch.
//!
//! Whether a step ends its walk is a coin toss that no processor can predict. So the next step is
//! looked up both ways and one is selected, and ended walks are noted by arithmetic and tallied later.

use std::hint::select_unpredictable;

use super::{Ending, Exit, Rules, Tally};
use crate::grid::Position;
use crate::rng::Stream;

/// The table's first rows stand for the exits. The cells' follow.
const EXITS: usize = Exit::ALL.len();
const WALKS_PER_BATCH: usize = 256;
/// Walks under this length are counted by length, which is quicker than summing them one by one.
const SHORT: usize = 16;

/// For each cell, the row that each move leads to.
pub struct Links<'a> {
    rules: &'a Rules,
    rows: Vec<[u32; 8]>,
}

impl<'a> Links<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let size = rules.exits.size();
        let row_of =
            |at| rules.exits[at].map_or(EXITS + size.index(at), |exit| exit as usize) as u32;
        let mut rows = Vec::with_capacity(EXITS + size.cells());
        rows.resize(EXITS, [0; 8]);
        rows.extend(
            size.positions()
                .map(|at| rules.moves.map(|way| row_of(rules.after(at, way)))),
        );
        Self { rules, rows }
    }

    /// As [`super::plain::walk`], so many times. The step limit is above zero.
    pub fn walk_many(
        &self,
        start: Position,
        walks: u64,
        stream: &mut impl Stream,
        tally: &mut Tally,
    ) {
        let (limit, first_moves) = (
            self.rules.limit.or_max(),
            &self.rows[EXITS + self.rules.exits.size().index(start)],
        );
        let mut short_walks = [[0; SHORT]; EXITS + 1];
        let ending = |row: usize| {
            Exit::ALL
                .get(row)
                .map_or(Ending::OutOfSteps, |&exit| Ending::Reached(exit))
        };
        // On the stack, it stays in registers as far as it can.
        let mut draws = stream.clone();
        for done in (0..walks).step_by(WALKS_PER_BATCH) {
            let batch = (walks - done).min(WALKS_PER_BATCH as u64) as usize;
            let mut ends = [(0, 0); WALKS_PER_BATCH];
            // No steps taken means that the walk is at the start, whatever `row` says.
            let (mut row, mut steps, mut ended) = (0, 0, 0);
            while ended < batch {
                let choice = draws.draw() as usize % 8;
                row = select_unpredictable(steps == 0, first_moves[choice], self.rows[row][choice])
                    as usize;
                ends[ended] = (row, steps + 1);
                steps = select_unpredictable(steps + 1 == limit, 0, steps + 1);
                steps = select_unpredictable(row < EXITS, 0, steps);
                ended += usize::from(steps == 0);
            }
            for &(row, steps) in &ends[..batch] {
                if steps < SHORT as u64 {
                    short_walks[row.min(EXITS)][steps as usize] += 1;
                } else {
                    tally.record(ending(row), steps, 1);
                }
            }
        }
        *stream = draws;
        for (row, counts) in short_walks.into_iter().enumerate() {
            (0..)
                .zip(counts)
                .for_each(|(steps, walks)| tally.record(ending(row), steps, walks));
        }
    }
}
