//! The sailor's statistics, by sampling or exactly.

use std::iter;

use super::Trial;
use crate::progress::Progress;
use crate::walk::exact::{Chain, ExactError};
use crate::walk::{Ending, Exit, Sampling};

pub const MAX_TRIALS: u64 = 1_000_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Statistics {
    pub trial: Trial,
    /// `None` for the true values.
    pub sampling: Option<Sampling>,
    pub mean_steps: f64,
    pub sd_steps: f64,
    /// The chance of leaving by each side: west, east, north, south.
    pub side_percents: [f64; 4],
    pub draws: u128,
}

impl Trial {
    pub fn sample(self, sampling: Sampling, progress: Progress) -> Statistics {
        let mut tally = Default::default();
        sampling.run(
            &self.rules(),
            iter::once(self.start),
            progress,
            |_, found| tally = found.clone(),
        );
        let steps = tally.summary(&Exit::ALL);
        Statistics {
            trial: self,
            sampling: Some(sampling),
            mean_steps: steps.mean,
            sd_steps: steps.sd,
            side_percents: Exit::ALL.map(|side| tally.percent(Ending::Reached(side))),
            draws: tally.draws(),
        }
    }

    pub fn solve(self, progress: Progress) -> Result<Statistics, ExactError> {
        let rules = self.rules();
        let chain = Chain::new(&rules)?;
        let arrivals = |sides: &[Exit]| {
            chain.arrivals(sides, &|share| {
                progress(share / (1 + Exit::ALL.len()) as f64)
            })
        };
        let anywhere = arrivals(&Exit::ALL);
        Ok(Statistics {
            trial: self,
            sampling: None,
            mean_steps: anywhere.mean[self.start],
            sd_steps: anywhere.sd[self.start],
            side_percents: Exit::ALL.map(|side| arrivals(&[side]).percent[self.start]),
            draws: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::NO_PROGRESS;
    use crate::rng::Generator;
    use crate::sailor::City;

    fn trial(width: usize, height: usize, x: usize, y: usize) -> Trial {
        Trial::new(City { width, height }, x, y).unwrap()
    }

    /// Each step leaves with chance 1/2, so the steps are geometric. For the sides, solving the four
    /// inner corners by hand gives 3/8 for the two near ones and 1/8 for the two far ones.
    #[test]
    fn a_three_by_three_city_matches_a_hand_calculation() {
        let found = trial(3, 3, 1, 1).solve(NO_PROGRESS).unwrap();
        assert!((found.mean_steps - 2.0).abs() < 1e-12);
        assert!((found.sd_steps - 2_f64.sqrt()).abs() < 1e-12);
        for (found, expected) in iter::zip(found.side_percents, [37.5, 12.5, 12.5, 37.5]) {
            assert!((found - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn samples_converge_on_the_exact_answer() {
        let trial = trial(7, 4, 2, 3);
        let exact = trial.solve(NO_PROGRESS).unwrap();
        let sampling = Sampling {
            walks: 200_000,
            seed: 1,
            generator: Generator::ChaCha,
        };
        let sampled = trial.sample(sampling, NO_PROGRESS);
        assert!((sampled.mean_steps - exact.mean_steps).abs() < 0.05);
        assert!((sampled.sd_steps - exact.sd_steps).abs() < 0.08);
        for (sampled, exact) in iter::zip(sampled.side_percents, exact.side_percents) {
            assert!((sampled - exact).abs() < 0.5);
        }
    }
}
