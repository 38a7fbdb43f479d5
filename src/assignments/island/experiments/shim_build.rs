//! Runs a program's shim build on a map and a script, and reads what it did.

use std::cell::Cell;

use crate::assignments::island::evidence::maps::TestMaps;
use crate::assignments::island::evidence::{CaseRun, FileForm, Observation, Probe, Scripted};
use crate::assignments::island::reading::read_tables;
use crate::assignments::island::settings::Settings;
use crate::assignments::island::suite::Case;
use crate::assignments::setup::Setup;
use crate::assignments::shim::{
    Build, Draws, Kind, LineTable, Log, NoShim, ShimConfig, ShimProgram, Shims, StopAt,
};
use crate::grid::{Grid, Position};
use crate::island::{Coursework, Map};
use crate::marking::{File, Job, MachineError, Run, Runner};
use crate::process::End;

/// After this many time-outs, the experiments on the walk are given up.
const MOST_TIME_OUTS: u32 = 8;

/// What the runs of one student share.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub runner: &'a dyn Runner,
    pub setup: &'a Setup,
    pub settings: &'a Settings,
    pub shims: &'a Shims,
}

impl RunContext<'_> {
    pub fn map_file(&self, bytes: &[u8]) -> File {
        File::new(&*self.settings.coursework.map_file, bytes)
    }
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
    /// The program ends by itself, so nothing is lost if it buffers its output.
    pub ends_well: bool,
}

/// Why an experiment on the walk was not made.
pub enum Halt {
    Machine(MachineError),
    TooManyTimeOuts,
}

impl From<MachineError> for Halt {
    fn from(error: MachineError) -> Self {
        Self::Machine(error)
    }
}

/// A student's program, built against the shim.
pub struct ShimBuild<'a> {
    pub context: RunContext<'a>,
    source: &'a [u8],
    program: ShimProgram,
    pub workarounds: Workarounds,
    time_outs: Cell<u32>,
    /// What the runs are for at present.
    purpose: Cell<&'static str>,
}

impl<'a> ShimBuild<'a> {
    pub fn open(
        context: RunContext<'a>,
        build: Build,
        source: &'a [u8],
    ) -> Result<Result<Self, NoShim>, MachineError> {
        let program = context
            .shims
            .build(context.runner, context.setup, build, source)?;
        Ok(program.map(|program| Self {
            context,
            source,
            program,
            workarounds: Workarounds::default(),
            time_outs: Cell::new(0),
            purpose: Cell::new("check memory"),
        }))
    }

    /// Another build of the same source, with the same workarounds.
    pub fn rebuilt(&self, build: Build) -> Result<Option<Self>, MachineError> {
        let shim = Self::open(self.context, build, self.source)?.ok();
        Ok(shim.map(|shim| Self {
            workarounds: self.workarounds,
            purpose: self.purpose.clone(),
            ..shim
        }))
    }

    /// Says in the log what the next runs are for.
    pub fn begin(&self, purpose: &'static str) {
        self.purpose.set(purpose);
    }

    pub fn coursework(&self) -> &'a Coursework {
        &self.context.settings.coursework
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

