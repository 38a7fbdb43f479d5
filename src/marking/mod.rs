//! Marks a class, and knows no assignment.
//!
//! `intake` finds the submissions, `run` builds and runs them, an [`Assignment`] turns the runs into
//! findings, and `grade` turns those into marks. `record`, `gradebook` and `report` store and publish them.

mod assignment;
mod examiner;
mod grade;
pub mod gradebook;
pub mod intake;
pub mod record;
pub mod report;
mod run;

pub use assignment::{Assignment, BuiltSubmission};
pub use examiner::Examiner;
pub use grade::{
    Adjustment, Assessment, CaseMark, Cause, Doubt, Examination, Fault, Finding, Findings,
    GradeChange, MarkingState, Marks, Mending, NamedMistake, Outcome, Place, ReportCard, Rubric,
    RuleMark, RuleSpec, Ruling, Verdict, Witness, abnormal_end, points,
};
pub use run::{
    Built, Confinement, File, HangLimiter, Job, MAX_OUTPUT_BYTES, MachineError, Program, Readable,
    Run, RunLog, Runner, ScratchRunner, StudentLog, Toolchain, WITHOUT_SANDBOX, end_of_stderr,
    line_named, lines_named, refused_by_gcc,
};
