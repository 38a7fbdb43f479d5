//! Which divisions drop their fraction. Programs differ in this, and reports call every form `integer-division`.

use itertools::iproduct;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Truncation {
    pub percent: PercentDivision,
    pub printed_mean: bool,
    /// The mean that the deviation is measured from.
    pub centre: bool,
    pub variance: VarianceDivision,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PercentDivision {
    #[default]
    Right,
    /// `100 * escapes / walks`
    AfterScaling,
    /// `escapes / walks * 100`
    BeforeScaling,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum VarianceDivision {
    #[default]
    Right,
    /// `squared_distances / n`
    OfDistances,
    /// `(double)squares / n - centre * centre`, which is wrong only with a truncated centre.
    OnePass,
    /// `squares / n - centre * centre`
    OfSquares,
}

impl Truncation {
    pub fn all_faulty() -> Vec<Self> {
        use {PercentDivision as P, VarianceDivision as V};
        let percents = [P::Right, P::AfterScaling, P::BeforeScaling];
        let means = [(false, false), (true, false), (true, true), (false, true)];
        let variances = [V::Right, V::OfDistances, V::OnePass, V::OfSquares];
        iproduct!(percents, means, variances)
            .map(|(percent, (printed_mean, centre), variance)| Self {
                percent,
                printed_mean,
                centre,
                variance,
            })
            .filter(|&form| form != Self::default() && (form.centre || form.variance != V::OnePass))
            .collect()
    }
}
