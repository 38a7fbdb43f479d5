//! The true answers. A walk is an absorbing Markov chain, so they can be computed.

mod cholesky;
mod dissection;
mod solve;
mod stencil;

use self::solve::Factors;
use super::{Exit, Rules, StepLimit};
use crate::grid::{Grid, Size};
use crate::progress::Progress;

/// The most cells with no step limit. The factors of 1024x1024 open cells take about 1 GiB.
pub const MAX_UNLIMITED_CELLS: usize = 1 << 20;

/// A smaller chance is too near the end of an `f64` to give a mean, and is reported as none at all.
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
    /// An upper estimate, in bytes, of what the factors for no step limit take. It is fitted to
    /// measurements: their size grows with the logarithm of the grid's shorter side.
    pub fn memory_needed(rules: &Rules) -> usize {
        let size = rules.exits.size();
        let open_cells =
            rules.open_cells().count() * usize::from(size.cells() <= MAX_UNLIMITED_CELLS);
        open_cells * (200 + 105 * size.rows.min(size.cols).ilog2() as usize)
    }

    /// With no step limit, most of the work is done here.
    pub fn new(rules: &'a Rules) -> Result<Self, ExactError> {
        let size = rules.exits.size();
        let method = match rules.limit {
            StepLimit::AtMost(steps) => Method::StepByStep(steps),
            StepLimit::Unlimited if size.cells() > MAX_UNLIMITED_CELLS => {
                return Err(ExactError::TooLarge(size));
            }
            // Only a grid with no exit has an open region that borders none, and so a singular
            // matrix. There, and with no open cell, steps change nothing.
            StepLimit::Unlimited if [0, size.cells()].contains(&rules.open_cells().count()) => {
                Method::StepByStep(0)
            }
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
            Method::StepByStep(steps) => stencil::moments(
                self.rules,
                arrived,
                *steps,
                stencil::Kernel::best(),
                progress,
            ),
            Method::Direct(factors) => {
                let moments = factors.moments(self.rules, arrived);
                progress(1.0);
                moments
            }
        })
    }
}

impl From<Moments> for Arrivals {
    fn from([mut percent, mut mean, mut sd]: Moments) -> Self {
        let mut underflowed = false;
        for ((first, second), third) in percent
            .cells_mut()
            .iter_mut()
            .zip(mean.cells_mut())
            .zip(sd.cells_mut())
        {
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
