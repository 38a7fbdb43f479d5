//! The one catalogue of formulas: from a start's walks to its three numbers, with any mistakes on the way.

use super::mistake::Mistake::{self, *};
use super::mistake::{Mistakes, subsets};
use super::tally::{Sums, Tally};
use super::truncation::{PercentDivision, Truncation, VarianceDivision};
use crate::assignments::island::reading::{PerTable, Printed};
use crate::island::{Cell, Quantity};

/// The advice where no known mistake gives a table.
pub const DEFINITIONS: PerTable<&str> = [
    "The probability is 100.0 * escapes / walks.",
    "The mean is the total length of the walks that escaped, divided by their number.",
    "For each walk that escaped, square its length's distance from the mean. Add those up, divide by the \
     number of escapes, and take the root.",
];

/// The default makes no mistake.
#[derive(Debug, Clone, Copy, Default)]
pub struct Arithmetic {
    pub mistakes: Mistakes,
    truncation: Truncation,
}

impl Arithmetic {
    /// Every way to make at most `most` of the named mistakes, fewest first.
    pub fn all(most: usize) -> Vec<Self> {
        let sets = subsets(Mistake::IN_ARITHMETIC, most);
        sets.into_iter().flat_map(Self::making).collect()
    }

    /// Every way to make these mistakes. There are several only where a division drops its fraction.
    pub fn making(mistakes: Mistakes) -> impl Iterator<Item = Self> {
        let truncations = match mistakes.contains(IntegerDivision) {
            true => Truncation::all_faulty(),
            false => vec![Truncation::default()],
        };
        truncations.into_iter().map(move |truncation| Self {
            mistakes,
            truncation,
        })
    }

    /// Whether each number could have been printed for a start that is not land.
    pub fn fits_without_walks(self, start: Cell, printed: PerTable<Printed>) -> PerTable<bool> {
        let percent = match start {
            Cell::Bridge if self.makes(BridgeNot100) => 0.0,
            // A program that forgets to multiply by 100 may still print a literal 100 for a bridge.
            Cell::Bridge if self.makes(FractionNotPercentage) && printed[0].value < 50.0 => 1.0,
            Cell::Bridge => 100.0,
            _ => 0.0,
        };
        self.fits([Some(percent), None, None], printed)
    }

    pub fn fits_walks(self, tally: &Tally, printed: PerTable<Printed>) -> PerTable<bool> {
        self.fits(self.numbers(tally), printed)
    }

    /// `None` is a division by zero. A program prints 0 for that, unless it lacks the guard.
    fn fits(self, numbers: PerTable<Option<f64>>, printed: PerTable<Printed>) -> PerTable<bool> {
        std::array::from_fn(|table| {
            let (number, printed) = (numbers[table], printed[table]);
            let unguarded =
                number.is_none() && self.makes(NanWhenNoEscape) && !printed.value.is_finite();
            // The root of a variance that truncation made negative, which a program may have clamped to zero.
            let is_imaginary =
                number.is_some_and(f64::is_nan) && (printed.value.is_nan() || printed.value == 0.0);
            unguarded
                || is_imaginary
                || printed.could_be(number.unwrap_or(0.0), Quantity::COURSEWORK[table])
        })
    }

    /// `None` is a division by zero.
    pub fn numbers(self, tally: &Tally) -> PerTable<Option<f64>> {
        let (escapes, all) = self.sums(tally);
        let percent = self.percent(escapes.count as f64, all.count as f64);
        let measured = match () {
            _ if self.makes(MeanOverAllWalks) => all,
            _ if self.makes(MeanDividedByWalks) => Sums {
                count: all.count,
                ..escapes
            },
            _ => escapes,
        };
        if measured.count == 0 {
            return [Some(percent), None, None];
        }
        let total = if self.makes(FailuresInTheTotal) {
            all.total
        } else {
            measured.total
        };
        let exact_mean = total as f64 / measured.count as f64;
        let mean = |is_truncated| match is_truncated {
            true => exact_mean.floor(),
            false => exact_mean,
        };
        let printed_mean = mean(self.truncation.printed_mean);
        let centre = mean(self.truncation.centre);
        let summed = if self.makes(SdOverAllWalks) {
            all
        } else {
            measured
        };
        let divisor = match () {
            _ if self.makes(SdNotDivided) => 1,
            _ if self.makes(SdDividedByWalks) => all.count,
            _ => measured.count - u64::from(self.makes(SampleSd)),
        };
        let deviation = (divisor > 0).then(|| self.deviation(summed, centre, divisor as f64));
        [Some(percent), Some(printed_mean), deviation]
    }

