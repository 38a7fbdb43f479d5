//! Could a right program with other random numbers have printed this?
//!
//! Three sums are tested against the exact distribution of a walk: the escapes, their lengths, and
//! their squared distances from the true mean. Each is tested for every land cell and for the whole
//! map, with Chernoff's bound on its tail. That holds for any number of escapes, where a normal
//! approximation would not, so the stated rate is a true upper bound.

use std::iter::zip;

use crate::assignments::island::reading::{PerTable, Printed};
use crate::island::{Cell, Coursework, Map, Method, Quantity, RunSettings};
use crate::progress::NO_PROGRESS;
use crate::walk::StepLimit;

/// The most often that a right program with good random numbers fails the test.
pub const FALSE_ALARM_RATE: f64 = 0.001;

const SUMS: PerTable<&str> = [
    "number of escapes",
    "length of the escapes",
    "spread of the escapes' lengths",
];

/// Why these tables are unlikely to come from a right program. `None` if they pass every test.
pub fn inconsistency(
    map: &Map,
    coursework: &Coursework,
    printed: PerTable<&[Printed]>,
) -> Option<String> {
    let chances = chances_by_length(map, coursework.steps)?;
    let walks = f64::from(coursework.walks);
    let mut sums: PerTable<Vec<Sum>> = Default::default();
    let mut cells = Vec::new();
    for (cell, &kind) in map.cells().cells().iter().enumerate() {
        let (at, numbers) = (map.size().position(cell), printed.map(|table| table[cell]));
        if !is_possible(kind, coursework, numbers) {
            return Some(format!("no {walks} walks give the numbers of cell {at}"));
        }
        if kind == Cell::Land {
            for (list, sum) in zip(&mut sums, cell_sums(&chances[cell], walks, numbers)) {
                list.push(sum);
            }
            cells.push(at);
        }
    }

    // Half the rate goes to the cells and half to the whole map, shared among sums and both tails.
    let whole_map_level = FALSE_ALARM_RATE / 2.0 / (2 * SUMS.len()) as f64;
    let cell_level = whole_map_level / cells.len() as f64;
    for (name, sums) in zip(SUMS, &sums) {
        if let Some(index) = sums.chunks(1).position(|sum| is_too_far(sum, cell_level)) {
            return Some(format!(
                "the {name} from cell {} is too far from the exact answer",
                cells[index]
            ));
        }
        if is_too_far(sums, whole_map_level) {
            return Some(format!(
                "over the whole map, the {name} is too far from the exact answer"
            ));
        }
    }
    None
}

/// For each cell, the chance of escaping in exactly 1, 2, ... steps.
fn chances_by_length(map: &Map, most_steps: u32) -> Option<Vec<Vec<f64>>> {
    let within = |steps: u32| {
        let settings = RunSettings {
            limit: StepLimit::AtMost(steps),
            method: Method::Exact,
            details: false,
        };
        let mut results = settings.run(map, NO_PROGRESS).ok()?;
        Some(results.tables.swap_remove(0).values)
    };
    let percents = (0..=most_steps).map(within).collect::<Option<Vec<_>>>()?;
    let of_cell = |cell: usize| {
        percents
            .windows(2)
            .map(|pair| (pair[1].cells()[cell] - pair[0].cells()[cell]) / 100.0)
            .collect()
    };
    Some((0..map.size().cells()).map(of_cell).collect())
}

fn escapes(percent: Printed, walks: f64) -> f64 {
    (percent.value * walks / 100.0).round()
}

fn is_possible(
    kind: Cell,
    coursework: &Coursework,
    [percent, mean, sd]: PerTable<Printed>,
) -> bool {
    let (walks, steps) = (f64::from(coursework.walks), f64::from(coursework.steps));
    let count = match kind {
        Cell::Land => escapes(percent, walks).clamp(0.0, walks),
        Cell::Bridge => walks,
        _ => 0.0,
    };
    let lengths_fit = if kind == Cell::Land && count > 0.0 {
        // The lengths are whole numbers, and so is their sum.
        let nearest = (mean.value * count).round().clamp(count, count * steps) / count;
        mean.could_be(nearest, Quantity::Mean) && (0.0..steps).contains(&sd.value)
    } else {
        mean.could_be(0.0, Quantity::Mean) && sd.could_be(0.0, Quantity::Deviation)
    };
    lengths_fit && percent.could_be(100.0 * count / walks, Quantity::Escape)
}

