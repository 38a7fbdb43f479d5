//! Ways to turn one start's walks into a number: the right one, and those that students write.

use super::model::Tally;

/// One start's walks, and what the program printed as their mean.
#[derive(Clone, Copy)]
pub struct Walks<'a> {
    pub tally: &'a Tally,
    /// The assignment's number, which the program may not have taken.
    pub asked_for: f64,
    pub printed_mean: f64,
}

pub type Formula = fn(Walks) -> f64;

impl Walks<'_> {
    pub fn escapes(self) -> f64 {
        self.tally.escapes.len() as f64
    }

    pub fn taken(self) -> f64 {
        self.escapes() + self.tally.failures.len() as f64
    }

    fn total(self) -> f64 {
        squares_and_sum(&self.tally.escapes, 0.0).1
    }

    fn mean(self) -> f64 {
        self.total() / self.escapes()
    }

    fn mean_of_all(self) -> f64 {
        (self.total() + squares_and_sum(&self.tally.failures, 0.0).1) / self.taken()
    }

    /// Of the escapes' distances from `centre`.
    fn squares(self, centre: f64) -> f64 {
        squares_and_sum(&self.tally.escapes, centre).0
    }

    fn squares_of_all(self, centre: f64) -> f64 {
        self.squares(centre) + squares_and_sum(&self.tally.failures, centre).0
    }
}

fn squares_and_sum(lengths: &[u32], centre: f64) -> (f64, f64) {
    lengths
        .iter()
        .map(|&length| f64::from(length) - centre)
        .fold((0.0, 0.0), |(squares, sum), distance| {
            (squares + distance * distance, sum + distance)
        })
}

/// For each table. The first is the right one. The others differ only when the number of walks is wrong.
pub const RIGHT: [&[Formula]; 3] = [
    &[
        |w| 100.0 * w.escapes() / w.taken(),
        |w| 100.0 * w.escapes() / w.asked_for,
    ],
    &[|w| w.mean()],
    &[|w| (w.squares(w.mean()) / w.escapes()).sqrt()],
];

/// Deviations that are right, given a mean that is wrong.
pub const FOLLOW_THE_MEAN: &[Formula] = &[
    |w| (w.squares(w.printed_mean) / w.escapes()).sqrt(),
    |w| {
        (w.squares(0.0) / w.escapes() - w.printed_mean.powi(2))
            .max(0.0)
            .sqrt()
    },
    |w| (w.squares_of_all(w.mean_of_all()) / w.taken()).sqrt(),
    |w| (w.squares(0.0) / w.taken() - (w.total() / w.taken()).powi(2)).sqrt(),
];

const WHOLE_NUMBERS: &str =
    "An int divided by an int loses its fraction: make one of them a double first.";
const ESCAPES_ONLY: &str =
    "Use only the walks that escaped, both in the sum and in the count that you divide by.";

/// For each table, with advice that is given when the formula reproduces every start.
pub const WRONG: [&[(Formula, &str)]; 3] = [
    &[
        (
            |w| w.escapes() / w.taken(),
            "That is a fraction: multiply it by 100.",
        ),
        (|w| (100.0 * w.escapes() / w.taken()).floor(), WHOLE_NUMBERS),
        (|w| 100.0 * (w.escapes() / w.taken()).floor(), WHOLE_NUMBERS),
        (
            |w| w.escapes(),
            "That is the number of escapes: divide it by the number of walks, and multiply by 100.",
        ),
    ],
    &[
        (|w| w.mean().floor(), WHOLE_NUMBERS),
        (
            |w| w.mean() - 1.0,
            "Each length is 1 too small: count the step onto the bridge.",
        ),
        (
            |w| w.mean() + 1.0,
            "Each length is 1 too large: the start is not a step.",
        ),
        (|w| w.total() / w.taken(), ESCAPES_ONLY),
        (|w| w.mean_of_all(), ESCAPES_ONLY),
        (|w| w.mean_of_all() * w.taken() / w.escapes(), ESCAPES_ONLY),
    ],
    &[
        (
            |w| w.squares(w.mean()) / w.escapes(),
            "That is the variance: take its square root.",
        ),
        (
            |w| (w.squares(w.mean()) / (w.escapes() - 1.0)).sqrt(),
            "You divide by N - 1: divide by N, the number of escapes.",
        ),
        (|w| (w.squares(w.mean()) / w.taken()).sqrt(), ESCAPES_ONLY),
        (
            |w| (w.squares_of_all(w.mean()) / w.escapes()).sqrt(),
            ESCAPES_ONLY,
        ),
        (
            |w| w.squares(w.mean()).sqrt(),
            "Divide the sum of squares by the number of escapes before you take the root.",
        ),
        (
            |w| (w.squares(w.mean()) / w.escapes()).floor().sqrt(),
            WHOLE_NUMBERS,
        ),
    ],
];

/// For each table, when no formula above is the program's.
pub const DEFINITIONS: [&str; 3] = [
    "The probability is 100.0 * escapes / walks.",
    "The mean is the total length of the walks that escaped, divided by their number.",
    "For each walk that escaped, square its length's distance from the mean. Add those up, divide by the number of escapes, and take the root.",
];
