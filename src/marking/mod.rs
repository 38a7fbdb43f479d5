//! Runs a class, and knows no assignment: submissions, builds, runs, findings, marks, then a report.

mod adjustment;
mod assignment;
mod build;
mod compiler_log;
mod finding;
pub mod gradebook;
pub mod intake;
mod marker;
mod marks;
mod patience;
pub mod record;
pub mod report;
mod rubric;
mod runner;
mod scratch;
mod sheet;
mod submission_mark;
mod utf16;
mod witness;

pub use adjustment::Adjustment;
pub use assignment::{Assessment, Assignment, BuiltSubmission};
pub use build::{Built, Program, Toolchain};
pub use compiler_log::{line_named, lines_named};
pub use finding::{Blocks, Doubt, Fault, Finding, Findings};
pub use marker::{Examination, Marker};
pub use marks::{CaseMark, Marks, NamedMistake, Verdict, abnormal_end, end_of_stderr, points};
pub use rubric::{NamedRule, Outcome, Rubric, RuleMark, RuleSpec};
pub use runner::{File, Job, MachineError, Run, Runner};
pub use scratch::ScratchRunner;
pub use submission_mark::{Standing, SubmissionMark};
pub use witness::Witness;

/// The most that a program's output may be.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;
