//! From a source to a program that can be run.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::time::Duration;

use super::{File, Job, MachineError, Runner};
use crate::process::{CommandLine, End, Limits};
use crate::text::{decode, lines, shortened};

const MOST_WARNINGS: usize = 50;
const LONGEST_MESSAGE: usize = 300;

/// How the sources of one language are built and started.
#[derive(Debug, Clone)]
pub struct Toolchain {
    /// The name that the assignment asks for. Every source is built under it.
    pub source_name: String,
    /// Our own files, which are put beside the source.
    pub supplied: Vec<File>,
    pub build: CommandLine,
    pub build_limits: Limits,
    /// The build's products are the files whose names end so.
    pub product: String,
    pub launch: CommandLine,
    /// A source that is known to build, and to end with status 0. It tests the marker's machine.
    pub known_good: &'static str,
}

/// Something to run: a command, and the files that it needs.
#[derive(Debug, Clone)]
pub struct Program {
    pub command: CommandLine,
    pub files: Vec<File>,
}

#[derive(Debug, Clone)]
pub struct Built {
    pub warnings: Vec<String>,
    /// Or why there is none.
    pub program: Result<Program, String>,
}

impl Toolchain {
    pub const BUILD_LIMITS: Limits = Limits {
        time: Some(Duration::from_secs(30)),
        memory_bytes: Some(2 << 30),
        file_bytes: Some(64 << 20),
    };

    /// For one C file. `compiler` includes its flags.
    pub fn c(compiler: CommandLine, source_name: &str) -> Self {
        let product = format!(
            "{}{EXE_SUFFIX}",
            source_name
                .rsplit_once('.')
                .map_or("program", |(stem, _)| stem)
        );
        Self {
            source_name: source_name.into(),
            supplied: Vec::new(),
            build: compiler.with([source_name, "-o", &product, "-lm"]),
            build_limits: Self::BUILD_LIMITS,
            launch: CommandLine::new(Path::new(".").join(&product)),
            product,
            known_good: include_str!("known_good.c"),
        }
    }

    pub fn compile(&self, runner: &dyn Runner, source: &[u8]) -> Result<Built, MachineError> {
        let files = self
            .supplied
            .iter()
            .cloned()
            .chain([File::new(&self.source_name, source)])
            .collect();
        let run = runner.run(&Job {
            keep: &[&self.product],
            ..Job::new(self.build.clone(), files, self.build_limits)
        })?;

        let log = decode(&run.stderr);
        let short = |line: &str| shortened(line, LONGEST_MESSAGE);
        let warnings = lines(&log)
            .filter(|line| line.contains("warning:"))
            .take(MOST_WARNINGS)
            .map(short)
            .collect();
        let complaint = lines(&log)
            .find(|line| line.contains("error:") || line.contains("undefined reference"))
            .or(lines(&log).next());
        let program = match run.end {
            End::Exited(0) if !run.kept.is_empty() => Ok(Program {
                command: self.launch.clone(),
                files: run.kept,
            }),
            End::TimedOut => Err("it does not compile: the compiler ran out of time".into()),
            _ => Err(format!(
                "it does not compile: {}",
                short(complaint.unwrap_or("the compiler made no program"))
            )),
        };
        Ok(Built { warnings, program })
    }
}

impl Program {
    /// One that was handed in already built.
    pub fn executable(name: &str, bytes: &[u8]) -> Self {
        Self {
            command: CommandLine::new(Path::new(".").join(name)),
            files: vec![File {
                is_executable: true,
                ..File::new(name, bytes)
            }],
        }
    }

    /// A run with `inputs` beside the program.
    pub fn job<'a>(&self, inputs: impl IntoIterator<Item = File>, limits: Limits) -> Job<'a> {
        Job::new(
            self.command.clone(),
            self.files.iter().cloned().chain(inputs).collect(),
            limits,
        )
    }
}