/// A sum of independent terms of one known distribution, and what the output says that it was.
struct Sum {
    terms: f64,
    /// Each value of a term, less their mean, with its chance.
    outcomes: Vec<(f64, f64)>,
    /// How far the sum lay above its expectation.
    excess: f64,
    /// How much of that the output's rounding could account for.
    slack: f64,
}

impl Sum {
    fn new(
        terms: f64,
        outcomes: impl Iterator<Item = (f64, f64)> + Clone,
        observed: f64,
        slack: f64,
    ) -> Self {
        let outcomes = outcomes.filter(|&(_, chance)| chance > 0.0);
        let mean: f64 = outcomes.clone().map(|(value, chance)| value * chance).sum();
        Self {
            terms,
            outcomes: outcomes
                .map(|(value, chance)| (value - mean, chance))
                .collect(),
            excess: observed - terms * mean,
            slack,
        }
    }

    /// The logarithm of the mean of exp(tilt × excess).
    fn cumulant(&self, tilt: f64) -> f64 {
        if self.terms == 0.0 {
            return 0.0;
        }
        let weighted = |&(value, chance): &(f64, f64)| chance * (tilt * value).exp();
        self.terms * self.outcomes.iter().map(weighted).sum::<f64>().ln()
    }
}

fn cell_sums(chances: &[f64], walks: f64, [percent, mean, sd]: PerTable<Printed>) -> PerTable<Sum> {
    let (count, chance) = (escapes(percent, walks), chances.iter().sum::<f64>());
    let lengths = (1..)
        .zip(chances)
        .map(|(length, share)| (f64::from(length), share / chance.max(f64::MIN_POSITIVE)));
    let true_mean: f64 = lengths
        .clone()
        .map(|(length, chance)| length * chance)
        .sum();
    let squares = lengths
        .clone()
        .map(|(length, chance)| ((length - true_mean).powi(2), chance));

    let offset = (mean.value - true_mean).abs();
    let (mean_slack, sd_slack) = (mean.slack(Quantity::Mean), sd.slack(Quantity::Deviation));
    let spread = |sd: f64, offset: f64| count * (sd * sd + offset * offset);
    let observed_spread = spread(sd.value, offset);
    let spread_slack = spread(sd.value + sd_slack, offset + mean_slack) - observed_spread;
    let escaped_or_not = [(0.0, 1.0 - chance), (1.0, chance)];
    [
        Sum::new(walks, escaped_or_not.into_iter(), count, 1e-6),
        Sum::new(count, lengths, count * mean.value, count * mean_slack),
        Sum::new(count, squares, observed_spread, spread_slack),
    ]
}

/// Whether the total of `sums` lies in a tail whose chance is under `level`.
fn is_too_far(sums: &[Sum], level: f64) -> bool {
    let excess: f64 = sums.iter().map(|sum| sum.excess).sum();
    let distance = excess.abs() - sums.iter().map(|sum| sum.slack).sum::<f64>();
    // The bound holds for every tilt, so a coarse search for the best is safe.
    let mut tilts = std::iter::successors(Some(1e-4_f64), |tilt| Some(tilt * 1.15))
        .take_while(|&tilt| tilt < 20.0);
    let cumulant = |tilt| sums.iter().map(|sum| sum.cumulant(tilt)).sum::<f64>();
    distance > 0.0
        && tilts.any(|tilt| cumulant(tilt.copysign(excess)) - tilt * distance < level.ln())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignments::island::suite;
    use crate::island::sample;
    use crate::rng::Generator;
    use crate::walk::Sampling;

    fn rejected(map: &Map, steps: u32, seed: u32) -> bool {
        let sampling = Sampling {
            walks: 1000,
            seed,
            generator: Generator::ChaCha,
        };
        let results = sample(map, StepLimit::AtMost(steps), sampling, false, NO_PROGRESS);
        let printed = |&value: &f64| Printed {
            value: (value * 100.0).round() / 100.0,
            decimals: 2,
        };
        let tables = [0, 1, 2].map(|table| results.tables[table].values.map(printed));
        let tables = tables.each_ref().map(|table| table.cells());
        inconsistency(map, &Coursework::DEFAULT, tables).is_some()
    }

    #[test]
    fn other_seeds_pass_and_other_rules_fail() {
        for (name, map) in suite::valid_maps(Coursework::DEFAULT.size, 1) {
            let false_alarms = (0..40).filter(|&seed| rejected(&map, 10, seed));
            assert_eq!(false_alarms.count(), 0, "{name}");
            assert!(rejected(&map, 5, 1), "{name}");
        }
    }
}
