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

pub use plain::Step;
pub use replay::{Replay, Watcher};
pub use rules::{Ending, Exit, Rules, StepLimit};
pub use sampling::Sampling;
pub use statistics::{Summary, wilson_interval};
pub use tally::Tally;

/// Told of each share of a job as it is finished. The shares add up to about 1.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// For a job that nobody watches.
pub const UNWATCHED: Progress<'static> = &|_| {};
