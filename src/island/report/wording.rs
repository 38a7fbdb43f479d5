//! Phrases and numbers that read the same in the text and in the plot.

use crate::island::visits::Walks;
use crate::island::{Map, Method};
use crate::text::counted;
use crate::walk::StepLimit;

/// Such as `9x9 island, at most 10 steps, exact values`.
pub fn run_caption(map: &Map, limit: StepLimit, method: Method) -> String {
    let limit = match limit {
        StepLimit::AtMost(steps) => format!("at most {}", counted(steps, "step")),
        StepLimit::Unlimited => "no step limit".into(),
    };
    let method = match method {
        Method::Exact => "exact values".into(),
        Method::Sampled(sampling) => format!(
            "{} a cell ({}, seed {})",
            counted(sampling.walks, "walk"),
            sampling.generator,
            sampling.seed
        ),
    };
    format!("{} island, {limit}, {method}", map.size())
}

pub fn visits_caption(walks: Walks) -> String {
    let run = run_caption(walks.map, walks.limit, walks.method);
    format!("Walks from {}: {run}", walks.start)
}

/// Two decimals, or for a smaller value its first digit, as in `0.004` and `3e-7`.
pub fn short_number(value: f64) -> String {
    if value == 0.0 || value >= 0.0095 {
        format!("{value:.2}")
    } else if value >= 0.000_95 {
        format!("{value:.3}")
    } else {
        format!("{value:.0e}")
    }
}

/// A round number on an axis, without the rounding errors of computing it.
pub fn tick_label(value: f64) -> String {
    let value = format!("{value:.11e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-3..1e7).contains(&value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
