//! Where the walks from one start go, counted over the very walks that the whole run takes.

use std::convert::Infallible;

use rayon::prelude::*;

use super::{Sampling, WALKS_PER_REPORT, skip_far};
use crate::grid::{Grid, Position, Size};
use crate::progress::Progress;
use crate::rng::{ChaCha, Generator, Stream, StreamJob};
use crate::walk::{Ending, Exit, Rules, Visits, plain};

/// Each thread counts in grids of its own, so a large grid gets fewer threads.
const MOST_CELLS_IN_ALL_THREADS: usize = 1 << 20;
/// A walk that is followed cell by cell takes about as long as this many that are only tallied.
const COST_OF_FOLLOWING: f64 = 8.0;

impl Sampling {
    /// `start` is an open cell from which a walk can end, and the run's starts are all the open
    /// cells. Also gives the number of draws taken by the end of the last walk.
    pub fn visits(
        self,
        rules: &Rules,
        start: Position,
        goal: Exit,
        progress: Progress,
    ) -> (Visits, u128) {
        // ChaCha gives each start streams of its own, so there the earlier starts do not matter.
        let is_one_stream = self.generator != Generator::ChaCha;
        let earlier = rules
            .open_cells()
            .take_while(|&at| is_one_stream && at < start);
        let own_share = COST_OF_FOLLOWING / (COST_OF_FOLLOWING + earlier.clone().count() as f64);
        let follower = Follower {
            rules,
            start,
            goal,
            report: &|walks| progress(own_share * walks / self.walks as f64),
        };
        let counts = if is_one_stream {
            let skipped = self.draws(rules, earlier, &|share| progress((1.0 - own_share) * share));
            let job = AfterEarlierStarts {
                follower,
                skipped,
                walks: self.walks,
            };
            self.generator.seeded(self.seed, job)
        } else {
            self.follow_blocks(&follower)
        };
        let draws = counts.draws;
        (counts.into_visits(start, self.walks), draws)
    }

    /// An upper estimate, in bytes, of what [`Self::visits`] allocates. `result` is the size of the
    /// [`Visits`], which the estimate includes.
    pub fn visits_memory(self, rules: &Rules, result: usize) -> usize {
        if self.generator == Generator::ChaCha {
            self.counting_threads(rules) * result
        } else {
            result.max(self.memory_needed(rules))
        }
    }

    fn counting_threads(self, rules: &Rules) -> usize {
        let blocks = self.walks.div_ceil(super::block_length(rules)) as usize;
        match blocks.min(MOST_CELLS_IN_ALL_THREADS / rules.exits.size().cells()) {
            most @ 2.. => most.min(rayon::current_num_threads()),
            _ => 1,
        }
    }

    fn follow_blocks(self, follower: &Follower) -> Counts {
        let Follower { rules, start, .. } = *follower;
        let threads = self.counting_threads(rules);
        let count_from = |first_block: usize| {
            let mut counts = Counts::new(rules.exits.size());
            for block in self.blocks(rules, start).skip(first_block).step_by(threads) {
                let walks = block.walks.end - block.walks.start;
                follower.follow(walks, ChaCha::new(self.seed, block.stream), &mut counts);
            }
            counts
        };
        let all = (0..threads).into_par_iter().map(count_from);
        all.reduce_with(Counts::merged)
            .unwrap_or_else(|| count_from(0))
    }
}

struct Follower<'a> {
    rules: &'a Rules,
    start: Position,
    goal: Exit,
    /// Reports progress, in walks.
    report: Progress<'a>,
}

impl Follower<'_> {
    fn follow(&self, walks: u64, mut stream: impl Stream, counts: &mut Counts) {
        for walk in 1..=walks {
            let mut last = self.start;
            let Ok((ending, steps)) =
                plain::walk::<Infallible>(self.rules, self.start, &mut stream, |step| {
                    counts.entries[step.to] += 1.0;
                    last = step.to;
                    Ok(())
                });
            counts.ends[last] += 1.0;
            counts.draws += u128::from(steps);
            if ending == Ending::Reached(self.goal) {
                counts.add_arrivals(steps, 1.0);
            }
            if walk % WALKS_PER_REPORT == 0 {
                (self.report)(WALKS_PER_REPORT as f64);
            }
        }
        (self.report)((walks % WALKS_PER_REPORT) as f64);
    }
}

struct AfterEarlierStarts<'a> {
    follower: Follower<'a>,
    /// The draws that the earlier starts take.
    skipped: u128,
    walks: u64,
}

impl StreamJob for AfterEarlierStarts<'_> {
    type Output = Counts;

    fn run(self, mut stream: impl Stream) -> Counts {
        skip_far(&mut stream, self.skipped);
        let mut counts = Counts::new(self.follower.rules.exits.size());
        counts.draws = self.skipped;
        self.follower.follow(self.walks, stream, &mut counts);
        counts
    }
}

/// Whole numbers, so that the order of adding does not matter. They are held as floats, which
/// count exactly up to 2^53, so that they can become means in place.
struct Counts {
    /// The steps that ended in each cell.
    entries: Grid<f64>,
    ends: Grid<f64>,
    arrivals_by_steps: Vec<f64>,
    unlisted_arrivals: f64,
    /// This count includes the draws of earlier starts on the same stream.
    draws: u128,
}

impl Counts {
    fn new(size: Size) -> Self {
        Self {
            entries: Grid::filled(size, 0.0),
            ends: Grid::filled(size, 0.0),
            arrivals_by_steps: vec![0.0],
            unlisted_arrivals: 0.0,
            draws: 0,
        }
    }

    #[inline]
    fn add_arrivals(&mut self, steps: u64, walks: f64) {
        if steps > Visits::MOST_LISTED_STEPS as u64 {
            self.unlisted_arrivals += walks;
            return;
        }
        let steps = steps as usize;
        if steps >= self.arrivals_by_steps.len() {
            self.arrivals_by_steps.resize(steps + 1, 0.0);
        }
        self.arrivals_by_steps[steps] += walks;
    }

    fn merged(mut self, other: Self) -> Self {
        for at in self.ends.size().positions() {
            self.entries[at] += other.entries[at];
            self.ends[at] += other.ends[at];
        }
        for (steps, walks) in (0..).zip(other.arrivals_by_steps) {
            self.add_arrivals(steps, walks);
        }
        self.unlisted_arrivals += other.unlisted_arrivals;
        self.draws += other.draws;
        self
    }

    fn into_visits(mut self, start: Position, walks: u64) -> Visits {
        let walks = walks as f64;
        self.entries[start] += walks;
        for count in self.entries.cells_mut() {
            *count /= walks;
        }
        let ends = self.ends.cells_mut().iter_mut();
        for count in ends.chain(&mut self.arrivals_by_steps) {
            *count = 100.0 * *count / walks;
        }
        Visits {
            mean: self.entries,
            end_percent: self.ends,
            percent_by_steps: self.arrivals_by_steps,
            percent_rest: 100.0 * self.unlisted_arrivals / walks,
        }
    }
}
