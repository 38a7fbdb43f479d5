//! Further builds of a C program, in which we choose what `rand()` returns and see what is called.

mod lines;
mod shared;
mod step;

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use itertools::iproduct;

pub use self::lines::LineTable;
pub use self::shared::{Draws, Event, Kind, Log, SYMBOLS, ShimConfig, StopAt};
pub use self::step::{Arrow, Step};
use super::setup::{MEMORY_MIB, Setup};
use crate::marking::{File, Job, MachineError, Program, Run, Runner, Toolchain};
use crate::process::{End, Limits};

const SOURCES: [(&str, &str); 4] = [
    ("shim.h", include_str!("shim.h")),
    ("shim.c", include_str!("shim.c")),
    ("shim_print.c", include_str!("shim_print.c")),
    ("shim_trace.c", include_str!("shim_trace.c")),
];
/// `shim.c` tells the address sanitizer to read further options from this file.
const OPTIONS_FILE: &str = "shim.asan";

/// In each of these lists, the first choice that works with the compiler is taken.
const TRACING: &[&str] = &[
    "-g -gdwarf-4 -fsanitize-coverage=trace-pc,trace-cmp -finstrument-functions shim_trace.o",
    "",
];
const ZEROS: &[&str] = &[
    "-ftrivial-auto-var-init=zero",
    "-ftrivial-auto-var-init=zero -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
    "",
];
const PATTERN: &[&str] = &["-ftrivial-auto-var-init=pattern", ""];
const SANITIZERS: &[&str] =
    &["-g1 -fno-common -fsanitize=address,undefined -fsanitize-recover=address"];
/// With this flag, an address in the running program is the same as in its file, and the sanitizers
/// cannot find the program in their own range. `shim.c` has the same number.
const FIXED_ADDRESS: &str = if cfg!(windows) {
    "-Wl,--image-base=0x400000"
} else {
    "-no-pie"
};
/// These flags keep a student's globals from the libraries, and stop the compiler from replacing calls that print.
/// A plain `inline` function would not link at `-O0`.
const FOR_DIAGNOSIS: &str = "-O0 -Dinline= -fno-stack-protector -fvisibility=hidden -fno-builtin-fprintf \
    -fno-builtin-fputs shim_print.o";
/// Where addresses are random, the sanitizers may die at one start in four, before the program begins.
const MOST_STARTS: usize = 16;
/// The processor time that a right program gets to start and end. The sanitizers need a hundredth of it.
const TIME_TO_START: Duration = Duration::from_secs(2);

/// The ways to build a source with the shim.
///
/// One build cannot serve both the traced and the sanitized runs. The sanitizers add 5 ms to each of some 50
/// short runs, and a variable with no first value is found by comparing the two builds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// This build has the real build's optimization, so undefined behaviour is likeliest to show in the same way.
    Plain,
    /// This build can name lines. A variable with no first value holds 0, which works round that fault.
    Traced,
    /// A variable with no first value holds a pattern that spoils any result.
    Sanitized,
    SanitizedWithZeros,
}

impl Build {
    fn is_sanitized(self) -> bool {
        matches!(self, Self::Sanitized | Self::SanitizedWithZeros)
    }

    /// The address sanitizer reserves terabytes of address space, so it limits the memory in use instead.
    fn sanitizer_options(self, memory_bytes: Option<u64>, reports_lines: bool) -> String {
        let mib = memory_bytes.map_or(MEMORY_MIB, |bytes| (bytes >> 20).min(1 << 20));
        // Shadow memory takes an eighth of what the program uses, and the sanitizer itself a little more.
        let (in_use, quarantine) = (mib + mib / 8 + 32, (mib / 8).min(256));
        let limits = format!("hard_rss_limit_mb={in_use} quarantine_size_mb={quarantine}");
        match self {
            // This build goes on after a bad access, whose damage the gaps round each array can absorb.
            Self::SanitizedWithZeros => {
                limits + " halt_on_error=0 symbolize=0 redzone=2048 malloc_fill_byte=0"
            }
            _ if reports_lines => limits,
            _ => limits + " symbolize=0",
        }
    }

