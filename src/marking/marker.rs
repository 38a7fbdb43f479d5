//! Builds each submission and has the assignment mark it, and keeps this machine's failures out of
//! the marks.

use super::intake::{HandedIn, Receipt, Submission};
use super::patience::Patience;
use super::{
    Assignment, Built, BuiltSubmission, MachineError, Marks, Program, Rubric, Runner, Standing,
    SubmissionMark, abnormal_end, end_of_stderr,
};
use crate::process::{CommandLine, Limits, interrupt};
use crate::progress::Progress;

pub struct Marker<'a> {
    pub assignment: &'a dyn Assignment,
    pub rubric: &'a Rubric,
    pub runner: &'a dyn Runner,
    /// The limits that the assignment runs programs under.
    pub limits: Limits,
    /// False for a class of executables alone, which needs no compiler.
    pub has_sources: bool,
    /// The compiler's version and command.
    pub compiler: Option<&'a str>,
}

impl Marker<'_> {
    /// The marks are in the order given. After an interruption, only the finished ones are there.
    /// It is an error if the machine fails before marking begins; a later failure leaves a student unmarked.
    pub fn mark_all(
        &self,
        submissions: &[Submission],
        progress: Progress,
    ) -> Result<Vec<SubmissionMark>, MachineError> {
        let probe = match self.test_machine() {
            _ if interrupt::requested() => return Ok(Vec::new()),
            tested => tested?,
        };
        let first_tries = interrupt::map_until_requested(submissions, progress, |submission| {
            self.mark(submission, &probe)
                .map_err(|error| Box::new((submission.clone(), error)))
        });

        // What failed beside other work may succeed alone.
        let mut machine_works = true;
        let mut retry = |failed: Box<(Submission, MachineError)>| {
            let (submission, error) = *failed;
            machine_works = machine_works && self.test_machine().is_ok();
            let retried = machine_works.then(|| self.mark(&submission, &probe));
            match retried
                .filter(|_| !interrupt::requested())
                .unwrap_or(Err(error))
            {
                Ok(mark) => mark,
                Err(error) => unmarked(&submission, error),
            }
        };
        Ok(first_tries
            .into_iter()
            .map(|tried| tried.unwrap_or_else(&mut retry))
            .collect())
    }

    /// The source, if there is one, and what there is to run.
    fn build(&self, handed_in: HandedIn) -> Result<(Option<Vec<u8>>, Built), MachineError> {
        let program = match handed_in {
            HandedIn::Source(source) => {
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
        let run = self.runner.run(&probe.job([], self.limits))?;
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

    fn mark(
        &self,
        submission: &Submission,
        probe: &Program,
    ) -> Result<SubmissionMark, MachineError> {
        let (handed_in, mut receipt) = submission.open(self.assignment.toolchain())?;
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
        let mut marks = Marks::new(assessment, self.rubric);
        let mut needs_look = std::mem::take(&mut receipt.needs_look);
        if built.program.is_ok() {
            // A sandbox that broke meanwhile looks like a program that fails.
            self.run_probe(probe)?;
            needs_look.append(&mut marks.needs_look);
        } else if source.is_some() {
            let is_usual = receipt.notes.is_empty() && receipt.other_files.is_empty();
            let how = if is_usual {
                ""
            } else {
                " alone and under the name that was asked for"
            };
            needs_look.push(format!("it does not compile{how}"));
        }
        Ok(SubmissionMark {
            name: submission.student.name.clone(),
            id: submission.student.id.clone(),
            standing,
            receipt,
            warnings: built.warnings,
            error: built.program.err(),
            errors: built.errors,
            compiler: source.and(self.compiler.map(String::from)),
            marks: Marks {
                needs_look,
                ..marks
            },
        })
    }
}

fn unmarked(submission: &Submission, error: MachineError) -> SubmissionMark {
    let mut needs_look = vec![format!("not marked, because this machine failed: {error}")];
    needs_look.extend_from_slice(&submission.receipt.needs_look);
    SubmissionMark {
        name: submission.student.name.clone(),
        id: submission.student.id.clone(),
        standing: Standing::Unmarked,
        receipt: Receipt {
            needs_look: Vec::new(),
            ..submission.receipt.clone()
        },
        warnings: Vec::new(),
        error: Some(error.0),
        errors: Vec::new(),
        compiler: None,
        marks: Marks {
            needs_look,
            ..Marks::default()
        },
    }
}

fn machine_failure(cause: String) -> MachineError {
    MachineError(format!(
        "a right program fails on this machine, so check --cc, --wrap and the limits: {cause}"
    ))
}
