//! Marks Chihiro's patrol: the assignment's compile test and its 13 tests of the route.

mod cases;
mod drawing;
mod java;
mod judge;
mod slip;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::cases::{COMPILE_TEST, Case, TESTS, Test};
use super::setup::{Defaults, Setup};
use crate::marking::{
    Assessment, Assignment, BuiltSubmission, Finding, Findings, Job, MachineError, Program, Run,
    Runner, Toolchain,
};

pub(super) const DEFAULTS: Defaults = Defaults {
    source_name: "P4.java",
    compiler: "javac",
    flags: &[],
    time_limit: Duration::from_secs(2),
    rubric: cases::rubric,
};

pub struct Patrol {
    setup: Setup,
    toolchain: Toolchain,
}

impl Assignment for Patrol {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn settings(&self) -> String {
        self.setup.settings()
    }

    fn prepare(&mut self, runner: &dyn Runner) -> Result<(), MachineError> {
        java::ensure_jdk(runner, &self.toolchain)
    }

    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError> {
        let compiles =
            judge::compiles(submission.built, submission.source, &self.setup.source_name);
        let tests = match (&submission.built.program, submission.source) {
            (Ok(program), Some(_)) => self.run_tests(submission.runner, program.clone())?,
            _ => vec![Finding::hidden_by(Some(COMPILE_TEST)); TESTS.len()],
        };
        let findings: Findings = TESTS.iter().map(|test| test.name).zip(tests).collect();
        Ok(findings.with([(COMPILE_TEST, compiles)]).into())
    }
}

impl Patrol {
    pub fn new(setup: Setup) -> Self {
        Self {
            toolchain: java::toolchain(&setup),
            setup,
        }
    }

    fn run_tests(
        &self,
        runner: &dyn Runner,
        mut program: Program,
    ) -> Result<Vec<Finding>, MachineError> {
        let first = Case::new(TESTS[0].starts[0])?;
        let run = self.run(runner, &program, &first)?;
        let line_by_line = Program {
            command: java::line_by_line(&self.setup),
            ..program.clone()
        };
        let source_name = &self.setup.source_name;
        // A second Scanner is the cause if the program gets further when it is given one line at a time.
        // That is charged to the first test alone, and the others are run that way.
        let finding = if judge::runs_out_of_input(&run)
            && judge::makes_a_maze(&self.run(runner, &line_by_line, &first)?)
        {
            program = line_by_line;
            judge::second_scanner(&first, &run, source_name).into()
        } else {
            judge::route(&first, &run, source_name, false)
        };
        let can_lap = finding.share() > 0.0;
        let mut findings = vec![finding];
        for test in &TESTS[1..] {
            findings.push(self.run_test(runner, &program, test, can_lap)?);
        }
        Ok(findings)
    }

    /// The worst finding among the test's starts.
    fn run_test(
        &self,
        runner: &dyn Runner,
        program: &Program,
        test: &Test,
        can_lap: bool,
    ) -> Result<Finding, MachineError> {
        let mut worst = Finding::Pass;
        for &start in test.starts {
            let case = Case::new(start)?;
            let run = self.run(runner, program, &case)?;
            let finding = judge::route(&case, &run, &self.setup.source_name, can_lap);
            if finding.share() < worst.share() {
                worst = finding;
            }
            if worst.share() == 0.0 {
                break;
            }
        }
        Ok(worst)
    }

    fn run(
        &self,
        runner: &dyn Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Run, MachineError> {
        let size = [case.size.rows, case.size.cols].map(|count| count.to_string());
        let run = runner.run(&Job {
            command: program.command.clone().with(size),
            stdin: case.typed().into(),
            keep: &[judge::LOG_FILE],
            progress_file: Some(judge::LOG_FILE),
            ..program.job("try a route", [], self.setup.limits)
        })?;
        judge::rule_out_machine(&run)?;
        Ok(run)
    }
}
