//! Runs a program's shim build on a map and a script, and reads what it did.

use std::cell::Cell;

use anstream::adapter::strip_str;

use crate::assignments::island::reading::{Printed, Reading};
use crate::assignments::island::{Island, PerTable};
use crate::assignments::shim::{Draws, Log, Orders, Shim};
use crate::grid::{Grid, Position};
use crate::island::{Coursework, Map};
use crate::marking::{Job, MachineError, Program, Run, Runner};
use crate::process::End;
use crate::text::decode;

/// Each costs the whole time limit, so after this many no more experiments are run.
const MOST_TIME_OUTS: u32 = 3;

/// How a map's file ends its lines. A program that refuses one form may be tested with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileForm {
    NoFinalNewline,
    FinalNewline,
    Crlf,
    CrlfWithFinalNewline,
}

impl FileForm {
    pub const ALL: [Self; 4] = [
        Self::NoFinalNewline,
        Self::FinalNewline,
        Self::Crlf,
        Self::CrlfWithFinalNewline,
    ];

    pub fn file(self, map: &Map) -> String {
        let text = map.to_string();
        match self {
            Self::NoFinalNewline => text.trim_end().into(),
            Self::FinalNewline => text,
            Self::Crlf => text.trim_end().replace('\n', "\r\n"),
            Self::CrlfWithFinalNewline => text.replace('\n', "\r\n"),
        }
    }
}

pub struct Lab<'a> {
    island: &'a Island,
    runner: &'a dyn Runner,
    shim: &'a Shim,
    program: Program,
    pub form: FileForm,
    /// The program asks for the map by a wrong name, and is given it anyway.
    pub hands_over_map: bool,
    /// The program prints each table with rows and columns swapped, which is undone on reading.
    pub is_transposed: bool,
    /// The program never ends, so it is stopped once its tables are out.
    pub hangs: bool,
    time_outs: Cell<u32>,
}

/// One run in the lab.
#[derive(Debug, Clone)]
pub struct Observation {
    pub run: Run,
    /// `None` if the shim did not start.
    pub log: Option<Log>,
    pub tables: PerTable<Option<Grid<Printed>>>,
}

impl Observation {
    pub fn has_a_table(&self) -> bool {
        self.tables.iter().any(Option::is_some)
    }

    pub fn draws(&self) -> u64 {
        self.log.as_ref().map_or(0, |log| log.draws.into())
    }

    pub fn value(&self, table: usize, at: Position) -> Option<Printed> {
        Some(self.tables[table].as_ref()?[at])
    }
}

impl<'a> Lab<'a> {
    /// `None` if the source does not build with the shim.
    pub fn open(
        island: &'a Island,
        runner: &'a dyn Runner,
        shim: &'a Shim,
        source: &[u8],
    ) -> Result<Option<Self>, MachineError> {
        Ok(shim
            .build(runner, source)?
            .program
            .ok()
            .map(|program| Self {
                island,
                runner,
                shim,
                program,
                form: FileForm::NoFinalNewline,
                hands_over_map: false,
                is_transposed: false,
                hangs: false,
                time_outs: Cell::new(0),
            }))
    }

    pub fn coursework(&self) -> &'a Coursework {
        &self.island.coursework
    }

    /// Several times what a right program could take, even one that walks from every cell.
    pub fn draw_limit(&self) -> u32 {
        let Coursework {
            size, walks, steps, ..
        } = *self.coursework();
        (size.cells() as u32)
            .saturating_mul(walks)
            .saturating_mul(4 * steps)
            .max(1 << 20)
    }

    /// Too many runs timed out, and the later ones were not made.
    pub fn gave_up(&self) -> bool {
        self.time_outs.get() >= MOST_TIME_OUTS
    }

    pub fn observe(&self, map: &Map, script: &[u8]) -> Result<Observation, MachineError> {
        self.observe_file(Some(self.form.file(map).as_bytes()), Draws::Script(script))
    }

    pub fn observe_file(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
    ) -> Result<Observation, MachineError> {
        let coursework = self.coursework();
        let orders = Orders {
            draws,
            draw_limit: self.draw_limit(),
            hand_over: self.hands_over_map.then_some(&coursework.map_file),
        };
        let mut job = self
            .shim
            .job(&self.program, orders, self.island.setup.limits);
        job.files
            .extend(file.map(|file| self.island.map_file(file)));
        let is_all_out = |output: &[u8]| {
            let may_be_whole = output.ends_with(b"\n") || output.iter().rev().nth(2) == Some(&b'.');
            output.ends_with(coursework.error_text.as_bytes())
                || (may_be_whole
                    && output.len() > 6 * coursework.size.cells()
                    && read_tables(output, coursework).iter().all(Option::is_some))
        };
        let run = if self.gave_up() {
            Run {
                stdout: Vec::new(),
                stderr: Vec::new(),
                end: End::TimedOut,
                flooded: false,
                kept: Vec::new(),
            }
        } else {
            self.runner.run(&Job {
                is_enough: self.hangs.then_some(&is_all_out),
                confirms_time_out: !self.hangs,
                ..job
            })?
        };
        self.time_outs
            .set(self.time_outs.get() + u32::from(run.end == End::TimedOut));

        let mut tables = read_tables(&run.stdout, coursework);
        for table in tables.iter_mut().flatten().filter(|_| self.is_transposed) {
            *table = Grid::from_fn(table.size(), |at| table[Position::new(at.col, at.row)]);
        }
        Ok(Observation {
            log: Log::of(&run),
            run,
            tables,
        })
    }
}

pub fn read_tables(output: &[u8], coursework: &Coursework) -> PerTable<Option<Grid<Printed>>> {
    let text = strip_str(&decode(output)).to_string();
    // A program that prints its tables as they fill up means the last ones.
    let heading = &*coursework.headings[1];
    let repeats = text.match_indices(heading).skip(3);
    let start = repeats.last().map_or(0, |(start, _)| start);
    Reading::new(&text[start..], coursework)
        .tables
        .map(|table| Grid::from_cells(coursework.size, table?.values))
}
