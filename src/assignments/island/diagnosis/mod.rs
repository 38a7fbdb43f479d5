//! Naming a program's mistakes by making them ourselves, and seeing which give its numbers.

mod arithmetic;
mod consistency;
mod search;
mod truncation;
mod walker;

pub use consistency::{FALSE_ALARM_RATE, inconsistency};
pub use search::{Diagnoser, Explanation, FEWEST_NONZERO_CELLS, Findings};
