//! Runs a class, and knows no assignment: submissions, builds, runs, marks, then a report.

mod assignment;
mod build;
pub mod gradebook;
pub mod intake;
mod marker;
mod marks;
pub mod report;
mod rules;
mod runner;
mod scratch;
mod utf16;

pub use assignment::{Assignment, Bench};
pub use build::{Built, Program, Toolchain};
pub use marker::Marker;
pub use marks::{
    CaseMark, Marks, NamedMistake, Standing, SubmissionMark, Verdict, last_words, mishap, points,
};
pub use rules::{Finding, Outcome, RuleMark, Weights};
pub use runner::{File, Job, MachineError, Run, Runner};
pub use scratch::ScratchRunner;

/// The most that a program's output may be.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;
