//! Many walks from each of many starts: which draws each gets, and which walker takes them.

mod visits;

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::links::Links;
use super::{Ending, Rules, StepLimit, Tally, lanes};
use crate::grid::{Grid, Position};
use crate::progress::Progress;
use crate::rng::{ChaCha, Generator, Stream, StreamJob};

/// Progress is reported after this many walks.
const WALKS_PER_REPORT: u64 = 1024;
/// This many ChaCha blocks are in flight at once, which bounds memory.
const BLOCKS_PER_BATCH: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sampling {
    /// From each start. At least 1.
    pub walks: u64,
    pub seed: u32,
    pub generator: Generator,
}

impl Sampling {
    /// Walks from each of `starts`, which are open cells, and hands over their tallies in that order.
    pub fn run(
        self,
        rules: &Rules,
        starts: impl Iterator<Item = Position> + Clone,
        progress: Progress,
        each: impl FnMut(Position, &Tally),
    ) {
        let all_walks = starts.clone().count() as f64 * self.walks as f64;
        let walker = Walker::new(rules, all_walks, progress);
        if self.generator == Generator::ChaCha {
            self.run_blocks(&walker, starts, each);
        } else {
            let job = OneStream {
                walker: &walker,
                walks: self.walks,
                starts,
                each,
            };
            self.generator.seeded(self.seed, job);
        }
    }

    /// How many draws the walks from `starts` take.
    pub(super) fn draws(
        self,
        rules: &Rules,
        starts: impl Iterator<Item = Position> + Clone,
        progress: Progress,
    ) -> u128 {
        let mut draws = 0;
        self.run(rules, starts, progress, |_, tally| draws += tally.draws());
        draws
    }

    /// An upper estimate, in bytes, of what [`Self::run`] allocates.
    pub fn memory_needed(self, rules: &Rules) -> usize {
        let threads = rayon::current_num_threads();
        let batch = BLOCKS_PER_BATCH * 2 * (size_of::<Block>() + size_of::<Tally>());
        // Finding the exits in reach takes four more bytes for each cell.
        (Links::BYTES_PER_CELL + 4) * rules.exits.size().cells()
            + threads * lanes::memory_needed(rules, self.walks)
            + batch * usize::from(self.generator == Generator::ChaCha)
    }

    /// ChaCha gives each block of walks a stream of its own, so no schedule can change a result.
    fn run_blocks(
        self,
        walker: &Walker,
        starts: impl Iterator<Item = Position>,
        mut each: impl FnMut(Position, &Tally),
    ) {
        let mut blocks = starts
            .flat_map(|start| self.blocks(walker.rules, start))
            .peekable();
        let mut total = Tally::default();
        while blocks.peek().is_some() {
            let batch: Vec<_> = blocks.by_ref().take(BLOCKS_PER_BATCH).collect();
            let tally_of = |block: &Block| {
                let walks = block.walks.end - block.walks.start;
                if let Some(tally) = walker.tally_without_walking(block.start, walks) {
                    return tally;
                }
                let mut stream = ChaCha::new(self.seed, block.stream);
                walker.walk(block.start, walks, &mut stream, false)
            };
            let tallies: Vec<_> = batch
                .par_iter()
                .with_max_len(batch.len().div_ceil(256))
                .map(tally_of)
                .collect();
            for (block, tally) in batch.iter().zip(&tallies) {
                total.merge(tally);
                if block.walks.end == self.walks {
                    each(block.start, &std::mem::take(&mut total));
                }
            }
        }
    }

    /// The step limit to use. A generator with a short period can trap a walk for ever.
    ///
    /// Each move comes equally often in a period, so one period shifts a walk only if an edge clamps
    /// it, and a second period does not shift it at all. So a walk that outlasts two never ends.
    pub fn bounded(self, limit: StepLimit) -> StepLimit {
        match (limit, self.generator.short_period(8)) {
            (StepLimit::Unlimited, Some(period)) => StepLimit::AtMost(2 * period as u32),
            _ => limit,
        }
    }

