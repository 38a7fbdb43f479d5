//! Whole-number totals of many walks. They are exact, so the order of adding does not matter.

use super::{Ending, Exit, Summary};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub walks: u64,
    pub steps: u128,
    pub squared_steps: u128,
}

impl Sums {
    #[inline]
    fn add(&mut self, other: Self) {
        self.walks += other.walks;
        self.steps += other.steps;
        self.squared_steps += other.squared_steps;
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    by_ending: [Sums; Exit::ALL.len() + 1],
}

#[inline]
fn slot(ending: Ending) -> usize {
    match ending {
        Ending::Reached(exit) => exit as usize,
        Ending::OutOfSteps => Exit::ALL.len(),
    }
}

impl Tally {
    /// Adds `walks` walks that ended alike.
    #[inline]
    pub(super) fn record(&mut self, ending: Ending, steps: u64, walks: u64) {
        let total = u128::from(steps) * u128::from(walks);
        self.add(
            ending,
            Sums {
                walks,
                steps: total,
                squared_steps: total * u128::from(steps),
            },
        );
    }

    #[inline]
    pub(super) fn add(&mut self, ending: Ending, sums: Sums) {
        self.by_ending[slot(ending)].add(sums);
    }

    /// Takes out walks that are in this tally.
    pub(super) fn remove(&mut self, other: &Self) {
        for (ours, theirs) in self.by_ending.iter_mut().zip(&other.by_ending) {
            ours.walks -= theirs.walks;
            ours.steps -= theirs.steps;
            ours.squared_steps -= theirs.squared_steps;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (ours, &theirs) in self.by_ending.iter_mut().zip(&other.by_ending) {
            ours.add(theirs);
        }
    }

    pub fn walks(&self) -> u64 {
        self.by_ending.iter().map(|sums| sums.walks).sum()
    }

    pub fn count(&self, ending: Ending) -> u64 {
        self.by_ending[slot(ending)].walks
    }

    pub fn percent(&self, ending: Ending) -> f64 {
        100.0 * self.count(ending) as f64 / self.walks() as f64
    }

    /// Each step takes one draw.
    pub fn draws(&self) -> u128 {
        self.by_ending.iter().map(|sums| sums.steps).sum()
    }

    /// Summarizes the walks that ended at one of `exits`. All zeros if none did.
    pub fn summary(&self, exits: &[Exit]) -> Summary {
        let mut sums = Sums::default();
        for &exit in exits {
            sums.add(self.by_ending[exit as usize]);
        }
        if sums.walks == 0 {
            return Summary::default();
        }
        let walks = sums.walks as f64;
        let spread = u128::from(sums.walks) * sums.squared_steps - sums.steps * sums.steps;
        Summary {
            percent: 100.0 * walks / self.walks() as f64,
            mean: sums.steps as f64 / walks,
            sd: (spread as f64).sqrt() / walks,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deviation_is_the_populations() {
        let mut tally = Tally::default();
        for steps in [2, 4, 4, 4, 5, 5, 7, 9] {
            tally.record(Ending::Reached(Exit::First), steps, 1);
        }
        tally.record(Ending::OutOfSteps, 10, 2);
        let Summary { percent, mean, sd } = tally.summary(&[Exit::First]);
        assert_eq!((percent, mean, sd), (80.0, 5.0, 2.0));
        assert_eq!(tally.summary(&[Exit::Second]), Summary::default());
        assert_eq!(tally.draws(), 60);
    }

    #[test]
    fn the_largest_run_does_not_overflow() {
        let mut tally = Tally::default();
        tally.record(Ending::Reached(Exit::First), 1_000_000, 5_000_000_000);
        tally.record(Ending::Reached(Exit::First), 999_998, 5_000_000_000);
        let Summary { percent, mean, sd } = tally.summary(&[Exit::First]);
        assert_eq!((percent, mean, sd), (100.0, 999_999.0, 1.0));
    }
}
