//! Each step of chosen walks, exactly as the full run takes it.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::map::ESCAPE;
use super::start::{StartError, check_start};
use super::{Cell, Map};
use crate::grid::Position;
use crate::progress::Progress;
use crate::text::counted;
use crate::walk::{Ending, Replay, Sampling, Step, StepLimit, Watcher};

pub struct Trace<'a> {
    map: &'a Map,
    limit: StepLimit,
    sampling: Sampling,
    start: Position,
    walks: RangeInclusive<u64>,
}

impl<'a> Trace<'a> {
    /// `walks` count from 1, and go no further than `sampling.walks`.
    pub fn new(
        map: &'a Map,
        limit: StepLimit,
        sampling: Sampling,
        start: Position,
        walks: RangeInclusive<u64>,
    ) -> Result<Self, StartError> {
        check_start(map, start, limit)?;
        Ok(Self {
            map,
            limit,
            sampling,
            start,
            walks,
        })
    }

    /// An upper estimate, in bytes, of what a trace allocates.
    pub fn memory_needed(&self) -> usize {
        let walking = self.sampling.memory_needed(&self.map.rules(self.limit));
        walking + self.map.size().cells()
    }

    /// Gives the number of the last draw.
    pub fn write_text(&self, out: &mut impl Write, progress: Progress) -> io::Result<u128> {
        let cell = self.map.cells()[self.start];
        if cell != Cell::Land {
            let why = "it takes no steps and draws no numbers";
            return writeln!(out, "Cell {} is {cell}, not land: {why}.", self.start).map(|()| 0);
        }
        self.replay(&mut TextSteps { trace: self, out }, progress)
    }

    /// Gives the number of the last draw.
    pub fn write_csv(&self, out: &mut impl Write, progress: Progress) -> io::Result<u128> {
        writeln!(out, "walk,step,draw,rand,direction,row,col,cell")?;
        if self.map.cells()[self.start] != Cell::Land {
            return Ok(0);
        }
        self.replay(&mut CsvSteps { map: self.map, out }, progress)
    }

    fn replay(&self, watcher: &mut impl Watcher, progress: Progress) -> io::Result<u128> {
        let rules = self.map.rules(self.sampling.bounded(self.limit));
        let walks = self.walks.start() - 1..*self.walks.end();
        let earlier = rules.open_cells().take_while(|&at| at < self.start);
        Replay {
            rules: &rules,
            sampling: self.sampling,
            start: self.start,
            walks,
        }
        .run(earlier, progress, watcher)
    }
}

struct TextSteps<'a, W> {
    trace: &'a Trace<'a>,
    out: W,
}

impl<W: Write> Watcher for TextSteps<'_, W> {
    fn begin(&mut self, walk: u64) -> io::Result<()> {
        if walk != *self.trace.walks.start() {
            writeln!(self.out)?;
        }
        writeln!(self.out, "Walk {walk} from {}:", self.trace.start)?;
        writeln!(self.out, "  step      draw      rand()  % 8  move  to")
    }

    fn step(&mut self, _: u64, draw_number: u128, step: Step) -> io::Result<()> {
        let (number, draw, to) = (step.number, step.draw, step.to);
        let (choice, way) = (draw % 8, step.direction.abbreviation());
        let cell = self.trace.map.cells()[to];
        writeln!(
            self.out,
            "{number:6} {draw_number:9} {draw:11} {choice:4}  {way:4}  {to} {cell}"
        )
    }

    fn end(&mut self, _: u64, ending: Ending, steps: u64) -> io::Result<()> {
        let outcome = match ending {
            Ending::Reached(ESCAPE) => "Escaped",
            Ending::Reached(_) => "Died",
            Ending::OutOfSteps => "Out of energy",
        };
        writeln!(self.out, "  {outcome} after {}.", counted(steps, "step"))
    }
}

struct CsvSteps<'a, W> {
    map: &'a Map,
    out: W,
}

impl<W: Write> Watcher for CsvSteps<'_, W> {
    fn step(&mut self, walk: u64, draw_number: u128, step: Step) -> io::Result<()> {
        let (number, draw, to) = (step.number, step.draw, step.to);
        let (way, cell) = (step.direction.abbreviation(), self.map.cells()[to].letter());
        writeln!(
            self.out,
            "{walk},{number},{draw_number},{draw},{way},{to},{cell}"
        )
    }
}
