//! Builds each submission and has the assignment mark it, and keeps this machine's failures out of
//! the marks.

use std::sync::OnceLock;

use super::intake::{HandedIn, Student, for_compiler};
use super::{
    Assignment, Built, BuiltSubmission, Examination, HangLimiter, MachineError, MarkingState,
    Program, Rubric, RunLog, Runner, StudentLog, abnormal_end, end_of_stderr, refused_by_gcc,
};
use crate::process::{CommandLine, Limits, interrupt};
use crate::progress::Progress;

/// Builds and tests one program, and logs the jobs in a student's log.
pub type Examine<'a> = &'a dyn Fn(HandedIn, &StudentLog) -> Result<Examination, MachineError>;

pub struct Examiner<'a> {
    pub assignment: &'a dyn Assignment,
    pub rubric: &'a Rubric,
    pub runner: &'a dyn Runner,
    pub log: &'a RunLog,
    /// The limits that the assignment runs programs under.
    pub limits: Limits,
    /// A class that has only executables needs no compiler.
    pub has_sources: bool,
    /// The compiler's version and command.
    pub compiler: Option<&'a str>,
    /// `runner` puts this wrapper, which may have limits of its own, in front of each command.
    pub wrapper: Option<&'a CommandLine>,
}

impl Examiner<'_> {
    /// Begins this student's part of the log.
    pub fn open_log(&self, student: &Student) -> StudentLog<'_> {
        self.log.open_for(student, self.runner)
    }

    /// Does `job` for each item, in parallel, and gives the finished items in order. An item whose job
    /// fails is unmarked. The machine is tested before the first build. If that test fails, the whole run fails.
    pub fn examine_all<'i, T: Sync, R: Send + Default>(
        &self,
        items: &'i [T],
        progress: Progress,
        job: impl Fn(&T, Examine) -> Result<(Examination, R), MachineError> + Sync,
    ) -> Result<Vec<(&'i T, Examination, R)>, MachineError> {
        let tested = OnceLock::new();
        let examine = |work, log: &StudentLog| {
            let known_good = tested.get_or_init(|| self.test_machine());
            self.examine(work, log, known_good.as_ref().map_err(Clone::clone)?)
        };
        let attempt = |item| job(item, &examine);
        let mut tried =
            interrupt::map_until_requested(items, progress, |item| (item, attempt(item)));
        if let Some(Err(error)) = tested.get().filter(|_| !interrupt::requested()) {
            return Err(error.clone());
        }

        // A job that failed beside other jobs may succeed alone.
        for (item, outcome) in tried.iter_mut().filter(|(_, outcome)| outcome.is_err()) {
            if self.test_machine().is_err() {
                break;
            }
            let again = attempt(item);
            if !interrupt::requested() {
                *outcome = again;
            }
        }
        let or_unmarked = |(item, outcome): (_, Result<_, MachineError>)| match outcome {
            Ok((examination, rest)) => (item, examination, rest),
            Err(error) => (item, error.into(), R::default()),
        };
        Ok(tried.into_iter().map(or_unmarked).collect())
    }

    /// Whether this machine can now test rules that it could not test for `earlier`.
    pub fn can_improve_on(&self, earlier: &Examination) -> bool {
        earlier.lacked_tools
            && self.assignment.try_tools(self.runner).is_ok()
            && self.assignment.shortcomings().is_none()
    }

    /// Builds and runs a right program, whose failure must be the machine's, and gives that program.
    fn test_machine(&self) -> Result<Program, MachineError> {
        let known_good = if self.has_sources {
            let toolchain = self.assignment.toolchain();
            let built = toolchain.compile(self.runner, toolchain.known_good.as_bytes())?;
            built.program.map_err(machine_failure)?
        } else {
            let (shell, flag) = match cfg!(windows) {
                true => ("cmd", "/c"),
                false => ("/bin/sh", "-c"),
            };
            Program {
                command: CommandLine::new(shell).with([flag, "echo ready"]),
                files: Vec::new(),
            }
        };

        self.run_known_good(&known_good, self.runner)?;
        Ok(known_good)
    }

    fn run_known_good(
        &self,
        known_good: &Program,
        runner: &dyn Runner,
    ) -> Result<(), MachineError> {
        let purpose = "test this machine with a right program, not the student's";
        let mut job = known_good.job(purpose, [], self.limits);
        job.is_known_good = true;
        let run = runner.run(&job)?;
        let cause = match (run.status(), abnormal_end(&run)) {
            (Some(0), _) if self.has_sources || !run.stdout.is_empty() => return Ok(()),
            (_, Some((_, what))) => what,
            (Some(status), _) if status != 0 => {
                let stderr = end_of_stderr(&run.stderr);
                format!("it ended with status {status}{stderr}")
            }
            _ => "it printed nothing".into(),
        };
        Err(machine_failure(cause))
    }

    fn examine(
        &self,
        handed_in: HandedIn,
        runner: &dyn Runner,
        known_good: &Program,
    ) -> Result<Examination, MachineError> {
        let toolchain = self.assignment.toolchain();
        let (standing, source, built): (_, _, Built) = match handed_in {
            HandedIn::Source(source) => {
                let source = for_compiler(&source);
                let built = toolchain.compile(runner, &source)?;
                (MarkingState::Marked, Some(source), built)
            }
            HandedIn::Executable { name, bytes } => {
                let program = Program::executable(&name, &bytes);
                (MarkingState::Marked, None, Ok(program).into())
            }
            HandedIn::Missing(why) => (MarkingState::NoProgram, None, Err(why).into()),
        };
        let hang_limiter = HangLimiter::new(runner, toolchain.shortest_limit);
        if self.wrapper.is_some() && built.program.is_ok() {
            // This run shows how long the wrapper takes, so that no later run is given less.
            self.run_known_good(known_good, &hang_limiter)?;
        }
        let mut assessment = self.assignment.assess(&BuiltSubmission {
            runner: &hang_limiter,
            source: source.as_deref(),
            built: &built,
        })?;
        assessment
            .findings
            .quote(source.as_deref().unwrap_or_default());
        assessment.remarks.extend(refused_by_gcc(&built.warnings));
        if built.program.is_ok() {
            // A sandbox that broke meanwhile looks like a program that fails.
            self.run_known_good(known_good, runner)?;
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
