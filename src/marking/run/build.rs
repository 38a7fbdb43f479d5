//! From a source to a program that can be run.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::time::Duration;

use super::compiler_log::{CompilerLog, LONGEST_MESSAGE, windows_advice};
use super::{File, Job, MachineError, Run, Runner};
use crate::process::{CommandLine, End, Limits};
use crate::text::{decode, lines, shortened};

/// The name and text of a file that C programs are built with.
const ON_ABORT: Option<(&str, &str)> = if cfg!(windows) {
    Some(("island-escape-abort.c", include_str!("on_abort.c")))
} else {
    None
};

/// On Linux, a C source that names `tmpfile` is built with this file too.
const TMPFILE: (&str, &str) = ("island-escape-tmpfile.c", include_str!("tmpfile.c"));

/// Only Linux tells processor time from the wait for a program to load.
const SHORTEST_C_LIMIT: Duration =
    Duration::from_millis(if cfg!(target_os = "linux") { 50 } else { 100 });

/// How the sources of one language are built and started.
#[derive(Debug, Clone)]
pub struct Toolchain {
    /// The name that the assignment asks for. Every source is built under it.
    pub source_name: String,
    /// The compiler refuses a byte-order mark or another encoding, so the source is converted for it.
    pub needs_plain_utf8: bool,
    /// Our own files, which are put beside the source.
    pub supplied: Vec<File>,
    pub build: CommandLine,
    pub build_limits: Limits,
    /// The build's products are the files whose names end so.
    pub product: String,
    pub launch: CommandLine,
    /// Even a program that is known to hang gets this much time, so that it can start.
    pub shortest_limit: Duration,
    /// The command that makes the compiler say its version.
    pub version: CommandLine,
    /// The command that makes the compiler list its own folders.
    pub search_dirs: Option<CommandLine>,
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
    /// The compiler's first few errors, and then any advice on them.
    pub errors: Vec<String>,
    /// The program, or why there is none.
    pub program: Result<Program, String>,
}

impl From<Result<Program, String>> for Built {
    fn from(program: Result<Program, String>) -> Self {
        Self {
            warnings: Vec::new(),
            errors: Vec::new(),
            program,
        }
    }
}

impl Toolchain {
    pub const BUILD_LIMITS: Limits = Limits {
        time: Some(Duration::from_secs(30)),
        memory_bytes: Some(2 << 30),
        file_bytes: Some(64 << 20),
    };

    /// The toolchain for one C file. `compiler` includes its flags.
    pub fn c(compiler: CommandLine, source_name: &str) -> Self {
        let product = format!(
            "{}{EXE_SUFFIX}",
            source_name
                .rsplit_once('.')
                .map_or("program", |(stem, _)| stem)
        );
        Self {
            source_name: source_name.into(),
            needs_plain_utf8: false,
            supplied: Vec::new(),
            shortest_limit: SHORTEST_C_LIMIT,
            version: compiler.clone().with(["--version"]),
            search_dirs: Some(compiler.clone().with(["-print-search-dirs"])),
            build: compiler.with(ON_ABORT.map(|(name, _)| name)).with([
                source_name,
                "-o",
                &product,
                "-lm",
            ]),
            build_limits: Self::BUILD_LIMITS,
            launch: CommandLine::new(Path::new(".").join(&product)),
            product,
            known_good: include_str!("known_good.c"),
        }
    }

    /// A failed build is the source's fault only if the compiler says why, and can still build another.
    pub fn compile(&self, runner: &dyn Runner, source: &[u8]) -> Result<Built, MachineError> {
        let text = self.needs_plain_utf8.then(|| decode(source));
        let source = text.as_deref().map_or(source, str::as_bytes);
        let is_c = self.source_name.ends_with(".c");
        let needs_tmpfile = cfg!(target_os = "linux") && is_c && decode(source).contains("tmpfile");
        let tmpfile = needs_tmpfile.then_some(TMPFILE);
        let command = self.build.clone().with(tmpfile.map(|(name, _)| name));
        let files = self
            .supplied
            .iter()
            .cloned()
            .chain([File::new(&self.source_name, source)])
            .chain(
                ON_ABORT
                    .or(tmpfile)
                    .map(|(name, text)| File::new(name, text)),
            )
            .collect();
        let run = runner.run(&Job {
            keep: &[&self.product],
            is_known_good: source == self.known_good.as_bytes(),
            ..Job::new("build", command, files, self.build_limits)
        })?;

        let warnings = CompilerLog::of(&run).warnings(&self.build.in_full());
        if run.end == End::Exited(0) && !run.kept.is_empty() {
            let program = Program {
                command: self.launch.clone(),
                files: run.kept,
            };
            return Ok(Built {
                warnings,
                ..Ok(program).into()
            });
        }
        self.rule_out_machine(runner, source, &run)?;
        let mut errors = complaints(&run);
        let first = errors
            .first()
            .map_or("the compiler made no program", String::as_str);
        let program = Err(format!("it does not compile: {first}"));
        errors.extend(windows_advice(&errors));
        Ok(Built {
            warnings,
            errors,
            program,
        })
    }

