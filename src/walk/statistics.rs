//! What is reported about a sample of walks.

/// The share of walks that end in some way, and the mean and population deviation of their steps.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Summary {
    pub percent: f64,
    pub mean: f64,
    pub sd: f64,
}

/// The 95% Wilson score interval for a proportion, in percent.
pub fn wilson_interval(successes: u64, trials: u64) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let (hits, n) = (successes as f64, trials as f64);
    let centre = hits + Z * Z / 2.0;
    let half_width = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt();
    let percent = |bound: f64| 100.0 * bound / (n + Z * Z);
    let (low, high) = (percent(centre - half_width), percent(centre + half_width));
    // With no successes or no failures, that bound is exactly 0 or 100, and must not be rounded.
    (
        if successes == 0 { 0.0 } else { low },
        if successes == trials { 100.0 } else { high },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From SciPy's `binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn intervals_match_scipy() {
        for (successes, trials, low, high) in [
            (374, 1000, 34.4546098, 40.4418245),
            (0, 20, 0.0000000, 16.1125158),
            (7, 7, 64.5669565, 100.0000000),
        ] {
            let found = wilson_interval(successes, trials);
            assert!(
                (found.0 - low).abs() < 1e-6 && (found.1 - high).abs() < 1e-6,
                "{found:?}"
            );
        }
    }
}
