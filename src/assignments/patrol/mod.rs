//! Marks Chihiro's patrol: the assignment's compile test and its 13 tests of the route.

mod cases;
mod drawing;
mod java;
mod judge;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::cases::{COMPILE_TEST, Case, TESTS, Test};
use super::setup::{Defaults, Setup};
use crate::marking::{
    Assessment, Assignment, BuiltSubmission, Finding, Findings, Job, MachineError, Program, Runner,
    Toolchain,
};
use crate::process::End;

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

    fn prepare(&mut self, runner: &dyn Runner) -> Result<(), MachineError> {
        java::ensure_jdk(runner, &self.setup, self.toolchain.build_limits)
    }

    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError> {
        let mut findings = Findings::default();
        findings.set(
            COMPILE_TEST,
            judge::compiles(submission.built, submission.source, &self.setup.source_name),
        );
        if let (Ok(program), Some(_)) = (&submission.built.program, submission.source) {
            let mut has_hung = false;
            for test in &TESTS {
                findings.set(
                    test.spec.rule,
                    self.run_test(submission.runner, program, test, &mut has_hung)?,
                );
            }
        }
        Ok(findings.into())
    }
}

impl Patrol {
    pub fn new(setup: Setup) -> Self {
        Self {
            toolchain: java::toolchain(&setup),
            setup,
        }
    }

    /// The worst finding among the test's starts.
    fn run_test(
        &self,
        runner: &dyn Runner,
        program: &Program,
        test: &Test,
        has_hung: &mut bool,
    ) -> Result<Finding, MachineError> {
        let mut worst = Finding::Pass;
        for &start in test.starts {
            let case = Case::new(start)?;
            let size = [case.size.rows, case.size.cols].map(|count| count.to_string());
            let run = runner.run(&Job {
                command: program.command.clone().with(size),
                stdin: format!("{}\n{}\n", case.start.row, case.start.col).into(),
                keep: &[judge::LOG_FILE],
                confirms_time_out: !*has_hung,
                ..program.job([], self.setup.limits)
            })?;
            judge::rule_out_machine(&run)?;
            *has_hung |= run.end == End::TimedOut;
            let finding = judge::route(&case, &run);
            if finding.share() < worst.share() {
                worst = finding;
            }
            if worst.share() == 0.0 {
                break;
            }
        }
        Ok(worst)
    }
}
