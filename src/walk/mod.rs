//! Walks on a grid until they stop. This module knows no letters and no files.

pub mod exact;
mod lanes;
mod links;
mod plain;
mod replay;
mod rules;
mod sampling;
mod statistics;
mod tally;
mod visits;

pub use plain::Step;
pub use replay::{Replay, Watcher};
pub use rules::{Ending, Exit, Rules, StepLimit};
pub use sampling::Sampling;
pub use statistics::{Summary, wilson_interval};
pub use tally::Tally;
pub use visits::Visits;
