//! A scale that is fitted to the values that it shows.

const MOST_INTERVALS: f64 = 6.0;
/// The scale is logarithmic if most values are under this share of the largest.
const SMALL_SHARE: f64 = 0.05;
/// A logarithmic scale goes down to about this share of the largest value. On a longer one, a
/// negligible chance would look much like a certainty.
const LOWEST_SHARE: f64 = 1e-12;
/// Values that differ by less than this share of the largest differ only by rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    low: f64,
    high: f64,
    /// The gap between ticks. On a logarithmic scale it counts powers of ten.
    step: f64,
    pub is_logarithmic: bool,
    /// Some value lies below the low end.
    pub is_cut_off: bool,
}

impl Scale {
    /// Whether most of the values above zero are tiny beside the largest.
    pub fn suits_logarithms(values: impl Iterator<Item = f64> + Clone) -> bool {
        let largest = values.clone().fold(0.0, f64::max);
        let positive = values.filter(|&value| value > 0.0);
        let small = positive
            .clone()
            .filter(|&value| value < SMALL_SHARE * largest);
        2 * small.count() > positive.count()
    }

    /// No value is negative. A logarithmic scale starts at about `floor`, if values go lower.
    pub fn fit(values: impl Iterator<Item = f64> + Clone, floor: f64, logarithmic: bool) -> Self {
        let largest = values.clone().fold(0.0, f64::max);
        let smallest = values.clone().fold(largest, f64::min);
        if !logarithmic {
            return Self::linear(smallest, largest);
        }
        let largest = if largest > 0.0 { largest } else { 1.0 };
        let positive = values.filter(|&value| value > 0.0);
        let least_positive = positive.fold(SMALL_SHARE * largest, f64::min);
        // Zero gets the low end's colour, so the values above zero stay clear of that end.
        let lowest = least_positive / if smallest == 0.0 { 2.0 } else { 1.0 };
        let floor = floor.clamp(LOWEST_SHARE * largest, SMALL_SHARE * largest);
        let low_power = lowest.max(floor).log10().floor();
        let low = power_of_ten(low_power);
        let top_unit = power_of_ten(largest.log10().floor());
        Self {
            low,
            high: whole_steps_above(largest, top_unit) * top_unit,
            step: round_step((largest.log10() - low_power) / MOST_INTERVALS).max(1.0),
            is_logarithmic: true,
            is_cut_off: smallest < low,
        }
    }

    /// From a round number at or below `smallest` to one at or above `largest`.
    pub fn linear(smallest: f64, largest: f64) -> Self {
        let is_flat = largest - smallest <= ROUNDING * largest;
        let smallest = if is_flat { 0.0 } else { smallest };
        let largest = if largest > 0.0 { largest } else { 1.0 };
        let step = round_step((largest - smallest) / MOST_INTERVALS);
        Self {
            low: (smallest / step + ROUNDING).floor() * step,
            high: whole_steps_above(largest, step) * step,
            step,
            is_logarithmic: false,
            is_cut_off: false,
        }
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high end.
    pub fn share(self, value: f64) -> f64 {
        let logarithmic = self.is_logarithmic;
        let along = |value: f64| if logarithmic { value.log10() } else { value };
        let share = (along(value) - along(self.low)) / (along(self.high) - along(self.low));
        share.clamp(0.0, 1.0)
    }

    /// The values to label, from the low end to the high end.
    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let tick = move |count: u8| match f64::from(count) * self.step {
            powers if self.is_logarithmic => self.low * power_of_ten(powers),
            distance => self.low + distance,
        };
        // The label of a later tick would run into that of the high end.
        let has_room = move |&value: &f64| self.share(value) < 0.9;
        (0..16).map(tick).take_while(has_room).chain([self.high])
    }
}

fn power_of_ten(power: f64) -> f64 {
    10_f64.powf(power)
}

fn whole_steps_above(value: f64, step: f64) -> f64 {
    (value / step - ROUNDING).ceil()
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let unit = power_of_ten(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * unit);
    steps.find(|&step| step >= least).unwrap_or(10.0 * unit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::island::report::wording::tick_label;

    fn labels(values: &[f64], floor: f64) -> String {
        let values = values.iter().copied();
        let ticks = Scale::fit(values.clone(), floor, Scale::suits_logarithms(values)).ticks();
        ticks.map(tick_label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn both_ends_fit_the_values() {
        assert_eq!(labels(&[0.3, 1.1, 2.7], 0.0), "0 0.5 1 1.5 2 2.5 3");
        assert_eq!(labels(&[96.2, 99.9], 0.0), "96 97 98 99 100");
        assert_eq!(labels(&[0.0, 0.0], 0.0), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(labels(&[100.0, 100.0 - 1e-12], 0.0), "0 20 40 60 80 100");
    }

    #[test]
    fn mostly_tiny_values_get_a_logarithmic_scale() {
        let values = [3e-9, 2e-5, 0.04, 12.5];
        assert_eq!(labels(&values, 0.0), "1e-9 1e-7 1e-5 0.001 0.1 20");
        assert_eq!(labels(&values, 2e-3), "0.001 0.01 0.1 1 20");
        assert_eq!(labels(&[0.0, 1e-90, 1e-50, 40.0], 0.0), "1e-11 1e-6 0.1 40");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn any_values_have_a_place_and_rising_ticks(
            values in prop::collection::vec(
                prop_oneof![Just(0.0), 0.0..100.0, (-300.0..9.0).prop_map(power_of_ten)],
                0..6,
            ),
            logarithmic: bool,
        ) {
            let scale = Scale::fit(values.iter().copied(), 0.0, logarithmic);
            let shares: Vec<_> = scale.ticks().map(|tick| scale.share(tick)).collect();
            prop_assert!(shares.is_sorted_by(|a, b| a < b) && (2..=9).contains(&shares.len()));
            prop_assert!(values.iter().all(|&value| (0.0..=1.0).contains(&scale.share(value))));
        }
    }
}