    /// The flags to try, the most useful first.
    fn choices(self) -> Vec<String> {
        let (tools, first_values) = match self {
            Self::Plain => return vec![String::new()],
            Self::Traced => (TRACING, ZEROS),
            Self::Sanitized => (SANITIZERS, PATTERN),
            Self::SanitizedWithZeros => (SANITIZERS, &ZEROS[..2]),
        };
        iproduct!(tools, [FIXED_ADDRESS, ""], first_values)
            // A trace is of no use without fixed addresses.
            .filter(|(tools, address, _)| !(tools.contains("trace") && address.is_empty()))
            .map(|(tools, address, values)| format!("{FOR_DIAGNOSIS} {tools} {address} {values}"))
            .collect()
    }
}

/// The toolchain for each [`Build`]. Each is prepared when a source first needs it.
#[derive(Default)]
pub struct Shims {
    objects: OnceLock<Vec<File>>,
    toolchains: [OnceLock<Option<Toolchain>>; 4],
    /// One thread prepares a toolchain, and the others wait for it.
    preparing: Mutex<()>,
    /// Why some student's lines could not be found on this machine.
    why_no_lines: OnceLock<&'static str>,
}

/// Why there is no build against the shim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoShim {
    /// A right program does not work with the shim here, as where the sanitizers are missing.
    OnThisMachine,
    /// This source does not build with the shim, as when the source defines `rand` itself.
    ForThisSource,
}

/// One source's builds against the shim. Each is made when it is first needed.
pub struct Builds<'a> {
    pub shims: &'a Shims,
    pub runner: &'a dyn Runner,
    pub setup: &'a Setup,
    /// `None` for an executable.
    source: Option<&'a [u8]>,
    made: [OnceLock<Result<ShimProgram, NoShim>>; 4],
}

impl Builds<'_> {
    pub fn get(&self, build: Build) -> Result<Result<&ShimProgram, NoShim>, MachineError> {
        let made = once(&self.made[build as usize], || {
            let Some(source) = self.source else {
                return Ok(Err(NoShim::ForThisSource));
            };
            let Some(toolchain) = self.shims.toolchain(self.runner, self.setup, build)? else {
                return Ok(Err(NoShim::OnThisMachine));
            };
            let program = toolchain.compile(self.runner, source)?.program;
            Ok(program
                .map(|program| ShimProgram { program, build })
                .map_err(|_| NoShim::ForThisSource))
        })?;
        Ok(made.as_ref().map_err(|&why| why))
    }
}

