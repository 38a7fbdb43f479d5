//! The model of a faulty program: how it walks, how it computes, and what to tell its author.
//!
//! `check` searches it for the mistakes that reproduce an output. `mark` fits it to scripted runs.

mod arithmetic;
mod mistake;
mod simulation;
mod tally;
mod truncation;
mod walker;

pub use arithmetic::{Arithmetic, DEFINITIONS};
pub use mistake::{Mistake, Mistakes, names, subsets};
pub use simulation::{DrawSource, Prediction, Simulation, Situation};
pub use tally::Tally;
pub use walker::{Carry, Effect, Order, Spare, Walker};
