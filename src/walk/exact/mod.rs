//! The true answers. A walk is an absorbing Markov chain, so they can be computed.

mod cholesky;
mod dissection;
mod forward;
mod long_walks;
mod part;
mod pass;
mod solve;
mod stencil;
mod visits;

use itertools::izip;

use self::solve::Factors;
pub use self::visits::{visits, visits_memory};
use super::{Exit, Rules, StepLimit};
use crate::grid::{Grid, Size};
use crate::progress::Progress;

/// The most cells with no step limit. The factors of 1024x1024 open cells take about 1 GiB.
pub const MAX_UNLIMITED_CELLS: usize = 1 << 20;

/// A smaller chance is too close to underflow to give a mean, so it is reported as zero.
pub const SMALLEST_CHANCE: f64 = 1e-280;

#[derive(Debug, thiserror::Error)]
pub enum ExactError {
    #[error(
        "exact answers with no step limit take at most {MAX_UNLIMITED_CELLS} cells (1024x1024), and this is {0}; \
         give --steps a number"
    )]
    TooLarge(Size),
    #[error("the walk's equations have no solution")]
    Singular,
}

/// Refuses a grid that is too large to solve with no step limit.
pub fn check_size(rules: &Rules) -> Result<(), ExactError> {
    let size = rules.exits.size();
    if rules.limit == StepLimit::Unlimited && size.cells() > MAX_UNLIMITED_CELLS {
        return Err(ExactError::TooLarge(size));
    }
    Ok(())
}

/// For each start, the walks that end at the chosen exits: their share, and the mean and deviation
/// of their steps. A start on such an exit has 100, 0 and 0; one with no way there has zeros.
pub struct Arrivals {
    pub percent: Grid<f64>,
    pub mean: Grid<f64>,
    pub sd: Grid<f64>,
    /// Some start's chance was above zero but under [`SMALLEST_CHANCE`].
    pub underflowed: bool,
}

/// For each start, the sums over arriving paths of chance, chance × steps and chance × steps².
type Moments = [Grid<f64>; 3];

pub struct Chain<'a> {
    rules: &'a Rules,
    method: Method,
}

enum Method {
    StepByStep(u32),
    Direct(Box<Factors>),
}

impl<'a> Chain<'a> {
    /// An upper estimate, in bytes, of what a chain and one call of [`Self::arrivals`] allocate.
    pub fn memory_needed(rules: &Rules) -> usize {
        let size = rules.exits.size();
        let stepping = 40 * size.cells() + pass::memory_needed(size);
        if rules.limit == StepLimit::Unlimited && has_exits_and_open_cells(rules) {
            stepping.max(Factors::memory_needed(rules))
        } else {
            stepping
        }
    }

    /// With no step limit, most of the work is done here.
    pub fn new(rules: &'a Rules) -> Result<Self, ExactError> {
        check_size(rules)?;
        let method = match rules.limit {
            StepLimit::AtMost(steps) => Method::StepByStep(steps),
            // A grid with no exit is the only one whose matrix is singular. On it, as on a grid
            // with no open cell, steps change nothing.
            StepLimit::Unlimited if !has_exits_and_open_cells(rules) => Method::StepByStep(0),
            StepLimit::Unlimited => Method::Direct(Box::new(Factors::new(rules)?)),
        };
        Ok(Self { rules, method })
    }

    pub fn arrivals(&self, exits: &[Exit], progress: Progress) -> Arrivals {
        let arrived = self
            .rules
            .exits
            .map(|exit| f64::from(exit.is_some_and(|exit| exits.contains(&exit))));
        Arrivals::from(match &self.method {
            Method::StepByStep(steps) => {
                stencil::moments(self.rules, arrived, *steps, pass::Kernel::best(), progress)
            }
            Method::Direct(factors) => {
                let moments = factors.moments(self.rules, arrived);
                progress(1.0);
                moments
            }
        })
    }
}

fn has_exits_and_open_cells(rules: &Rules) -> bool {
    let exits = rules.exits.cells();
    exits.contains(&None) && exits.iter().any(Option::is_some)
}

impl From<Moments> for Arrivals {
    fn from([mut percent, mut mean, mut sd]: Moments) -> Self {
        let mut underflowed = false;
        for (first, second, third) in izip!(percent.cells_mut(), mean.cells_mut(), sd.cells_mut()) {
            let chance = *first;
            (*first, *second, *third) = if chance < SMALLEST_CHANCE {
                underflowed |= chance > 0.0;
                (0.0, 0.0, 0.0)
            } else {
                let (mean, mean_square) = (*second / chance, *third / chance);
                let variance = mean_square - mean * mean;
                // Where every path has one length, all that the subtraction leaves is rounding.
                let sd = if variance > 1e-14 * mean_square {
                    variance.sqrt()
                } else {
                    0.0
                };
                (100.0 * chance.min(1.0), mean, sd)
            };
        }
        Self {
            percent,
            mean,
            sd,
            underflowed,
        }
    }
}

#[cfg(test)]
mod tests;
