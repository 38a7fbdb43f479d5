//! The island coursework: judging an output, naming its mistakes, and marking a program.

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

pub use judge::{Expected, Judgement};
pub(super) use reading::reads_as_heading;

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
    time_limit: std::time::Duration::from_secs(2),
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
    /// `None` where it does not work with this compiler.
    shim: Option<Shim>,
    sanitized_shim: Option<Shim>,
}

impl Assignment for Island {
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
        let prepare =
            |is_sanitized| Shim::prepare(runner, compiler, source_name, *limits, is_sanitized);
        let (shim, sanitized_shim) = rayon::join(|| prepare(false), || prepare(true));
        (self.shim, self.sanitized_shim) = (shim?, sanitized_shim?);
        Ok(())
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
            shim: None,
            sanitized_shim: None,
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
        let Some(shim) = &self.shim else {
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

    fn map_file(&self, bytes: &[u8]) -> File {
        File::new(&*self.coursework.map_file, bytes)
    }
}