impl Shims {
    pub fn builds_of<'a>(
        &'a self,
        source: Option<&'a [u8]>,
        runner: &'a dyn Runner,
        setup: &'a Setup,
    ) -> Builds<'a> {
        Builds {
            shims: self,
            runner,
            setup,
            source,
            made: Default::default(),
        }
    }

    /// What the tools of this machine could not show.
    pub fn tool_limits(&self) -> Vec<String> {
        let no_lines = (self.why_no_lines.get())
            .map(|why| format!("feedback cannot show most lines of source, because {why}"));
        let sanitized = self.toolchains[Build::Sanitized as usize].get();
        let lacks_pattern = |own: &&Toolchain| own.build.words().all(|flag| flag != PATTERN[0]);
        let too_old = sanitized.and_then(Option::as_ref).filter(lacks_pattern).map(|_| {
            "this compiler cannot show a variable with no first value; use GCC 12 or later, or Clang".into()
        });
        no_lines.into_iter().chain(too_old).collect()
    }

    /// `None` if a right program does not work with this build here.
    pub fn toolchain(
        &self,
        runner: &dyn Runner,
        setup: &Setup,
        build: Build,
    ) -> Result<&Option<Toolchain>, MachineError> {
        let _one_at_a_time = self.preparing.lock();
        once(&self.toolchains[build as usize], || {
            self.prepare(runner, setup, build)
        })
    }

    /// True if this build was needed, and does not work here.
    pub fn lacks(&self, build: Build) -> bool {
        self.toolchains[build as usize]
            .get()
            .is_some_and(Option::is_none)
    }

    fn prepare(
        &self,
        runner: &dyn Runner,
        setup: &Setup,
        build: Build,
    ) -> Result<Option<Toolchain>, MachineError> {
        let objects = once(&self.objects, || {
            let command = setup
                .compiler
                .clone()
                .with(["-w", "-std=gnu11", "-c"])
                .with(SOURCES[1..].iter().map(|source| source.0));
            let job = Job::new(
                "build the shim",
                command,
                SOURCES.map(|(name, text)| File::new(name, text)).into(),
                Toolchain::BUILD_LIMITS,
            );
            Ok(runner
                .run(&Job {
                    keep: &[".o"],
                    is_known_good: true,
                    ..job
                })?
                .kept)
        })?;
        for flags in build.choices() {
            let compiler = setup
                .compiler
                .clone()
                .with(["-w", "shim.o"])
                .with(flags.split_whitespace());
            let toolchain = Toolchain {
                supplied: objects.clone(),
                ..Toolchain::c(compiler, &setup.source_name)
            };
            let Ok(program) = toolchain
                .compile(runner, toolchain.known_good.as_bytes())?
                .program
            else {
                continue;
            };
            let program = ShimProgram { program, build };
            let config = ShimConfig::new(Draws::Script(&[0]), 2);
            let mut job = program.job("test this build on a right program", config, setup.limits);
            // The whole class depends on this run, so no student's hanging may shorten it.
            (job.is_tool, job.confirms_time_out) = (true, false);
            job.limits.time = Some(TIME_TO_START);
            let run = program.run(runner, &job)?;
            // Sanitizers that spin as they start do so with any other flags too.
            if run.end == End::TimedOut {
                break;
            }
            if run.status() == Some(0) && Log::of(&run).is_some_and(|log| log.draws == 1) {
                return Ok(Some(toolchain));
            }
            // This is an error if only the sandbox makes the run fail.
            job.is_known_good = true;
            runner.run(&job)?;
        }
        Ok(None)
    }
}

/// A failure leaves `slot` empty, so that the next student tries again.
fn once<T>(
    slot: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, MachineError>,
) -> Result<&T, MachineError> {
    match slot.get() {
        Some(value) => Ok(value),
        None => make().map(|value| slot.get_or_init(|| value)),
    }
}

/// A student's program, built against the shim.
pub struct ShimProgram {
    pub program: Program,
    pub build: Build,
}

impl ShimProgram {
    /// Runs one of this program's jobs.
    pub fn run(&self, runner: &dyn Runner, job: &Job) -> Result<Run, MachineError> {
        let mut run = runner.run(job)?;
        for _ in 1..MOST_STARTS {
            if !self.build.is_sanitized() || Log::of(&run).is_some() || run.end == End::TimedOut {
                break;
            }
            run = runner.run(job)?;
        }
        run.flooded |= Log::of(&run).is_some_and(|log| log.prints_for_ever);
        Ok(run)
    }

    /// The caller adds any input.
    pub fn job<'a>(&self, purpose: &str, config: ShimConfig, mut limits: Limits) -> Job<'a> {
        // The sanitizers slow a program severalfold, and so does a trace of millions of draws.
        let is_long_trace = config.trace == Some(StopAt::LastDraw);
        if self.build.is_sanitized() || is_long_trace {
            limits.time = limits.time.map(|time| 5 * time);
        }
        let options = self.build.is_sanitized().then(|| {
            let memory = limits.memory_bytes.take();
            let options = self.build.sanitizer_options(memory, config.reports_lines);
            File::new(OPTIONS_FILE, options)
        });
        let traced = config.trace.map_or("", |_| ", with a trace");
        let purpose = format!("{purpose} ({:?} build{traced})", self.build);
        Job {
            draws: config.draws.to_string(),
            keep: &[shared::FILE],
            progress_file: Some(shared::FILE),
            gets_full_time: is_long_trace,
            ..self
                .program
                .job(purpose, [config.file()].into_iter().chain(options), limits)
        }
    }
}
