//! Runs a program's shim build on a map and a script, and reads what it did.

use std::cell::Cell;

use crate::assignments::island::evidence::maps::Sea;
use crate::assignments::island::evidence::{FileForm, Observation, Trial};
use crate::assignments::island::reading::read_tables;
use crate::assignments::island::settings::Settings;
use crate::assignments::setup::Setup;
use crate::assignments::shim::{Draws, Log, Shim, ShimConfig, Shims};
use crate::grid::{Grid, Position};
use crate::island::{Coursework, Map};
use crate::marking::{File, Job, MachineError, Program, Run, Runner};
use crate::process::End;

/// Each costs the whole time limit, so after this many no more experiments are run.
const MOST_TIME_OUTS: u32 = 3;

/// What every lab of a class shares.
#[derive(Clone, Copy)]
pub struct Workbench<'a> {
    pub runner: &'a dyn Runner,
    pub setup: &'a Setup,
    pub settings: &'a Settings,
    pub shims: &'a Shims,
}

/// The faults that we have learned to work round.
#[derive(Debug, Clone, Copy, Default)]
pub struct Workarounds {
    pub form: FileForm,
    /// The program asks for the map by a wrong name, and is given it anyway.
    pub redirects_fopen: bool,
    /// The program prints each table with rows and columns swapped, which is undone on reading.
    pub is_transposed: bool,
    /// The program never ends, so it is stopped once its tables are out.
    pub hangs: bool,
}

pub struct Lab<'a> {
    bench: Workbench<'a>,
    shim: &'a Shim,
    program: Program,
    pub workarounds: Workarounds,
    /// The program is ended when it asks for more draws.
    pub draw_limit: u32,
    time_outs: Cell<u32>,
}

impl<'a> Lab<'a> {
    /// `None` if the source does not build with the shim.
    pub fn open(
        bench: Workbench<'a>,
        is_sanitized: bool,
        source: &[u8],
    ) -> Result<Option<Self>, MachineError> {
        let Some(shim) = bench.shims.get(bench.runner, bench.setup, is_sanitized)? else {
            return Ok(None);
        };
        let program = shim.build(bench.runner, source)?.program;
        Ok(program.ok().map(|program| Self {
            bench,
            shim,
            program,
            workarounds: Workarounds::default(),
            draw_limit: draw_limit(&bench.settings.coursework),
            time_outs: Cell::new(0),
        }))
    }

    pub fn settings(&self) -> &'a Settings {
        self.bench.settings
    }

    pub fn coursework(&self) -> &'a Coursework {
        &self.bench.settings.coursework
    }

    pub fn source_name(&self) -> &str {
        &self.bench.setup.source_name
    }

    /// Too many runs timed out, and the later ones were not made.
    pub fn gave_up(&self) -> bool {
        self.time_outs.get() >= MOST_TIME_OUTS
    }

    /// A run that few faults can spoil: every walk escapes, and none comes near an edge.
    pub fn baseline_run(&self) -> Result<Trial, MachineError> {
        self.trial(Sea::of_water(self.coursework().size).baseline(), [7])
    }

    pub fn trial(&self, map: Map, script: impl Into<Vec<u8>>) -> Result<Trial, MachineError> {
        let (file, script) = (self.workarounds.form.file(&map), script.into());
        let seen = self.observe_file(Some(file.as_bytes()), Draws::Script(&script))?;
        Ok(Trial { map, script, seen })
    }

    pub fn observe_file(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
    ) -> Result<Observation, MachineError> {
        let (coursework, workarounds) = (self.coursework(), self.workarounds);
        let config = ShimConfig {
            draws,
            draw_limit: self.draw_limit,
            redirect_fopen_to: workarounds.redirects_fopen.then_some(&coursework.map_file),
        };
        let mut job = self
            .shim
            .job(&self.program, config, self.bench.setup.limits);
        job.files
            .extend(file.map(|file| File::new(&*coursework.map_file, file)));
        let is_all_out = |output: &[u8]| is_all_out(output, coursework);
        let run = if self.gave_up() {
            Run::silent(End::TimedOut)
        } else {
            self.bench.runner.run(&Job {
                is_enough: workarounds.hangs.then_some(&is_all_out),
                confirms_time_out: !workarounds.hangs,
                ..job
            })?
        };
        self.time_outs
            .set(self.time_outs.get() + u32::from(run.end == End::TimedOut));

        let mut tables = read_tables(&run.stdout, coursework);
        for table in tables
            .iter_mut()
            .flatten()
            .filter(|_| workarounds.is_transposed)
        {
            *table = Grid::from_fn(table.size(), |at| table[Position::new(at.col, at.row)]);
        }
        Ok(Observation {
            log: Log::of(&run),
            run,
            tables,
        })
    }
}

/// Several times what a right program could take, even one that walks from every cell.
fn draw_limit(
    &Coursework {
        size, walks, steps, ..
    }: &Coursework,
) -> u32 {
    (size.cells() as u32)
        .saturating_mul(walks)
        .saturating_mul(4 * steps)
        .max(1 << 20)
}

/// The output ends with the error text, or with the last number of three tables.
fn is_all_out(output: &[u8], coursework: &Coursework) -> bool {
    let may_be_whole = output.ends_with(b"\n") || output.iter().rev().nth(2) == Some(&b'.');
    output.ends_with(coursework.error_text.as_bytes())
        || (may_be_whole
            && output.len() > 6 * coursework.size.cells()
            && read_tables(output, coursework).iter().all(Option::is_some))
}
