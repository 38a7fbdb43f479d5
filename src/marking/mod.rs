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
pub use grade::*;
pub use run::*;
