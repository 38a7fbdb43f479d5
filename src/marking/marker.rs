//! Builds each submission, and has the assignment mark it.

use super::intake::{HandedIn, Submission};
use super::{Assignment, Bench, Built, MachineError, Program, Runner, SubmissionMark};
use crate::process::{Limits, interrupt};
use crate::progress::Progress;
use crate::text::read_file;

const MAX_SOURCE_BYTES: u64 = 4 << 20;
const MAX_EXECUTABLE_BYTES: u64 = 64 << 20;

pub struct Marker<'a> {
    pub assignment: &'a dyn Assignment,
    pub runner: &'a dyn Runner,
    /// Those that the assignment runs programs under.
    pub limits: Limits,
}

impl Marker<'_> {
    /// Builds and runs a program that is known to be right.
    pub fn test_machine(&self) -> Result<(), MachineError> {
        let failure = |cause| {
            MachineError(format!(
                "a right program fails on this machine, so check --cc and --wrap: {cause}"
            ))
        };
        let toolchain = self.assignment.toolchain();
        let program = toolchain
            .compile(self.runner, toolchain.known_good.as_bytes())?
            .program
            .map_err(failure)?;
        let run = self.runner.run(&program.job([], self.limits))?;
        match run.status() {
            Some(0) => Ok(()),
            _ => Err(failure(
                super::mishap(&run).map_or("its status is not 0".into(), |(_, what)| what),
            )),
        }
    }

    /// In the order given. After an interruption, those that were finished.
    pub fn mark_all(
        &self,
        submissions: &[Submission],
        progress: Progress,
    ) -> Result<Vec<SubmissionMark>, MachineError> {
        interrupt::map_until_requested(submissions, progress, |submission| self.mark(submission))
            .into_iter()
            .collect()
    }

    /// The source, if there is one, and what there is to run.
    pub fn build(&self, submission: &Submission) -> Result<(Option<Vec<u8>>, Built), MachineError> {
        let unbuilt = |program| {
            (
                None,
                Built {
                    warnings: Vec::new(),
                    program,
                },
            )
        };
        Ok(match &submission.program {
            HandedIn::Source(path) => match read_file(path, MAX_SOURCE_BYTES) {
                Ok(source) => {
                    let built = self.assignment.toolchain().compile(self.runner, &source)?;
                    (Some(source), built)
                }
                Err(error) => unbuilt(Err(error.to_string())),
            },
            HandedIn::Executable(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let bytes =
                    read_file(path, MAX_EXECUTABLE_BYTES).map_err(|error| error.to_string());
                unbuilt(bytes.map(|bytes| Program::executable(&name, &bytes)))
            }
            HandedIn::Missing(why) => unbuilt(Err(why.clone())),
        })
    }

    fn mark(&self, submission: &Submission) -> Result<SubmissionMark, MachineError> {
        let (source, built) = self.build(submission)?;
        let marks = self.assignment.mark(&Bench {
            runner: self.runner,
            source: source.as_deref(),
            built: &built,
        })?;
        Ok(SubmissionMark {
            name: submission.name.clone(),
            file: submission
                .program
                .file()
                .map(|path| path.display().to_string()),
            warnings: built.warnings,
            error: built.program.err(),
            marks,
        })
    }
}
