//! Which divisions drop their fraction. Programs differ in this, and all go by one name.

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
        let mut forms = Vec::new();
        for percent in [P::Right, P::AfterScaling, P::BeforeScaling] {
            for (printed_mean, centre) in
                [(false, false), (true, false), (true, true), (false, true)]
            {
                let variances = [V::Right, V::OfDistances, V::OnePass, V::OfSquares];
                forms.extend(variances.map(|variance| Self {
                    percent,
                    printed_mean,
                    centre,
                    variance,
                }));
            }
        }
        forms.retain(|&form| {
            form != Self::default() && (form.centre || form.variance != V::OnePass)
        });
        forms
    }
}
