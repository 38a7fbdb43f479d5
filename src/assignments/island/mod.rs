//! The island coursework: judging an output, naming its mistakes, and marking a program.

mod calls;
mod cases;
pub mod check;
mod conduct;
mod diagnosis;
mod examination;
mod experiments;
mod grading;
mod judge;
mod mistake;
mod reading;
mod rule;
mod sanitizer;
mod sheet;
mod style;
pub mod suite;
#[cfg(test)]
mod tests;

pub use judge::{Expected, Judgement};
pub(super) use reading::reads_as_heading;

use std::sync::OnceLock;
use std::time::Duration;

use self::suite::{Case, Suite};
use super::kind::{C_COMPILER, C_FLAGS, Defaults};
use super::shim::{Draws, Orders, Shim};
use super::{Definition, Setup};
use crate::island::Coursework;
use crate::marking::{
    Assignment, Bench, File, Finding, MachineError, Marks, Run, Runner, Toolchain,
};
use crate::rng::Generator;

/// Something for each of the coursework's three tables, in their order.
type PerTable<T> = [T; 3];

pub(super) const DEFAULTS: Defaults = Defaults {
    source_name: "coursework.c",
    compiler: C_COMPILER,
    flags: C_FLAGS,
    time_limit: Duration::from_secs(2),
    rules: rule::Rule::all_with_weights,
};

/// How the suite's cases are scored.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strictness {
    pub score_debatable: bool,
    pub exact_layout: bool,
}

pub struct Island {
    coursework: Coursework,
    setup: Setup,
    toolchain: Toolchain,
    suite: Suite,
    strictness: Strictness,
    lines_per_comment: u32,
    unseen: Vec<Case>,
    /// Plain, then sanitized. Each is prepared when a source first needs it.
    shims: [OnceLock<Option<Shim>>; 2],
}

impl Assignment for Island {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError> {
        let tried = self.run_cases(bench)?;
        let sheet = self.grade(bench, &tried)?;
        let finding = |name: &str| {
            name.parse()
                .ok()
                .and_then(|rule| sheet.get(rule))
                .cloned()
                .unwrap_or(Finding::skipped(""))
        };
        Ok(Marks {
            rules: self.setup.weights.score(finding),
            cases: tried.into_iter().map(|tried| tried.mark).collect(),
            needs_look: sheet.needs_look,
        })
    }
}

impl Island {
    pub fn new(definition: Definition, suite: Suite, strictness: Strictness) -> Self {
        let Definition {
            setup,
            coursework,
            lines_per_comment,
            ..
        } = definition;
        Self {
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            unseen: Suite::unseen(&coursework),
            shims: Default::default(),
            coursework,
            setup,
            suite,
            strictness,
            lines_per_comment,
        }
    }

    /// What `source` does with `map` where `rand()` is that of `generator`. The error says why it cannot be run.
    pub fn run_as_on(
        &self,
        runner: &dyn Runner,
        source: &[u8],
        map: Option<&[u8]>,
        generator: Generator,
    ) -> Result<Result<Run, String>, MachineError> {
        let Some(shim) = self.shim(runner, false)? else {
            return Ok(Err("our own rand does not work with this compiler".into()));
        };
        let orders = Orders {
            draws: Draws::Library(generator),
            draw_limit: u32::MAX,
            hand_over: None,
        };
        let program = match shim.build(runner, source)?.program {
            Ok(program) => program,
            Err(why) => return Ok(Err(why)),
        };
        let mut job = shim.job(&program, orders, self.setup.limits);
        job.files.extend(map.map(|map| self.map_file(map)));
        runner.run(&job).map(Ok)
    }

    /// `None` where it does not work with this compiler.
    fn shim(&self, runner: &dyn Runner, is_sanitized: bool) -> Result<Option<&Shim>, MachineError> {
        let slot = &self.shims[usize::from(is_sanitized)];
        if let Some(shim) = slot.get() {
            return Ok(shim.as_ref());
        }
        let Setup {
            compiler,
            source_name,
            limits,
            ..
        } = &self.setup;
        let shim = Shim::prepare(runner, compiler, source_name, *limits, is_sanitized)?;
        Ok(slot.get_or_init(|| shim).as_ref())
    }

    /// The suite's first valid map.
    pub fn example(&self) -> Option<&Case> {
        self.suite
            .cases
            .iter()
            .find(|case| case.expected.map().is_some())
    }

    fn map_file(&self, bytes: &[u8]) -> File {
        File::new(&*self.coursework.map_file, bytes)
    }
}