    /// The deviation by each of the two right formulas, where the program takes `mean` for the mean.
    pub fn deviations_around(mean: f64, tally: &Tally) -> [f64; 2] {
        let (count, squares) = (tally.escaped.count as f64, tally.escaped.squares as f64);
        let variances = [
            tally.escaped.squared_distances_from(mean) / count,
            squares / count - mean * mean,
        ];
        variances.map(|variance| variance.max(0.0).sqrt())
    }

    pub fn percent(self, escapes: f64, walks: f64) -> f64 {
        let scale = if self.makes(FractionNotPercentage) {
            1.0
        } else {
            100.0
        };
        match self.truncation.percent {
            _ if self.makes(CountNotPercentage) => escapes,
            PercentDivision::Right => scale * escapes / walks,
            PercentDivision::AfterScaling => (scale * escapes / walks).floor(),
            PercentDivision::BeforeScaling => scale * (escapes / walks).floor(),
        }
    }

    fn deviation(self, summed: Sums, centre: f64, divisor: f64) -> f64 {
        let (distances, squares) = (summed.squared_distances_from(centre), summed.squares as f64);
        let variance = match self.truncation.variance {
            VarianceDivision::Right => distances / divisor,
            VarianceDivision::OfDistances => (distances / divisor).floor(),
            VarianceDivision::OnePass => squares / divisor - centre * centre,
            VarianceDivision::OfSquares => (squares / divisor).floor() - centre * centre,
        };
        if self.makes(VarianceNotRooted) {
            variance
        } else {
            variance.sqrt()
        }
    }

    /// The sums of the walks that the program takes for escapes, and of all walks.
    fn sums(self, tally: &Tally) -> (Sums, Sums) {
        let [escaped, stranded] = tally.escaped_and_stranded(self.makes(LastStepNotChecked));
        let change =
            i64::from(self.makes(StartCountedAsStep)) - i64::from(self.makes(LengthOffByOne));
        let escapes = escaped.shifted(change);
        (escapes, escapes + tally.died.shifted(change) + stranded)
    }

    fn makes(self, mistake: Mistake) -> bool {
        self.mistakes.contains(mistake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five walks: escapes after 1, 2 and 4 steps, a death after 3, and one that used all its 4 steps.
    #[test]
    fn each_formula_gives_its_hand_calculation() {
        let mut tally = Tally {
            died: Sums::of_one(3),
            stranded: Sums::of_one(4),
            ..Tally::default()
        };
        [1, 2, 4]
            .into_iter()
            .for_each(|length| tally.add_escape(length, 4));
        // The escapes' squared distances from their mean, 7/3, total 14/3.
        for (mistakes, table, expected) in [
            (Mistakes::empty(), 0, 60.0),
            (Mistakes::empty(), 2, (14.0_f64 / 9.0).sqrt()),
            (LastStepNotChecked.into(), 1, 1.5),
            (LengthOffByOne.into(), 1, 4.0 / 3.0),
            (StartCountedAsStep.into(), 2, (14.0_f64 / 9.0).sqrt()),
            (CountNotPercentage.into(), 0, 3.0),
            (MeanOverAllWalks.into(), 1, 2.8),
            (MeanDividedByWalks.into(), 1, 1.4),
            (FailuresInTheTotal.into(), 1, 14.0 / 3.0),
            (SampleSd.into(), 2, (7.0_f64 / 3.0).sqrt()),
            (VarianceNotRooted.into(), 2, 14.0 / 9.0),
            (SdDividedByWalks.into(), 2, (14.0_f64 / 15.0).sqrt()),
            (SdNotDivided.into(), 2, (14.0_f64 / 3.0).sqrt()),
        ] {
            let found =
                Arithmetic::making(mistakes).next().unwrap().numbers(&tally)[table].unwrap();
            assert!((found - expected).abs() < 1e-12, "{mistakes:?}: {found}");
        }
    }
}