    /// The draws of a right program on Linux, whatever seed the student's program gives.
    pub fn real_draws(&self) -> Draws<'static> {
        Draws::Seeded(self.coursework().seed)
    }

    /// A run that few faults can spoil: every walk escapes, and none comes near an edge.
    pub fn baseline_run(&self) -> Result<Probe, MachineError> {
        self.run_script(
            TestMaps::of_water(self.coursework().size).baseline(),
            vec![7],
        )
    }

    pub fn probe(&self, map: Map, script: impl Into<Vec<u8>>) -> Result<Probe, Halt> {
        if self.time_outs.get() >= MOST_TIME_OUTS {
            return Err(Halt::TooManyTimeOuts);
        }
        let probe = self.run_script(map, script.into())?;
        self.time_outs
            .set(self.time_outs.get() + u32::from(probe.run.end == End::TimedOut));
        Ok(probe)
    }

    fn run_script(&self, map: Map, script: Vec<u8>) -> Result<Probe, MachineError> {
        let config = ShimConfig {
            is_buffered: self.workarounds.ends_well,
            ..self.config(Draws::Script(&script))
        };
        let run = self.run(Some(&self.workarounds.form.file(&map)), config)?;
        Ok(self.read(Scripted { map, script }, run))
    }

    pub fn run_case(&self, case: &Case) -> Result<CaseRun, MachineError> {
        let run = self.run(case.file.as_deref(), self.config(self.real_draws()))?;
        Ok(CaseRun::without_numbers(case, run, self.context.settings))
    }

    /// A program that has begun to walk has accepted its map, so the run is ended after its first draw.
    pub fn refuses_before_walking(&self, case: &Case) -> Result<bool, MachineError> {
        let run = self.run(
            case.file.as_deref(),
            ShimConfig {
                draw_limit: 1,
                ..self.config(self.real_draws())
            },
        )?;
        Ok(CaseRun::without_numbers(case, run, self.context.settings).refuses_before_walking())
    }

    pub fn config<'c>(&self, draws: Draws<'c>) -> ShimConfig<'c>
    where
        'a: 'c,
    {
        ShimConfig {
            redirect_fopen_to: self
                .workarounds
                .redirects_fopen
                .then_some(&self.coursework().map_file),
            ..ShimConfig::new(draws, self.draw_limit())
        }
    }

    pub fn observe(
        &self,
        file: Option<&[u8]>,
        config: ShimConfig,
    ) -> Result<Observation<()>, MachineError> {
        Ok(self.read((), self.run(file, config)?))
    }

    fn read<Given>(&self, given: Given, run: Run) -> Observation<Given> {
        let mut seen = Observation::of(given, run, self.coursework());
        let tables = seen.tables.iter_mut().flatten();
        for table in tables.filter(|_| self.workarounds.is_transposed) {
            *table = Grid::from_fn(table.size(), |at| table[Position::new(at.col, at.row)]);
        }
        seen
    }

    fn run(&self, file: Option<&[u8]>, config: ShimConfig) -> Result<Run, MachineError> {
        let mut job = (self.program).job(self.purpose.get(), config, self.context.setup.limits);
        job.files
            .extend(file.map(|file| self.context.map_file(file)));
        let coursework = self.coursework();
        let is_all_out = |output: &[u8]| is_all_out(output, coursework);
        let stops_early = self.workarounds.hangs && config.trace.is_none();
        self.context.runner.run(&Job {
            is_enough: stops_early.then_some(&is_all_out),
            ..job
        })
    }

    /// The last events before `stop`. There are none where this build cannot be traced.
    pub fn trace(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
        stop: StopAt,
    ) -> Result<Log, MachineError> {
        let run = self.run(
            file,
            ShimConfig {
                trace: Some(stop),
                ..self.config(draws)
            },
        )?;
        Ok(Log::of(&run)
            .filter(|_| self.program.build == Build::Traced)
            .unwrap_or_default())
    }

    pub fn trace_script(
        &self,
        map: &Map,
        script: &[u8],
        stop: StopAt,
    ) -> Result<Log, MachineError> {
        self.trace(
            Some(&self.workarounds.form.file(map)),
            Draws::Script(script),
            stop,
        )
    }

    pub fn line_table(&self, log: &Log) -> Result<LineTable, MachineError> {
        LineTable::of(
            self.context.runner,
            &self.program.program,
            &self.context.setup.source_name,
            log,
        )
    }

    /// Gives a probe that has no tables the lines at which it ended.
    pub fn locate(&self, probe: &mut Probe) -> Result<(), MachineError> {
        if !probe.has_a_table() {
            let file = self.workarounds.form.file(&probe.given.map);
            probe.lines =
                self.last_lines(Some(&file), Draws::Script(&probe.given.script), &probe.run)?;
        }
        Ok(())
    }

    /// Repeats `run` with a trace. Gives the lines that led to its last message, or else to its crash or hang.
    pub fn last_lines(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
        run: &Run,
    ) -> Result<Vec<u32>, MachineError> {
        let printed = String::from_utf8_lossy(if run.stdout.is_empty() {
            &run.stderr
        } else {
            &run.stdout
        });
        let error_text = &*self.coursework().error_text;
        let last_line = printed
            .trim_end()
            .lines()
            .last()
            .filter(|_| run.status().is_some());
        let message = if printed.contains(error_text) {
            Some(error_text)
        } else {
            last_line
        };
        let log = self.trace(file, draws, message.map_or(StopAt::End, StopAt::Printing))?;
        // A message that came by putchar or fwrite did not stop the trace, so its end shows nothing.
        if message.is_some()
            && log
                .events
                .last()
                .is_none_or(|last| last.kind != Kind::Printing)
        {
            return Ok(Vec::new());
        }
        let table = self.line_table(&log)?;
        Ok(if run.status().is_some() {
            table.deciding(&log)
        } else {
            table.last_call(&log)
        })
    }
}

/// The output ends with the error text, or with the last number of three tables.
fn is_all_out(output: &[u8], coursework: &Coursework) -> bool {
    let may_be_whole = output.ends_with(b"\n") || output.iter().rev().nth(2) == Some(&b'.');
    output.ends_with(coursework.error_text.as_bytes())
        || (may_be_whole
            && output.len() > 6 * coursework.size.cells()
            && read_tables(output, coursework).iter().all(Option::is_some))
}
