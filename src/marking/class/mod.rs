//! Marking a class: finding the submissions, running each on a suite, and scoring it.

mod marks;
mod runner;
mod submission;

pub use marks::{Build, CaseMark, SubmissionMark, Verdict};
pub use runner::Marker;
pub use submission::find_submissions;
