//! Marks the drunken sailor, by typing designed answers and choosing what `rand()` returns.

mod answers;
mod dialogue;
mod evidence;
mod experiments;
mod findings;
mod plan;
mod reading;
mod rule;
mod session;
mod subject;
#[cfg(test)]
mod tests;

use std::time::Duration;

use enumset::EnumSet;

use self::rule::Rule;
use self::subject::{Subject, Workarounds};
use super::setup::{C_COMPILER, C_FLAGS, Defaults, Setup};
use super::shim::{Build, Shims};
use crate::marking::{
    Assessment, Assignment, BuiltSubmission, Finding, Findings, MachineError, Toolchain,
};

pub(super) const DEFAULTS: Defaults = Defaults {
    source_name: "sailor.c",
    compiler: C_COMPILER,
    flags: C_FLAGS,
    time_limit: Duration::from_secs(2),
    rubric: rule::rubric,
};

pub struct Sailor {
    setup: Setup,
    toolchain: Toolchain,
    shims: Shims,
}

impl Sailor {
    pub fn new(setup: Setup) -> Self {
        Self {
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            setup,
            shims: Shims::default(),
        }
    }
}

impl Assignment for Sailor {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn settings(&self) -> String {
        self.setup.settings()
    }

    fn tool_limits(&self) -> Vec<String> {
        self.shims.tool_limits()
    }

    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError> {
        let BuiltSubmission {
            runner,
            source,
            built,
        } = *submission;
        let real = match &built.program {
            Ok(program) => program,
            Err(why) => {
                let finding = Finding::no_program(why, built, &self.setup.source_name);
                return Ok(Findings::all(EnumSet::<Rule>::all(), &finding).into());
            }
        };
        let builds = self.shims.builds_of(source, runner, &self.setup);
        // Where the shim does not work, the real build is judged alone.
        let scripted = builds.get(Build::Plain)?.ok();
        let subject = Subject {
            runner,
            real,
            scripted,
            setup: &self.setup,
            workarounds: Workarounds::default(),
        };
        let mut evidence = experiments::run(subject.clone())?;
        subject.locate(&builds, &mut evidence)?;
        Ok(findings::judge(&evidence))
    }
}
