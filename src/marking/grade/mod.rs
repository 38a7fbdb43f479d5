//! From findings to marks. Nothing here runs a program.

mod adjustment;
mod examination;
mod finding;
mod marks;
mod report_card;
mod rubric;
mod witness;

pub use adjustment::{Adjustment, GradeChange, Ruling};
pub use examination::{Assessment, Examination, MarkingState};
pub use finding::{Cause, Doubt, Fault, Finding, Findings};
pub use marks::{CaseMark, Marks, NamedMistake, Verdict, abnormal_end, points};
pub use report_card::{Mending, ReportCard};
pub use rubric::{Outcome, Rubric, RuleMark, RuleSpec, hundredths};
pub use witness::{Place, Witness};
