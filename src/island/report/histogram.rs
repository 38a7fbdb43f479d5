//! The escapes by steps, grouped into few enough bars to show.

use std::ops::RangeInclusive;

use super::scale::round_step;
use crate::walk::Visits;

/// The bars of a long list stop once they hold this share of it, since its tail is long and flat.
const SHOWN_SHARE: f64 = 0.99;
/// This many steps are shown even if they have no escapes.
const FEWEST_STEPS: usize = 10;

pub struct Bar {
    pub steps: RangeInclusive<usize>,
    pub percent: f64,
}

pub struct Histogram {
    /// At least one.
    pub bars: Vec<Bar>,
    /// The steps in a full bar.
    pub width: usize,
    /// The most steps that a bar covers.
    pub last_step: usize,
    /// The walks that escape after more steps than that.
    pub percent_later: f64,
}

impl Histogram {
    /// `most_bars` does not count a bar for 0 steps.
    pub fn new(visits: &Visits, most_bars: usize) -> Self {
        let list = &visits.percent_by_steps;
        let longest = list.len() - 1;
        let needed = if longest <= most_bars {
            longest
        } else {
            steps_to_hold(SHOWN_SHARE, list).max(FEWEST_STEPS)
        };
        let width = round_step((needed as f64 / most_bars as f64).max(1.0)).round() as usize;
        let last_step = needed.next_multiple_of(width).min(longest);
        let bar = |first: usize| {
            let steps = first..=last_step.min(first + width - 1);
            let percent = list[steps.clone()].iter().sum();
            Bar { steps, percent }
        };
        // Only a start on a bridge escapes in 0 steps, and then the bars are 1 wide.
        let first = usize::from(list[0] == 0.0 && longest > 0);
        Self {
            bars: (first..=last_step).step_by(width).map(bar).collect(),
            width,
            last_step,
            percent_later: list[last_step + 1..].iter().sum::<f64>() + visits.percent_rest,
        }
    }

    pub fn tallest(&self) -> f64 {
        self.bars.iter().map(|bar| bar.percent).fold(0.0, f64::max)
    }
}

/// The fewest steps within which `share` of the listed escapes happen.
fn steps_to_hold(share: f64, list: &[f64]) -> usize {
    let mut missing = share * list.iter().sum::<f64>();
    let is_enough = |percent: &f64| {
        missing -= percent;
        missing <= 0.0
    };
    list.iter().position(is_enough).unwrap_or(list.len() - 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Size;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn each_escape_is_in_one_bar_or_later(
            list in prop::collection::vec(prop_oneof![Just(0.0), 0.0..1.0], 0..300), most_bars in 10..50_usize,
        ) {
            let percent_by_steps = [&[0.0], &list[..]].concat();
            let visits = Visits { percent_by_steps, percent_rest: 2.0, ..Visits::none(Size::new(1, 1)) };
            let histogram = Histogram::new(&visits, most_bars);
            let shown: f64 = histogram.bars.iter().map(|bar| bar.percent).sum();
            let listed: f64 = list.iter().sum();
            prop_assert!((1..=most_bars).contains(&histogram.bars.len()));
            prop_assert!((shown + histogram.percent_later - listed - 2.0).abs() < 1e-9 && shown >= 0.98 * listed);
        }
    }
}
