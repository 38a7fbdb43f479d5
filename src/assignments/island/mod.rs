//! The island coursework: judging an output, naming its mistakes, and marking a program.
//!
//! Each of these modules uses only those after it: `assignment`, then `experiments`, `findings`, `score` and
//! `check`, then `evidence`, `suite`, `judge`, `diagnosis`, `rule`, `model`, `reading` and `settings`.

mod assignment;
pub mod check;
mod diagnosis;
mod evidence;
mod experiments;
mod findings;
mod judge;
mod model;
mod reading;
mod rule;
mod score;
mod settings;
pub mod suite;
#[cfg(test)]
mod tests;

pub(super) use assignment::DEFAULTS;
pub use assignment::Island;
pub use judge::Expected;
pub(super) use reading::reads_as_heading;
pub use settings::MarkingSettings;
