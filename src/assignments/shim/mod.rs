//! Further builds of a C program, in which we choose what `rand()` returns and see what is called.

mod lines;
mod shared;

use std::sync::OnceLock;

use itertools::iproduct;

pub use self::lines::LineTable;
pub use self::shared::{Draws, Event, Kind, Log, SYMBOLS, ShimConfig, StopAt};
use super::setup::Setup;
use crate::marking::{File, Job, MachineError, Program, Runner, Toolchain};
use crate::process::Limits;

const SOURCES: [(&str, &str); 3] = [
    ("shim.h", include_str!("shim.h")),
    ("shim.c", include_str!("shim.c")),
    ("shim_trace.c", include_str!("shim_trace.c")),
];
/// `shim.c` tells the address sanitizer to read further options from this file.
const OPTIONS_FILE: &str = "shim.asan";

/// In each of these lists, the first choice that works with the compiler is taken.
const TRACING: &[&str] = &[
    concat!(
        "-g -gdwarf-4 -fsanitize-coverage=trace-pc,trace-cmp -finstrument-functions -fno-builtin-fprintf ",
        "-fno-builtin-fputs -Wl,--wrap=printf,--wrap=fprintf,--wrap=puts,--wrap=fputs,--wrap=fgets shim_trace.o"
    ),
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
/// With this, an address in the running program is the same as in its file. `shim.c` has the same number.
const FIXED_ADDRESS: &str = if cfg!(windows) {
    "-Wl,--image-base=0x400000"
} else {
    "-no-pie"
};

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

    /// The flags to try, the most useful first.
    fn choices(self) -> Vec<String> {
        let (tools, first_values) = match self {
            Self::Plain => return vec![String::new()],
            Self::Traced => (TRACING, ZEROS),
            Self::Sanitized => (SANITIZERS, PATTERN),
            Self::SanitizedWithZeros => (SANITIZERS, &ZEROS[..2]),
        };
        let flags = |(tools, first_values): (&&str, _)| {
            let address = if tools.contains("trace") {
                FIXED_ADDRESS
            } else {
                ""
            };
            format!("-O0 -fno-stack-protector {tools} {address} {first_values}")
        };
        iproduct!(tools, first_values).map(flags).collect()
    }
}

/// The toolchain for each [`Build`]. Each is prepared when a source first needs it.
#[derive(Default)]
pub struct Shims {
    objects: OnceLock<Vec<File>>,
    toolchains: [OnceLock<Option<Toolchain>>; 4],
}

/// Why there is no build against the shim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoShim {
    /// A right program does not work with the shim here, as where the sanitizers are missing.
    OnThisMachine,
    /// This source does not build with the shim, as when the source defines `rand` itself.
    ForThisSource,
}

impl Shims {
    pub fn build(
        &self,
        runner: &dyn Runner,
        setup: &Setup,
        build: Build,
        source: &[u8],
    ) -> Result<Result<ShimProgram, NoShim>, MachineError> {
        let Some(toolchain) = self.toolchain(runner, setup, build)? else {
            return Ok(Err(NoShim::OnThisMachine));
        };
        let program = toolchain.compile(runner, source)?.program;
        Ok(program
            .map(|program| ShimProgram { program, build })
            .map_err(|_| NoShim::ForThisSource))
    }

    /// `None` if a right program does not work with this build here.
    pub fn toolchain(
        &self,
        runner: &dyn Runner,
        setup: &Setup,
        build: Build,
    ) -> Result<&Option<Toolchain>, MachineError> {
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
                .with(["-w", "-c", SOURCES[1].0, SOURCES[2].0]);
            let job = Job::new(
                "build the shim",
                command,
                SOURCES.map(|(name, text)| File::new(name, text)).into(),
                Toolchain::BUILD_LIMITS,
            );
            Ok(runner
                .run(&Job {
                    keep: &[".o"],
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
            let job = ShimProgram { program, build }.job(
                "test this build on a right program",
                ShimConfig::new(Draws::Script(&[0]), 2),
                setup.limits,
            );
            // The whole class depends on this run, so it gets its full time whatever one student has done.
            let run = runner.run(&Job {
                is_tool: true,
                ..job
            })?;
            if run.status() == Some(0) && Log::of(&run).is_some_and(|log| log.draws == 1) {
                return Ok(Some(toolchain));
            }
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
    /// The caller adds any input.
    pub fn job<'a>(&self, purpose: &str, config: ShimConfig, mut limits: Limits) -> Job<'a> {
        if self.build.is_sanitized() {
            limits.memory_bytes = None;
            limits.time = limits.time.map(|time| 5 * time);
        }
        // This build goes on after a bad access, whose damage the gaps round each array can absorb.
        let options = (self.build == Build::SanitizedWithZeros).then(|| {
            File::new(
                OPTIONS_FILE,
                "halt_on_error=0 symbolize=0 redzone=2048 malloc_fill_byte=0",
            )
        });
        let traced = config.trace.map_or("", |_| ", with a trace");
        let purpose = format!("{purpose} ({:?} build{traced})", self.build);
        Job {
            draws: config.draws.to_string(),
            keep: &[shared::FILE],
            ..self
                .program
                .job(purpose, [config.file()].into_iter().chain(options), limits)
        }
    }
}
