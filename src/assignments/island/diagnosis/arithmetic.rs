//! From a start's walks to its three numbers, with any of the mistakes made on the way.

use super::truncation::{PercentDivision, Truncation, VarianceDivision};
use super::walker::Walks;
use crate::assignments::island::PerTable;
use crate::assignments::island::mistake::Mistake::{self, *};
use crate::assignments::island::mistake::{Mistakes, subsets};
use crate::assignments::island::reading::Printed;
use crate::island::{Cell, Quantity};

#[derive(Debug, Clone, Copy, Default)]
struct Sums {
    count: f64,
    total: f64,
    squares: f64,
}

impl Sums {
    fn add(&mut self, length: usize, times: u32) {
        let (length, times) = (length as f64, f64::from(times));
        self.count += times;
        self.total += times * length;
        self.squares += times * length * length;
    }

    fn squared_distances_from(self, centre: f64) -> f64 {
        (self.squares - 2.0 * centre * self.total + self.count * centre * centre).max(0.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Arithmetic {
    pub mistakes: Mistakes,
    truncation: Truncation,
}

impl Arithmetic {
    /// Every way to make at most `most` of these mistakes, fewest first.
    pub fn all(most: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for mistakes in subsets(Mistake::IN_ARITHMETIC, most) {
            if mistakes.contains(IntegerDivision) {
                all.extend(Truncation::all_faulty().into_iter().map(|truncation| Self {
                    mistakes,
                    truncation,
                }));
            } else {
                all.push(Self {
                    mistakes,
                    truncation: Truncation::default(),
                });
            }
        }
        all
    }

    /// Whether each number could have been printed for a start that is not land.
    pub fn fits_without_walks(self, start: Cell, printed: PerTable<Printed>) -> PerTable<bool> {
        let percent = match start {
            Cell::Bridge if self.mistakes.contains(BridgeNot100) => 0.0,
            // Its 100 may be written into the program, and so escape the missing factor.
            Cell::Bridge
                if self.mistakes.contains(FractionNotPercentage) && printed[0].value < 50.0 =>
            {
                1.0
            }
            Cell::Bridge => 100.0,
            _ => 0.0,
        };
        self.fits([Some(percent), None, None], printed)
    }

    pub fn fits_walks(self, walks: &Walks, printed: PerTable<Printed>) -> PerTable<bool> {
        self.fits(self.numbers(walks), printed)
    }

    /// `None` is a division by zero, which a program guards against or does not.
    fn fits(self, numbers: PerTable<Option<f64>>, printed: PerTable<Printed>) -> PerTable<bool> {
        std::array::from_fn(|table| {
            let unguarded = numbers[table].is_none()
                && self.mistakes.contains(NanWhenNoEscape)
                && !printed[table].value.is_finite();
            // The root of a variance that truncation made negative, which a program may have clamped to zero.
            let is_imaginary = numbers[table].is_some_and(f64::is_nan)
                && (printed[table].value.is_nan() || printed[table].value == 0.0);
            unguarded
                || is_imaginary
                || printed[table]
                    .could_be(numbers[table].unwrap_or(0.0), Quantity::COURSEWORK[table])
        })
    }

    fn numbers(self, walks: &Walks) -> PerTable<Option<f64>> {
        let (escapes, all) = self.sums(walks);
        let scale = if self.mistakes.contains(FractionNotPercentage) {
            1.0
        } else {
            100.0
        };
        let percent = match self.truncation.percent {
            PercentDivision::Right => scale * escapes.count / all.count,
            PercentDivision::AfterScaling => (scale * escapes.count / all.count).floor(),
            PercentDivision::BeforeScaling => scale * (escapes.count / all.count).floor(),
        };
        let measured = if self.mistakes.contains(MeanOverAllWalks) {
            all
        } else {
            escapes
        };
        if measured.count == 0.0 {
            return [Some(percent), None, None];
        }

        let exact_mean = measured.total / measured.count;
        let floored_if = |truncated: bool| {
            if truncated {
                exact_mean.floor()
            } else {
                exact_mean
            }
        };
        let (mean, centre) = (
            floored_if(self.truncation.printed_mean),
            floored_if(self.truncation.centre),
        );
        let summed = if self.mistakes.contains(SdOverAllWalks) {
            all
        } else {
            measured
        };
        let divisor = measured.count - f64::from(self.mistakes.contains(SampleSd));
        let variance = match self.truncation.variance {
            VarianceDivision::Right => summed.squared_distances_from(centre) / divisor,
            VarianceDivision::OfDistances => {
                (summed.squared_distances_from(centre) / divisor).floor()
            }
            VarianceDivision::OnePass => summed.squares / divisor - centre * centre,
            VarianceDivision::OfSquares => (summed.squares / divisor).floor() - centre * centre,
        };
        [
            Some(percent),
            Some(mean),
            (divisor > 0.0).then(|| variance.sqrt()),
        ]
    }

    /// Of the walks that the program takes for escapes, and of all walks.
    fn sums(self, walks: &Walks) -> (Sums, Sums) {
        let (mut escapes, mut all) = (Sums::default(), Sums::default());
        for (length, &escaped) in walks.escaped.iter().enumerate() {
            let on_leaving_land =
                length.saturating_sub(self.mistakes.contains(LengthOffByOne).into());
            let is_missed =
                length + 1 == walks.escaped.len() && self.mistakes.contains(LastStepNotChecked);
            let missed = if is_missed { escaped } else { 0 };
            escapes.add(on_leaving_land, escaped - missed);
            all.add(on_leaving_land, escaped - missed + walks.died[length]);
            all.add(length, walks.stranded[length] + missed);
        }
        (escapes, all)
    }
}
