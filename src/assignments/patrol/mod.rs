//! Marks Chihiro's patrol: the assignment's compile test and its 13 tests of the route.

mod cases;
mod drawing;
mod java;
mod judge;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::iter;
use std::time::Duration;

use self::cases::{COMPILE_TEST, Case, TESTS, Test};
use super::Setup;
use super::kind::Defaults;
use crate::marking::{
    Assignment, Bench, Finding, Job, MachineError, Marks, Program, Runner, Toolchain,
};
use crate::process::End;
use crate::text::{capitalized, decode, lines};

pub(super) const DEFAULTS: Defaults = Defaults {
    source_name: "P4.java",
    compiler: "javac",
    flags: &[],
    time_limit: Duration::from_secs(2),
    rules: || {
        let tests = iter::once(&COMPILE_TEST).chain(&TESTS);
        tests
            .map(|test| (test.name, test.points, test.meaning))
            .collect()
    },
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

    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError> {
        let mut findings = HashMap::new();
        match (&bench.built.program, bench.source) {
            (Ok(program), Some(_)) => {
                findings.insert(COMPILE_TEST.name, Finding::PASS);
                let mut has_hung = false;
                for test in &TESTS {
                    findings.insert(
                        test.name,
                        self.run_test(bench.runner, program, test, &mut has_hung)?,
                    );
                }
            }
            (program, _) => {
                let why = program
                    .as_ref()
                    .err()
                    .map_or("It is not source code".into(), |why| capitalized(why));
                let source = decode(bench.source.unwrap_or_default());
                let advice = if lines(&source).any(|line| line.trim_start().starts_with("package "))
                {
                    " Take out the package line: Maze is in the default package."
                } else {
                    ""
                };
                let feedback = format!(
                    "{why}. Hand in a {} that compiles.{advice}",
                    self.setup.source_name
                );
                findings.insert(COMPILE_TEST.name, Finding::fail(feedback));
            }
        }
        let not_run = || {
            Finding::blocked(format!(
                "Mend {} first: there is no program to run.",
                COMPILE_TEST.name
            ))
        };
        Ok(Marks {
            rules: self
                .setup
                .weights
                .score(|name| findings.remove(name).unwrap_or_else(not_run)),
            ..Marks::default()
        })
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
        let mut worst = Finding::PASS;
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
            let finding = judge::judge(&case, &run);
            if finding.share < worst.share {
                worst = finding;
            }
            if worst.share == 0.0 {
                break;
            }
        }
        Ok(worst)
    }
}
