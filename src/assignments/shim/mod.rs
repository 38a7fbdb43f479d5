//! A second build of a C program, in which we choose what `rand()` returns and see what is called.

use std::sync::OnceLock;

use super::setup::Setup;
use crate::marking::{Built, File, Job, MachineError, Program, Run, Runner, Toolchain};
use crate::process::Limits;
use crate::rng::Generator;

const SOURCE: &str = "shim.c";
const OBJECT: &str = "shim.o";
/// Its layout is that of `shared` in `shim.c`.
const SHARED_FILE: &str = "shim.dat";
const WORDS: usize = 8;
const NAME_BYTES: usize = 256;

/// With the real build's optimization, undefined behaviour is likeliest to show in the same way.
const PLAIN_FLAGS: &[&str] = &["-w"];
const SANITIZER_FLAGS: &[&str] = &[
    "-O0",
    "-w",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
];

/// A script is made of symbols. `rand() % 8` of a symbol's value is `symbol % 8`.
///
/// Symbols 0 to 7 also give that result under `% 9`, under `% 7` (but for 7) and in their top three
/// bits. Symbols 8 to 15 are the numbers 0 to 7 themselves. The rest are other large numbers.
pub const SYMBOLS: u8 = 32;

/// What `rand()` returns.
#[derive(Debug, Clone, Copy)]
pub enum Draws<'a> {
    /// These symbols, repeated for ever whatever the seed.
    Script(&'a [u8]),
    /// What that C library returns.
    Library(Generator),
}

impl Draws<'_> {
    pub const LINUX: Self = Self::Library(Generator::Glibc);
}

#[derive(Debug, Clone, Copy)]
pub struct ShimConfig<'a> {
    pub draws: Draws<'a>,
    /// The program is ended when it asks for more.
    pub draw_limit: u32,
    /// The file that `fopen` opens for reading, whatever name it is given.
    pub redirect_fopen_to: Option<&'a str>,
}

/// What a program called.
#[derive(Debug, Clone, Default)]
pub struct Log {
    pub draws: u32,
    /// The shim ended the program at its limit on draws.
    pub ran_out_of_draws: bool,
    /// The number of calls of `srand`.
    pub seedings: u32,
    pub first_seed: u32,
    pub draws_before_seeding: u32,
    /// The first few names given to `fopen` for reading.
    pub names_read: Vec<String>,
}

/// The plain shim and the sanitized one. Each is prepared when a source first needs it.
#[derive(Default)]
pub struct Shims([OnceLock<Option<Shim>>; 2]);

impl Shims {
    /// `None` where it does not work with this compiler.
    pub fn get(
        &self,
        runner: &dyn Runner,
        setup: &Setup,
        is_sanitized: bool,
    ) -> Result<Option<&Shim>, MachineError> {
        let slot = &self.0[usize::from(is_sanitized)];
        if let Some(shim) = slot.get() {
            return Ok(shim.as_ref());
        }
        let shim = Shim::prepare(runner, setup, is_sanitized)?;
        Ok(slot.get_or_init(|| shim).as_ref())
    }
}

/// Builds programs against the shim.
#[derive(Debug, Clone)]
pub struct Shim {
    toolchain: Toolchain,
    is_sanitized: bool,
}

impl Shim {
    /// `None` if a right program does not work with it here, as where the sanitizers are missing.
    fn prepare(
        runner: &dyn Runner,
        setup: &Setup,
        is_sanitized: bool,
    ) -> Result<Option<Self>, MachineError> {
        let Setup {
            compiler,
            source_name,
            limits,
            ..
        } = setup;
        let command = compiler.clone().with(["-w", "-c", SOURCE, "-o", OBJECT]);
        let files = vec![File::new(SOURCE, include_str!("shim.c"))];
        let object = runner
            .run(&Job {
                keep: &[OBJECT],
                ..Job::new(command, files, Toolchain::BUILD_LIMITS)
            })?
            .kept;
        let flags = if is_sanitized {
            SANITIZER_FLAGS
        } else {
            PLAIN_FLAGS
        };
        let toolchain = Toolchain {
            supplied: object,
            ..Toolchain::c(compiler.clone().with(flags).with([OBJECT]), source_name)
        };
        let shim = Self {
            toolchain,
            is_sanitized,
        };

        let Ok(program) = shim
            .build(runner, shim.toolchain.known_good.as_bytes())?
            .program
        else {
            return Ok(None);
        };
        let config = ShimConfig {
            draws: Draws::Script(&[0]),
            draw_limit: 2,
            redirect_fopen_to: None,
        };
        let run = runner.run(&shim.job(&program, config, *limits))?;
        let works = run.status() == Some(0) && Log::of(&run).is_some_and(|log| log.draws == 1);
        Ok(works.then_some(shim))
    }

    pub fn build(&self, runner: &dyn Runner, source: &[u8]) -> Result<Built, MachineError> {
        self.toolchain.compile(runner, source)
    }

    /// A run of a program from [`Self::build`]. The caller adds any input.
    pub fn job<'a>(&self, program: &Program, config: ShimConfig, mut limits: Limits) -> Job<'a> {
        if self.is_sanitized {
            limits.memory_bytes = None;
            limits.time = limits.time.map(|time| 5 * time);
        }
        Job {
            keep: &[SHARED_FILE],
            ..program.job([File::new(SHARED_FILE, config.to_bytes())], limits)
        }
    }
}

impl ShimConfig<'_> {
    fn to_bytes(self) -> Vec<u8> {
        let (source, script) = match self.draws {
            Draws::Script([]) => (0, &[0][..]),
            Draws::Script(script) => (0, script),
            Draws::Library(generator) => (1 + generator as u32, &[][..]),
        };
        let mut bytes = [source, script.len() as u32, self.draw_limit]
            .map(u32::to_ne_bytes)
            .concat();
        bytes.resize(4 * WORDS, 0);
        bytes.extend(
            self.redirect_fopen_to
                .unwrap_or_default()
                .bytes()
                .take(NAME_BYTES - 1),
        );
        bytes.resize(4 * WORDS + 2 * NAME_BYTES, 0);
        bytes.extend(script);
        bytes
    }
}

impl Log {
    /// `None` if the shim did not start.
    pub fn of(run: &Run) -> Option<Self> {
        let bytes = &run.kept.iter().find(|file| file.name == SHARED_FILE)?.bytes;
        let words = bytes
            .as_chunks()
            .0
            .first_chunk::<WORDS>()?
            .map(u32::from_ne_bytes);
        let [
            _,
            _,
            draw_limit,
            has_started,
            draws,
            seedings,
            first_seed,
            draws_before_seeding,
        ] = words;
        let names =
            String::from_utf8_lossy(bytes.get(4 * WORDS + NAME_BYTES..4 * WORDS + 2 * NAME_BYTES)?);
        let names_read = names
            .trim_end_matches('\0')
            .lines()
            .map(String::from)
            .collect();
        (has_started == 1).then_some(Self {
            draws,
            ran_out_of_draws: draws == draw_limit,
            seedings,
            first_seed,
            draws_before_seeding,
            names_read,
        })
    }
}
