//! Runs a class, and knows no assignment: submissions, builds, runs, findings, marks, then a report.

mod assignment;
mod build;
mod compiler_log;
mod finding;
pub mod gradebook;
pub mod intake;
mod marker;
mod marks;
mod patience;
pub mod report;
mod rubric;
mod runner;
mod scratch;
mod utf16;
mod witness;

pub use assignment::{Assessment, Assignment, BuiltSubmission};
pub use build::{Built, Program, Toolchain};
pub use compiler_log::lines_named;
pub use finding::{Blocks, Doubt, Fault, Finding, Findings};
pub use marker::Marker;
pub use marks::{
    CaseMark, Marks, NamedMistake, Standing, SubmissionMark, Verdict, abnormal_end, end_of_stderr,
    points,
};
pub use rubric::{NamedRule, Outcome, Rubric, RuleMark, RuleSpec};
pub use runner::{File, Job, MachineError, Run, Runner};
pub use scratch::ScratchRunner;
pub use witness::Witness;

/// The most that a program's output may be.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;
