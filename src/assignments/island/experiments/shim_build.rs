//! Runs a program's shim build on a map and a script, and reads what it did.

use std::cell::Cell;

use crate::assignments::island::evidence::maps::TestMaps;
use crate::assignments::island::evidence::sanitizer::Report;
use crate::assignments::island::evidence::{CaseRun, FileForm, Observation, Probe, Scripted};
use crate::assignments::island::reading::PerTable;
use crate::assignments::island::settings::MarkingSettings;
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{
    Build, Builds, Draws, Event, Kind, LineTable, Log, NoShim, ShimConfig, ShimProgram, Step,
    StopAt,
};
use crate::island::{Coursework, Map};
use crate::marking::{File, MachineError, Place, Run};
use crate::process::End;

/// After this many time-outs with no tables, the experiments on the walk are given up.
const MOST_TIME_OUTS: u32 = 8;

/// What the runs of one student share.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub builds: &'a Builds<'a>,
    pub settings: &'a MarkingSettings,
    /// The real build printed too much, so the shim mutes any call that prints again and again.
    pub mutes: bool,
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
    /// The program prints these tables with rows and columns swapped, which is undone on reading.
    pub transposes: PerTable<bool>,
    /// The program ends by itself, so its output may be buffered, which is quicker.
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
    program: &'a ShimProgram,
    pub workarounds: Workarounds,
    time_outs: Cell<u32>,
    /// What the runs are for at present.
    purpose: Cell<&'static str>,
}

impl<'a> ShimBuild<'a> {
    pub fn open(
        context: RunContext<'a>,
        build: Build,
    ) -> Result<Result<Self, NoShim>, MachineError> {
        Ok(context.builds.get(build)?.map(|program| Self {
            context,
            program,
            workarounds: Workarounds::default(),
            time_outs: Cell::new(0),
            purpose: Cell::new("check memory"),
        }))
    }

