//! A run's tables, beside the walks that the program is known to have taken.

use super::observation::Trial;
use super::walk::Fit;
use crate::assignments::island::model::{Arithmetic, Mistake, Mistakes, Prediction, Tally};
use crate::assignments::island::reading::{PerTable, Printed};
use crate::assignments::island::rule::Rule;
use crate::grid::Position;
use crate::island::{Coursework, Quantity};

/// How far a printed mean may be from the one behind it.
const ROUNDING: f64 = 0.005;

/// A land cell's walks, of which some escaped, and what was printed for it.
#[derive(Debug, Clone)]
pub struct Start {
    pub at: Position,
    pub tally: Tally,
    /// The assignment's number of walks, which the program may not have taken.
    pub walks_asked_for: u32,
    pub printed: PerTable<Option<Printed>>,
}

/// The starts with an escape. One on step `missed_step` is taken for a failure.
pub fn starts(
    trial: &Trial,
    predicted: &Prediction,
    coursework: &Coursework,
    missed_step: Option<u32>,
) -> Vec<Start> {
    let start = |at| {
        let tally: Tally = predicted.tallies[at].clone();
        Start {
            at,
            tally: missed_step
                .into_iter()
                .fold(tally, Tally::missing_last_step),
            walks_asked_for: coursework.walks,
            printed: [0, 1, 2].map(|table| trial.seen.value(table, at)),
        }
    };
    let all = coursework.size.positions().map(start);
    all.filter(|start| start.tally.escaped.count > 0).collect()
}

impl Fit {
    pub fn missed_step(&self) -> Option<u32> {
        self.misses_last_step.then_some(self.walker.limit)
    }

    /// The starts with an escape, in all of its runs.
    pub fn starts(&self, coursework: &Coursework) -> Vec<Start> {
        let of_run =
            |(trial, predicted): &(_, _)| starts(trial, predicted, coursework, self.missed_step());
        self.confirmed.iter().flat_map(of_run).collect()
    }
}

impl Start {
    fn prints(&self, table: usize, value: f64) -> bool {
        self.printed[table]
            .is_some_and(|printed| printed.could_be(value, Quantity::COURSEWORK[table]))
    }

    /// A formula that divides by zero here agrees with anything.
    fn agrees(&self, table: usize, arithmetic: Arithmetic) -> bool {
        let value = arithmetic.numbers(&self.tally)[table];
        value.map_or(self.printed[table].is_some(), |value| {
            self.prints(table, value)
        })
    }

    pub fn prints_percent_of(&self, walks: u64) -> bool {
        self.prints(
            0,
            Arithmetic::default().percent(self.tally.escaped.count as f64, walks as f64),
        )
    }

    /// A wrong number of walks has a rule of its own, so a percentage may be of either number.
    pub fn is_right(&self, table: usize) -> bool {
        self.agrees(table, Arithmetic::default())
            || (table == 0 && self.prints_percent_of(self.walks_asked_for.into()))
    }

    /// For each of the two right formulas, whether it gives the deviation from the printed mean.
    fn deviation_follows_mean(&self) -> [bool; 2] {
        let [_, Some(mean), Some(printed)] = self.printed else {
            return [false; 2];
        };
        let values = [-ROUNDING, 0.0, ROUNDING]
            .map(|error| Arithmetic::deviations_around(mean.value + error, &self.tally));
        [0, 1].map(|formula| {
            let [least, most] = [f64::min, f64::max]
                .map(|pick| values.iter().map(|each| each[formula]).fold(f64::NAN, pick));
            mean.value.is_finite() && self.prints(2, printed.value.max(least).min(most))
        })
    }
}

pub fn is_right(table: usize, starts: &[Start]) -> bool {
    starts.iter().all(|start| start.is_right(table))
}

fn is_reproduced(table: usize, starts: &[Start], mistake: Mistake) -> bool {
    Arithmetic::making(mistake.into())
        .any(|arithmetic| starts.iter().all(|start| start.agrees(table, arithmetic)))
}

/// The mistake, under the table's own rule, that gives every number of the table.
pub fn mistake_in(table: usize, starts: &[Start]) -> Option<Mistake> {
    let is_its_own = |&mistake: &Mistake| Rule::of_mistake(mistake).contains(Rule::OF_TABLE[table]);
    let mut mistakes = Mistakes::all().iter().filter(is_its_own);
    mistakes.find(|&mistake| is_reproduced(table, starts, mistake))
}

/// The deviations are right, given means that are wrong.
pub fn deviations_follow_means(starts: &[Start]) -> bool {
    let same_walks = [Mistake::MeanOverAllWalks, Mistake::MeanDividedByWalks];
    (0..2).any(|formula| {
        starts
            .iter()
            .all(|start| start.deviation_follows_mean()[formula])
    }) || same_walks
        .into_iter()
        .any(|mistake| is_reproduced(2, starts, mistake))
}

/// A known wrong formula shows which walks were counted as well as the right one does.
/// A table with fewer than `fewest_nonzero` numbers above zero is no evidence.
pub fn explained_tables(starts: &[Start], fewest_nonzero: usize) -> usize {
    let is_evidence = |&table: &usize| {
        let is_nonzero =
            |start: &&Start| start.printed[table].is_some_and(|printed| printed.value > 0.0);
        starts.iter().filter(is_nonzero).count() >= fewest_nonzero
    };
    let is_explained =
        |&table: &usize| is_right(table, starts) || mistake_in(table, starts).is_some();
    (0..3).filter(is_evidence).filter(is_explained).count()
}
