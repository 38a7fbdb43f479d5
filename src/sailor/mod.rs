//! The drunken sailor: a walk through a city's streets to its border.

mod city;
pub mod dialogue;
pub mod report;
mod run;

pub use city::{City, MAX_BLOCKS, SIDES, Trial};
pub use run::{MAX_TRIALS, Statistics};

/// What a C program that never calls `srand` is seeded with.
pub const DEFAULT_SEED: u32 = 1;
