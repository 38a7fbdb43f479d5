//! Builds each submission and has the assignment mark it, and keeps this machine's failures out of
//! the marks.

use super::intake::{HandedIn, Submission, for_compiler};
use super::{
    Assignment, Built, BuiltSubmission, Examination, MachineError, Patience, Program, ReportCard,
    Rubric, Runner, Standing, abnormal_end, end_of_stderr,
};
use crate::process::{CommandLine, Limits, interrupt};
use crate::progress::Progress;

/// Builds and tests one program.
pub type Examine<'a> = &'a dyn Fn(HandedIn) -> Result<Examination, MachineError>;
/// An item, and what came of the work on it.
pub type Tried<'a, T, R> = (&'a T, Result<R, MachineError>);

pub struct Examiner<'a> {
    pub assignment: &'a dyn Assignment,
    pub rubric: &'a Rubric,
    pub runner: &'a dyn Runner,
    /// The limits that the assignment runs programs under.
    pub limits: Limits,
    /// False for a class of executables alone, which needs no compiler.
    pub has_sources: bool,
    /// The compiler's version and command.
    pub compiler: Option<&'a str>,
    /// What `runner` puts in front of each command. It may have limits of its own.
    pub wrapper: Option<&'a CommandLine>,
}

impl Examiner<'_> {
    /// The marks are in the order given. After an interruption, only the finished ones are there.
    pub fn mark_all(
        &self,
        submissions: &[Submission],
        progress: Progress,
    ) -> Result<Vec<ReportCard>, MachineError> {
        let tried = self.try_each(submissions, progress, |submission, examine| {
            let (handed_in, receipt) = submission.open(self.assignment.toolchain())?;
            Ok(ReportCard::new(
                &submission.student,
                receipt,
                examine(handed_in)?,
                self.rubric,
            ))
        })?;
        let or_unmarked = |(
            Submission {
                student, receipt, ..
            },
            mark,
        ): Tried<_, _>| {
            mark.unwrap_or_else(|error| {
                ReportCard::new(student, receipt.clone(), error.into(), self.rubric)
            })
        };
        Ok(tried.into_iter().map(or_unmarked).collect())
    }

    /// Does `job` for each item, in parallel. It is an error if the machine fails before that begins.
    pub fn try_each<'i, T: Sync, R: Send>(
        &self,
        items: &'i [T],
        progress: Progress,
        job: impl Fn(&T, Examine) -> Result<R, MachineError> + Sync,
    ) -> Result<Vec<Tried<'i, T, R>>, MachineError> {
        let probe = match self.test_machine() {
            _ if interrupt::requested() => return Ok(Vec::new()),
            tested => tested?,
        };
        let attempt = |item| job(item, &|handed_in| self.examine(handed_in, &probe));
        let mut tried =
            interrupt::map_until_requested(items, progress, |item| (item, attempt(item)));

        // What failed beside other work may succeed alone.
        for (item, outcome) in tried.iter_mut().filter(|(_, outcome)| outcome.is_err()) {
            if self.test_machine().is_err() {
                break;
            }
            let again = attempt(item);
            if !interrupt::requested() {
                *outcome = again;
            }
        }
        Ok(tried)
    }

    /// Whether this machine can now test rules that it could not test for `earlier`.
    pub fn can_improve_on(&self, earlier: &Examination) -> Result<bool, MachineError> {
        if earlier.lacked_tools {
            self.assignment.try_tools(self.runner)?;
        }
        Ok(earlier.lacked_tools && self.assignment.shortcomings().is_none())
    }

    /// The source, if there is one, and what there is to run.
    fn build(&self, handed_in: HandedIn) -> Result<(Option<Vec<u8>>, Built), MachineError> {
        let program = match handed_in {
            HandedIn::Source(source) => {
                let source = for_compiler(&source);
                let built = self.assignment.toolchain().compile(self.runner, &source)?;
                return Ok((Some(source), built));
            }
            HandedIn::Executable { name, bytes } => Ok(Program::executable(&name, &bytes)),
            HandedIn::Missing(why) => Err(why),
        };
        Ok((None, program.into()))
    }

    /// Gives the probe: a program that is known to be right, so that its failure is the machine's.
    fn test_machine(&self) -> Result<Program, MachineError> {
        let probe = if self.has_sources {
            let toolchain = self.assignment.toolchain();
            let built = toolchain.compile(self.runner, toolchain.known_good.as_bytes())?;
            built.program.map_err(machine_failure)?
        } else {
            let shell = if cfg!(windows) {
                ["cmd", "/c"]
            } else {
                ["/bin/sh", "-c"]
            };
            Program {
                command: CommandLine::new(shell[0]).with([shell[1], "echo ready"]),
                files: Vec::new(),
            }
        };

        self.run_probe(&probe)?;
        Ok(probe)
    }

    fn run_probe(&self, probe: &Program) -> Result<(), MachineError> {
        let run = self
            .runner
            .run(&probe.job("test the machine", [], self.limits))?;
        let cause = match (run.status(), abnormal_end(&run)) {
            (Some(0), _) if self.has_sources || !run.stdout.is_empty() => return Ok(()),
            (_, Some((_, what))) => what,
            (Some(status), _) if status != 0 => {
                format!(
                    "it ended with status {status}{}",
                    end_of_stderr(&run.stderr)
                )
            }
            _ => "it printed nothing".into(),
        };
        Err(machine_failure(cause))
    }

    fn examine(&self, handed_in: HandedIn, probe: &Program) -> Result<Examination, MachineError> {
        let standing = match handed_in {
            HandedIn::Missing(_) => Standing::NoProgram,
            _ => Standing::Marked,
        };
        let (source, built) = self.build(handed_in)?;
        let mut assessment = self.assignment.assess(&BuiltSubmission {
            runner: &Patience::new(self.runner, self.assignment.toolchain().shortest_limit),
            source: source.as_deref(),
            built: &built,
        })?;
        assessment
            .findings
            .quote(source.as_deref().unwrap_or_default());
        if built.program.is_ok() {
            // A sandbox that broke meanwhile looks like a program that fails.
            self.run_probe(probe)?;
        }
        Ok(Examination {
            standing,
            lacked_tools: source.is_some()
                && built.program.is_ok()
                && self.assignment.shortcomings().is_some(),
            warnings: built.warnings,
            error: built.program.err(),
            errors: built.errors,
            compiler: source.and(self.compiler.map(String::from)),
            assessment: Some(assessment),
        })
    }
}

fn machine_failure(cause: String) -> MachineError {
    MachineError(format!(
        "a right program fails on this machine, so check --cc, --wrap and the limits: {cause}"
    ))
}