    pub fn version_job(&self) -> Job<'_> {
        let (purpose, command) = ("ask the compiler's version", self.version.clone());
        Job {
            is_known_good: true,
            ..Job::new(purpose, command, Vec::new(), self.build_limits)
        }
    }

    /// The compiler's version and the command that builds a source, so that a mark can be checked elsewhere.
    pub fn describe(&self, runner: &dyn Runner) -> Result<String, MachineError> {
        let run = runner.run(&self.version_job())?;
        let said = [decode(&run.stdout), decode(&run.stderr)].concat();
        let version = lines(&said)
            .next()
            .unwrap_or("a compiler that does not say its version");
        Ok(format!(
            "{}, as: {}",
            shortened(version, LONGEST_MESSAGE),
            self.build.in_full()
        ))
    }

    fn rule_out_machine(
        &self,
        runner: &dyn Runner,
        source: &[u8],
        failed: &Run,
    ) -> Result<(), MachineError> {
        let blame = |cause: &str| {
            let cause = shortened(cause, LONGEST_MESSAGE);
            Err(MachineError(format!(
                "the compiler failed on this machine: {cause}"
            )))
        };
        if let Some(line) = failed.report_of_shortage() {
            return blame(&line);
        }
        if let End::Crashed(signal) = failed.end
            && signal.is_from_outside()
        {
            return blame(&signal.phrase());
        }
        // Whoever builds this source is testing the machine already.
        if source == self.known_good.as_bytes() {
            return Ok(());
        }
        if let Err(why) = self.compile(runner, self.known_good.as_bytes())?.program {
            return blame(&format!("given a right program, {why}"));
        }
        match complaints(failed)[..] {
            [] => blame("it made no program, and did not say why"),
            _ => Ok(()),
        }
    }
}

/// Why a build failed, in the compiler's own words if it has any.
fn complaints(build: &Run) -> Vec<String> {
    match build.end {
        End::TimedOut => vec!["the compiler ran out of time".into()],
        End::Overran(_) => vec!["the compiler wrote too much".into()],
        _ => CompilerLog::of(build).errors(),
    }
}

impl Program {
    /// A program that was handed in already built.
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
    pub fn job<'a>(
        &self,
        purpose: impl Into<String>,
        inputs: impl IntoIterator<Item = File>,
        limits: Limits,
    ) -> Job<'a> {
        let files = self.files.iter().cloned().chain(inputs).collect();
        Job {
            is_tool: false,
            ..Job::new(purpose, self.command.clone(), files, limits)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds with a compiler that fails with `log`, and may still build a right program.
    fn build(log: &str, builds_others: bool) -> Result<String, MachineError> {
        let toolchain = Toolchain::c(CommandLine::new("cc"), "a.c");
        let compiler = |job: &Job| {
            if builds_others && *job.files[0].bytes != *b"theirs" {
                return Run {
                    kept: vec![File::new("a", "")],
                    ..Run::canned("", End::Exited(0))
                };
            }
            Run {
                stderr: log.into(),
                ..Run::canned("", End::Exited(1))
            }
        };
        Ok(toolchain
            .compile(&compiler, b"theirs")?
            .program
            .unwrap_err())
    }

    #[test]
    fn an_error_is_charged_only_if_the_compiler_builds_a_right_program() {
        let log = "a.c: In function 'main':\na.c:1:1: error: expected ';'";
        assert_eq!(
            build(log, true).unwrap(),
            "it does not compile: a.c:1:1: error: expected ';'"
        );
        assert!(build(log, false).is_err());
    }

    #[test]
    fn a_compiler_that_ran_short_or_said_nothing_is_our_failure() {
        for log in [
            "a.c:9:1: fatal error: error writing to ./cc1.s: No space left on device",
            "/usr/bin/ld: final link failed: Disk quota exceeded",
            "cc: fatal error: Killed signal terminated program cc1",
            "cc: fatal error: cannot execute 'cc1': vfork: Resource temporarily unavailable",
            "a.c:1:10: fatal error: /usr/include/stdio.h: Too many open files in system",
            "cc1: out of memory allocating 65536 bytes after a total of 1204224 bytes",
            "",
        ] {
            assert!(build(log, true).is_err(), "{log}");
        }
    }

    #[test]
    fn the_words_of_a_shortage_in_the_source_are_not_one() {
        let log = "a.c:1:2: error: #error No space left on device\n    \
                   2 | puts(\"Too many open files\") // Too many open files";
        assert!(build(log, true).is_ok());
    }

    #[test]
    fn a_source_that_needs_gigabytes_is_at_fault() {
        let log = "cc1: out of memory allocating 2147483664 bytes after a total of 475136 bytes";
        assert!(build(log, true).is_ok());
    }
}
