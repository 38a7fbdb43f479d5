//! The fast path for any walks: a table of where each move leads.
//!
//! Whether a step reaches an exit is a coin toss that no processor can predict, so that takes no
//! branch here: the next walk is begun by arithmetic, and ended walks are tallied afterwards.

use std::hint::select_unpredictable;

use super::{Ending, Exit, Rules, Tally};
use crate::grid::Position;
use crate::rng::Stream;

/// A row is named by the index of its first link. Those of the endings come first, and hold zeros.
const ROW: usize = 8;
const OUT_OF_STEPS: usize = Exit::ALL.len() * ROW;
const FIRST_CELL: usize = OUT_OF_STEPS + ROW;
/// So many steps are taken, and then the walks among them are tallied.
const BATCH: usize = u64::BITS as usize;
/// Walks under this length are counted by length, which is quicker than summing them one by one.
const SHORT: usize = 16;

/// For each cell, the row that each move leads to.
pub struct Links<'a> {
    rules: &'a Rules,
    links: Vec<u32>,
}

impl<'a> Links<'a> {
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

    /// As [`super::plain::walk`], so many times. The step limit is above zero.
    pub fn walk_many(
        &self,
        start: Position,
        walks: u64,
        stream: &mut impl Stream,
        tally: &mut Tally,
    ) {
        let limit = self.rules.limit.or_max();
        let first_moves =
            &self.links[FIRST_CELL + ROW * self.rules.exits.size().index(start)..][..ROW];
        let ending = |index: usize| {
            Exit::ALL
                .get(index)
                .map_or(Ending::OutOfSteps, |&exit| Ending::Reached(exit))
        };
        let mut short_walks = [[0; SHORT]; FIRST_CELL / ROW];
        // On the stack, it stays in registers as far as it can.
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
                let (kind, length) = (
                    visited[last] as usize / ROW,
                    std::mem::take(&mut untallied) + (last + 1 - next) as u64,
                );
                if length < SHORT as u64 {
                    short_walks[kind][length as usize] += 1;
                } else {
                    tally.record(ending(kind), length, 1);
                }
                (ends, next) = (ends & (ends - 1), last + 1);
            }
        }
        *stream = draws;
        for (index, counts) in short_walks.into_iter().enumerate() {
            (0..)
                .zip(counts)
                .filter(|&(_, walks)| walks > 0)
                .for_each(|(steps, walks)| tally.record(ending(index), steps, walks));
        }
    }
}
