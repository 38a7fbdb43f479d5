//! Building each submission, and running it on each case in a scratch folder.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::submission::{Program, SOURCE_FILE, Submission};
use super::{Build, CaseMark, SubmissionMark};
use crate::island::MAP_FILE;
use crate::marking::MAX_OUTPUT_BYTES;
use crate::marking::suite::{Case, Suite};
use crate::process::{
    Captured, CommandLine, End, Limits, Signal, capture, copy_program, interrupt,
};
use crate::text::{decode_lossy, lines, read_file, shortened};
use crate::walk::Progress;

const BUILD_LIMITS: Limits = Limits {
    time: Some(Duration::from_secs(30)),
    memory_bytes: Some(2 << 30),
    file_bytes: Some(64 << 20),
};
const MAX_SOURCE_BYTES: u64 = 4 << 20;
const MAX_FILE_BYTES: u64 = 8 << 20;
const MOST_WARNINGS: usize = 50;
const LONGEST_MESSAGE: usize = 300;

/// A fault of the marker's own machine or flags, which no student should lose marks for.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("cannot start {0}: {1}; install it, or name another with --cc or --wrap")]
    Tool(CommandLine, io::Error),
    #[error("cannot make a scratch folder: {0}")]
    Scratch(#[from] io::Error),
}

pub struct Marker {
    pub suite: Suite,
    pub compiler: CommandLine,
    pub wrapper: Option<CommandLine>,
    pub time_limit: Duration,
    pub memory_bytes: u64,
    pub score_debatable: bool,
    pub exact_layout: bool,
}

impl Marker {
    /// In the order given. After an interruption, those that were finished.
    pub fn mark_all(
        &self,
        submissions: &[Submission],
        progress: Progress,
    ) -> Result<Vec<SubmissionMark>, SetupError> {
        interrupt::map_until_requested(submissions, progress, |submission| self.mark(submission))
            .into_iter()
            .collect()
    }

    fn mark(&self, submission: &Submission) -> Result<SubmissionMark, SetupError> {
        let workshop = scratch_folder()?;
        let mut warnings = Vec::new();
        let program = match &submission.program {
            Program::Source(source) => self.build(source, workshop.path(), &mut warnings)?,
            Program::Executable(path) => Ok(path.clone()),
            Program::Missing(why) => Err(why.clone()),
        };
        let mut cases = Vec::new();
        for case in self
            .suite
            .cases
            .iter()
            .take_while(|_| !interrupt::requested())
        {
            let scored = self.score_debatable || !case.is_debatable();
            let run = match &program {
                Ok(program) => self.run_case(program, case)?,
                Err(why) => Err(why.clone()),
            };
            cases.push(match run {
                Ok(run) => CaseMark::of_run(case, scored, &run, self.exact_layout),
                Err(why) => CaseMark::not_run(case, scored, &why),
            });
        }
        Ok(SubmissionMark {
            name: submission.name.clone(),
            build: Build {
                file: submission
                    .program
                    .file()
                    .map(|path| path.display().to_string()),
                warnings,
                error: program.err(),
            },
            cases,
        })
    }

    /// The program, or why there is none. The source is copied, so that it is built alone.
    fn build(
        &self,
        source: &Path,
        folder: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Result<PathBuf, String>, SetupError> {
        match read_file(source, MAX_SOURCE_BYTES) {
            Ok(code) => fs::write(folder.join(SOURCE_FILE), code)?,
            Err(error) => return Ok(Err(error.to_string())),
        }
        let program = format!("coursework{EXE_SUFFIX}");
        let command =
            self.wrapped(
                self.compiler
                    .clone()
                    .with([SOURCE_FILE, "-o", &program, "-lm"]),
            );
        let run = run_in(&command, folder, BUILD_LIMITS)
            .map_err(|error| SetupError::Tool(command, error))?;

        let log = decode_lossy(&run.stderr);
        let shortened = |line: &str| shortened(line, LONGEST_MESSAGE);
        warnings.extend(
            lines(&log)
                .filter(|line| line.contains("warning:"))
                .take(MOST_WARNINGS)
                .map(shortened),
        );
        let program = folder.join(program);
        let complaint = lines(&log)
            .find(|line| line.contains("error:") || line.contains("undefined reference"))
            .or(lines(&log).next());
        Ok(match run.end {
            End::Exited(0) if program.is_file() => Ok(program),
            End::TimedOut => Err("it does not compile: the compiler ran out of time".into()),
            _ => Err(format!(
                "it does not compile: {}",
                shortened(complaint.unwrap_or("the compiler made no program"))
            )),
        })
    }

    /// The run, or why the program would not start. Its folder holds only itself and the map.
    fn run_case(
        &self,
        program: &Path,
        case: &Case,
    ) -> Result<Result<Captured, String>, SetupError> {
        let folder = scratch_folder()?;
        if let Some(file) = &case.file {
            fs::write(folder.path().join(MAP_FILE), file)?;
        }
        let copy = Path::new(".").join(program.file_name().unwrap_or_default());
        if let Err(error) = copy_program(program, &folder.path().join(&copy)) {
            return Ok(Err(format!("it cannot be copied: {error}")));
        }
        let command = self.wrapped(CommandLine::new(copy));
        let limits = Limits {
            time: Some(self.time_limit),
            memory_bytes: Some(self.memory_bytes),
            file_bytes: Some(MAX_FILE_BYTES),
        };
        match (run_in(&command, folder.path(), limits), &self.wrapper) {
            // A wrapper reports its child's signal as a shell does.
            (
                Ok(
                    run @ Captured {
                        end: End::Exited(status @ 129..=159),
                        ..
                    },
                ),
                Some(_),
            ) => Ok(Ok(Captured {
                end: End::Crashed(Signal(status - 128)),
                ..run
            })),
            (Ok(run), _) => Ok(Ok(run)),
            (Err(error), Some(_)) => Err(SetupError::Tool(command, error)),
            (Err(error), None) => Ok(Err(format!("it cannot be started: {error}"))),
        }
    }

    fn wrapped(&self, command: CommandLine) -> CommandLine {
        match &self.wrapper {
            Some(wrapper) => wrapper.clone().around(command),
            None => command,
        }
    }
}

fn scratch_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("island-escape-").tempdir()
}

fn run_in(command: &CommandLine, folder: &Path, limits: Limits) -> io::Result<Captured> {
    let mut command = command.in_folder(folder);
    // Temporary files go with the folder, and a compiler's messages stay in the English that we read.
    command.env("TMPDIR", folder).env("LC_ALL", "C");
    capture(command, limits, MAX_OUTPUT_BYTES)
}