    /// Another build of the same source, with the same workarounds.
    pub fn rebuilt(&self, build: Build) -> Result<Option<Self>, MachineError> {
        let shim = Self::open(self.context, build)?.ok();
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

    /// The most draws in a run. It is several times what walks from every cell could take.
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

    /// Makes a run that few faults can spoil: every walk escapes, and none comes near an edge.
    pub fn baseline_run(&self) -> Result<Probe, MachineError> {
        let maps = TestMaps::of_water(self.coursework().size);
        self.run_script(maps.baseline(), vec![7])
    }

    pub fn probe(&self, map: Map, script: impl Into<Vec<u8>>) -> Result<Probe, Halt> {
        if self.time_outs.get() >= MOST_TIME_OUTS {
            return Err(Halt::TooManyTimeOuts);
        }
        let probe = self.run_script(map, script.into())?;
        let is_wasted = probe.run.end == End::TimedOut && !probe.has_a_table();
        self.time_outs.update(|count| count + u32::from(is_wasted));
        Ok(probe)
    }

    pub fn run_script(&self, map: Map, script: Vec<u8>) -> Result<Probe, MachineError> {
        let config = ShimConfig {
            is_buffered: self.workarounds.ends_well,
            ..self.config(Draws::Script(&script))
        };
        let run = self.run(Some(&self.workarounds.form.file(&map)), config)?;
        Ok(self.read(Scripted { map, script }, run))
    }

    pub fn run_case(&self, case: &Case) -> Result<CaseRun, MachineError> {
        self.run_case_within(case, self.draw_limit())
    }

    pub fn run_case_within(&self, case: &Case, draw_limit: u32) -> Result<CaseRun, MachineError> {
        let config = ShimConfig {
            draw_limit,
            ..self.config(self.real_draws())
        };
        let run = self.run(case.file.as_deref(), config)?;
        Ok(CaseRun::without_numbers(case, run, self.context.settings))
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
            // The limit lets one call print every cell of all four blocks.
            most_prints: (self.context.mutes)
                .then(|| 4 * self.coursework().size.cells() as u32 + 1),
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
        for table in (0..3).filter(|&table| self.workarounds.transposes[table]) {
            seen.mirror(table);
        }
        seen
    }

    pub fn run(&self, file: Option<&[u8]>, config: ShimConfig) -> Result<Run, MachineError> {
        let mut job =
            (self.program).job(self.purpose.get(), config, self.context.builds.setup.limits);
        job.files
            .extend(file.map(|file| self.context.map_file(file)));
        self.program.run(self.context.builds.runner, &job)
    }

    /// Gives the last events before `stop`. A build that cannot be traced gives no events.
    pub fn trace(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
        stop: StopAt,
    ) -> Result<Log, MachineError> {
        let mut config = self.config(draws);
        config.trace = Some(stop);
        let run = self.run(file, config)?;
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
        let file = self.workarounds.form.file(map);
        self.trace(Some(&file), Draws::Script(script), stop)
    }

    /// Traces the step that begins with draw `number`.
    pub fn step(&self, map: &Map, script: &[u8], number: u32) -> Result<Step, MachineError> {
        let log = self.trace_script(map, script, StopAt::Step(number))?;
        Ok(Step::of(&log, number))
    }

    /// The line of the call at which `stop` ends the run, and then the lines of its callers.
    pub fn call_at(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
        stop: StopAt,
    ) -> Result<Vec<u32>, MachineError> {
        let log = self.trace(file, draws, stop)?;
        // The shim does not see fwrite or perror. If one of those printed the byte, the trace ended somewhere else.
        let is_at_call =
            |last: &Event| matches!(last.kind, Kind::Printing | Kind::Muting | Kind::Opening);
        if !log.events.last().is_some_and(is_at_call) {
            return Ok(Vec::new());
        }
        Ok(self.line_table(&log)?.last_call(&log))
    }

    /// A sanitizer that fails before the program starts has found nothing in the program.
    pub fn report_on<Given>(&self, seen: &Observation<Given>) -> Option<Report> {
        seen.log.as_ref()?;
        Report::read(&seen.run.stderr, &self.context.builds.setup.source_name)
    }

    pub fn line_table(&self, log: &Log) -> Result<LineTable, MachineError> {
        LineTable::of(self.context.builds, log)
    }

    /// If the probe has no tables, finds the lines at which the program ended.
    pub fn locate(&self, probe: &mut Probe) -> Result<(), MachineError> {
        if !probe.has_a_table() {
            probe.place = self.place_of_ending(probe)?;
        }
        Ok(())
    }

    pub fn place_of_ending(&self, probe: &Probe) -> Result<Place, MachineError> {
        let file = self.workarounds.form.file(&probe.given.map);
        let draws = Draws::Script(&probe.given.script);
        let ending = self.last_lines(Some(&file), draws, &probe.run)?;
        if !probe.has_a_table() || probe.run.end != End::TimedOut {
            return Ok(ending);
        }
        // An empty loop is not traced, so we trust only a line after the last print.
        let last_byte = StopAt::Stdout(probe.run.stdout.len().saturating_sub(1));
        let lines = self.call_at(Some(&file), draws, last_byte)?;
        Ok(match ending.lines.first() > lines.iter().max() {
            true if !lines.is_empty() => ending,
            _ => Place {
                lines,
                caption: "This is the last call that printed. The slip comes after it:",
            },
        })
    }

    /// Repeats `run` with a trace. Gives the lines that led to its last message, or else to its crash or hang.
    pub fn last_lines(
        &self,
        file: Option<&[u8]>,
        draws: Draws,
        run: &Run,
    ) -> Result<Place, MachineError> {
        let (printed, stop_at): (_, fn(usize) -> StopAt) = match run.stdout[..] {
            [] => (&run.stderr, StopAt::Stderr),
            _ => (&run.stdout, StopAt::Stdout),
        };
        let printed = printed.trim_ascii_end();
        let error = self.coursework().error_text.as_bytes();
        let last_byte = run.status().and(printed.len().checked_sub(1));
        let message = (0..printed.len())
            .find(|&at| printed[at..].starts_with(error))
            .or(last_byte);
        let end = match Log::of(run) {
            Some(log) if log.ran_out_of_draws => StopAt::LastDraw,
            _ => StopAt::End,
        };
        let log = self.trace(file, draws, message.map_or(end, stop_at))?;
        // The shim does not see fwrite or perror. If one of those printed the message, the trace ended somewhere else.
        let last_kind = log.events.last().map(|last| last.kind);
        if message.is_some() && last_kind != Some(Kind::Printing) {
            return Ok(Place::default());
        }
        let table = self.line_table(&log)?;
        Ok(match run.status() {
            Some(_) => table.deciding(&log).into(),
            None => table.last_call(&log).into(),
        })
    }
}
