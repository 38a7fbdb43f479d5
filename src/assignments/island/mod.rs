//! The island coursework: judging an output, naming its mistakes, and marking a program.

mod cases;
pub mod check;
mod diagnosis;
mod judge;
mod mistake;
mod reading;
mod rule;
pub mod suite;

pub use judge::{Expected, Judgement};
pub(super) use reading::reads_as_heading;

use self::suite::Suite;
use super::kind::{C_COMPILER, C_FLAGS, Defaults};
use super::{Definition, Setup};
use crate::island::Coursework;
use crate::marking::{Assignment, Bench, File, MachineError, Marks, Toolchain};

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
}

impl Assignment for Island {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError> {
        let cases = self
            .run_cases(bench)?
            .into_iter()
            .map(|tried| tried.mark)
            .collect();
        Ok(Marks {
            cases,
            ..Marks::default()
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
            coursework,
            setup,
            suite,
            strictness,
            lines_per_comment,
        }
    }

    fn map_file(&self, bytes: &[u8]) -> File {
        File::new(&*self.coursework.map_file, bytes)
    }
}
