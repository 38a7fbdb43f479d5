//! Marks the drunken sailor, by typing designed answers and choosing what `rand()` returns.

mod answers;
mod checks;
mod counts;
mod examine;
mod prompts;
mod reading;
mod rule;
mod session;
mod subject;
#[cfg(test)]
mod tests;
mod walks;
mod wording;

use std::time::Duration;

use self::rule::{Findings, Rule};
use self::subject::{Habits, Subject};
use super::Setup;
use super::kind::{C_COMPILER, C_FLAGS, Defaults};
use super::shim::Shim;
use crate::marking::{Assignment, Bench, Finding, MachineError, Marks, Runner, Toolchain};

pub(super) const DEFAULTS: Defaults = Defaults {
    source_name: "sailor.c",
    compiler: C_COMPILER,
    flags: C_FLAGS,
    time_limit: Duration::from_secs(2),
    rules: Rule::all_with_weights,
};

pub struct Sailor {
    setup: Setup,
    toolchain: Toolchain,
    /// `None` where it does not work. The real build is then judged alone.
    shim: Option<Shim>,
}

impl Sailor {
    pub fn new(setup: Setup) -> Self {
        Self {
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            setup,
            shim: None,
        }
    }
}

impl Assignment for Sailor {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn prepare(&mut self, runner: &dyn Runner) -> Result<(), MachineError> {
        let Setup {
            compiler,
            source_name,
            limits,
            ..
        } = &self.setup;
        self.shim = Shim::prepare(runner, compiler, source_name, *limits, false)?;
        Ok(())
    }

    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError> {
        let real = match &bench.built.program {
            Ok(program) => program,
            Err(why) => {
                let mut findings = Findings::default();
                findings.fill(Finding::blocked(format!(
                    "There is no program to test: {why}"
                )));
                return Ok(findings.into_marks(&self.setup.weights));
            }
        };
        let scripted = match (&self.shim, bench.source) {
            (Some(shim), Some(source)) => shim.build(bench.runner, source)?.program.ok(),
            _ => None,
        };
        let findings = examine::examine(Subject {
            runner: bench.runner,
            real,
            scripted: self.shim.as_ref().zip(scripted.as_ref()),
            limits: self.setup.limits,
            habits: Habits::default(),
        })?;
        Ok(findings.into_marks(&self.setup.weights))
    }
}
