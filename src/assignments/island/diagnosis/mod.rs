//! Naming a program's mistakes by making them ourselves, and seeing which give its numbers.

mod consistency;
mod search;

pub use consistency::{FALSE_ALARM_RATE, inconsistency};
pub use search::{Diagnoser, Diagnosis, Explanation, FEWEST_NONZERO_CELLS};
