//! Chosen walks of a run, step by step, with the draws that the whole run gives them.

use std::io;
use std::ops::Range;

use super::sampling::{Walker, skip_far};
use super::{Ending, Rules, Sampling, Step, plain};
use crate::grid::Position;
use crate::progress::{NO_PROGRESS, Progress};
use crate::rng::{ChaCha, Generator, Stream, StreamJob};

/// Receives each step of a [`Replay`]. Walks count from 1, and draws from 1 over the whole run.
pub trait Watcher {
    fn begin(&mut self, _walk: u64) -> io::Result<()> {
        Ok(())
    }

    fn step(&mut self, walk: u64, draw_number: u128, step: Step) -> io::Result<()>;

    fn end(&mut self, _walk: u64, _ending: Ending, _steps: u64) -> io::Result<()> {
        Ok(())
    }
}

pub struct Replay<'a> {
    pub rules: &'a Rules,
    pub sampling: Sampling,
    /// An open cell from which a walk can end.
    pub start: Position,
    /// Counted from 0.
    pub walks: Range<u64>,
}

impl Replay<'_> {
    /// `earlier` are the starts that the run takes before this one. Gives the number of the last draw.
    pub fn run(
        &self,
        earlier: impl Iterator<Item = Position> + Clone,
        progress: Progress,
        watcher: &mut impl Watcher,
    ) -> io::Result<u128> {
        let sampling = self.sampling;
        let drawn = sampling.draws(self.rules, earlier, progress);
        // There may have been no earlier walks to report.
        progress(1.0);
        let mut stretch = Stretch {
            replay: self,
            walker: Walker::new(self.rules, 1.0, NO_PROGRESS),
            walks: 0..sampling.walks,
            drawn,
            watcher,
        };
        if sampling.generator != Generator::ChaCha {
            return sampling.generator.seeded(sampling.seed, stretch);
        }
        let blocks = sampling.blocks(self.rules, self.start);
        for block in blocks.take_while(|block| block.walks.start < self.walks.end) {
            stretch.walks = block.walks;
            stretch.show(ChaCha::new(sampling.seed, block.stream))?;
        }
        Ok(stretch.drawn)
    }
}

/// Consecutive walks that share a stream.
struct Stretch<'a, W> {
    replay: &'a Replay<'a>,
    walker: Walker<'a>,
    walks: Range<u64>,
    drawn: u128,
    watcher: &'a mut W,
}

impl<W: Watcher> Stretch<'_, W> {
    fn show(&mut self, mut stream: impl Stream) -> io::Result<()> {
        let (rules, start, chosen) = (self.replay.rules, self.replay.start, &self.replay.walks);
        let first = chosen.start.clamp(self.walks.start, self.walks.end);
        let to_skip = first - self.walks.start;
        self.drawn += match self.walker.tally_without_walking(start, to_skip) {
            Some(tally) => {
                skip_far(&mut stream, tally.draws());
                tally.draws()
            }
            None => self.walker.walk(start, to_skip, &mut stream, true).draws(),
        };
        for walk in first + 1..=chosen.end.min(self.walks.end) {
            self.watcher.begin(walk)?;
            let (ending, steps) = plain::walk(rules, start, &mut stream, |step| {
                self.drawn += 1;
                self.watcher.step(walk, self.drawn, step)
            })?;
            self.watcher.end(walk, ending, steps)?;
        }
        Ok(())
    }
}

impl<W: Watcher> StreamJob for Stretch<'_, W> {
    type Output = io::Result<u128>;

    fn run(mut self, mut stream: impl Stream) -> io::Result<u128> {
        skip_far(&mut stream, self.drawn);
        self.show(stream).map(|()| self.drawn)
    }
}