    /// How ChaCha divides the walks from `start`. This is part of its pinned results.
    pub(super) fn blocks(
        self,
        rules: &Rules,
        start: Position,
    ) -> impl Iterator<Item = Block> + use<> {
        let length = block_length(rules);
        let cell = rules.exits.size().index(start) as u64;
        (0..self.walks.div_ceil(length)).map(move |block| Block {
            start,
            stream: cell << 32 | block,
            walks: block * length..self.walks.min((block + 1) * length),
        })
    }
}

/// Long walks come in small blocks, so that even one start keeps every core busy.
fn block_length(rules: &Rules) -> u64 {
    if rules.limit.or_max() <= 100 {
        1 << 20
    } else {
        1 << 12
    }
}

/// Consecutive walks from one start that share a ChaCha stream.
pub(super) struct Block {
    start: Position,
    pub stream: u64,
    pub walks: Range<u64>,
}

/// A C program's run: each walk continues the one stream from where the last walk stopped.
struct OneStream<'a, S, F> {
    walker: &'a Walker<'a>,
    walks: u64,
    starts: S,
    each: F,
}

impl<S: Iterator<Item = Position>, F: FnMut(Position, &Tally)> StreamJob for OneStream<'_, S, F> {
    type Output = ();

    fn run(mut self, mut stream: impl Stream) {
        // The draws of starts that need no walking are skipped together, when a later start needs the stream.
        let mut to_skip = 0;
        for start in self.starts {
            let tally = if let Some(tally) = self.walker.tally_without_walking(start, self.walks) {
                to_skip += tally.draws();
                tally
            } else {
                skip_far(&mut stream, std::mem::take(&mut to_skip));
                self.walker.walk(start, self.walks, &mut stream, true)
            };
            (self.each)(start, &tally);
        }
    }
}

pub(super) fn skip_far(stream: &mut impl Stream, mut draws: u128) {
    while draws > 0 {
        let stretch = u64::try_from(draws).unwrap_or(u64::MAX);
        stream.skip(stretch);
        draws -= u128::from(stretch);
    }
}

/// Takes walks by the quickest means that gives the plain walker's result.
pub(super) struct Walker<'a> {
    rules: &'a Rules,
    exit_in_reach: Grid<bool>,
    /// Built when a walk first needs it.
    links: OnceLock<Links<'a>>,
    all_walks: f64,
    progress: Progress<'a>,
}

impl<'a> Walker<'a> {
    pub fn new(rules: &'a Rules, all_walks: f64, progress: Progress<'a>) -> Self {
        Self {
            rules,
            exit_in_reach: rules.exit_in_reach(),
            links: OnceLock::new(),
            all_walks,
            progress,
        }
    }

    /// The tally of a start with no exit in reach, whose walks all run out of steps. With no step
    /// limit they would never end, and take no draws.
    pub fn tally_without_walking(&self, start: Position, walks: u64) -> Option<Tally> {
        if self.exit_in_reach[start] {
            return None;
        }
        let steps = match self.rules.limit {
            StepLimit::AtMost(steps) => steps.into(),
            StepLimit::Unlimited => 0,
        };
        let mut tally = Tally::default();
        tally.record(Ending::OutOfSteps, steps, walks);
        self.report(walks);
        Some(tally)
    }

    /// `start` has an exit in reach. Leaves `stream` just after the last walk's last draw.
    pub fn walk(
        &self,
        start: Position,
        walks: u64,
        stream: &mut impl Stream,
        on_all_cores: bool,
    ) -> Tally {
        let (rules, report) = (self.rules, |done| self.report(done));
        if let Some(tally) = lanes::walk_many(rules, start, walks, stream, on_all_cores, &report) {
            return tally;
        }
        let mut tally = Tally::default();
        for done in (0..walks).step_by(WALKS_PER_REPORT as usize) {
            let portion = WALKS_PER_REPORT.min(walks - done);
            self.links
                .get_or_init(|| Links::new(rules))
                .walk_many(start, portion, stream, &mut tally);
            self.report(portion);
        }
        tally
    }

    fn report(&self, walks: u64) {
        (self.progress)(walks as f64 / self.all_walks);
    }
}

#[cfg(test)]
mod tests;
