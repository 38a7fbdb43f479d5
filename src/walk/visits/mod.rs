//! Where the walks from one start go.

use crate::grid::{Grid, Size};

#[derive(Debug, Clone, PartialEq)]
pub struct Visits {
    /// The mean number of times that a walk is in each cell, counting its start and its last cell.
    pub mean: Grid<f64>,
    /// The walks that end in each cell.
    pub end_percent: Grid<f64>,
    /// The walks that reach the goal after each number of steps, from 0. It may end before the limit.
    pub percent_by_steps: Vec<f64>,
    /// The walks that reach the goal after more steps than are listed.
    pub percent_rest: f64,
}

impl Visits {
    /// With no step limit, longer walks are not listed by their steps. This bounds memory and output.
    pub const MOST_LISTED_STEPS: usize = 1_000_000;

    /// Zero everywhere.
    pub fn none(size: Size) -> Self {
        Self {
            mean: Grid::filled(size, 0.0),
            end_percent: Grid::filled(size, 0.0),
            percent_by_steps: vec![0.0],
            percent_rest: 0.0,
        }
    }
}

#[cfg(test)]
mod tests;
