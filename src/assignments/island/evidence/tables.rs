//! A run's tables, beside the walks that the program is known to have taken.

use super::observation::Probe;
use super::walk::{Fit, LastStep};
use crate::assignments::island::model::{Arithmetic, Mistake, Mistakes, Prediction, Tally};
use crate::assignments::island::reading::{PerTable, Printed};
use crate::assignments::island::rule::Rule;
use crate::grid::Position;
use crate::island::{Coursework, Quantity};

/// A land cell's walks, of which some escaped, and what was printed for it.
#[derive(Debug, Clone)]
pub struct Start {
    pub at: Position,
    pub tally: Tally,
    /// The assignment's number of walks, which the program may not have taken.
    pub walks_asked_for: u32,
    pub printed: PerTable<Option<Printed>>,
}

impl Fit {
    /// The starts with an escape, in the runs that confirmed the fit.
    pub fn starts(&self, coursework: &Coursework) -> Vec<Start> {
        self.starts_in_runs(&self.confirmed, coursework)
    }

    /// The starts with an escape, in the run that repeats the first one's walks by other routes.
    pub fn repeated_starts(&self, coursework: &Coursework) -> Vec<Start> {
        self.starts_in_runs(self.repeat.as_slice(), coursework)
    }

    fn starts_in_runs(&self, runs: &[(Probe, Prediction)], coursework: &Coursework) -> Vec<Start> {
        runs.iter()
            .flat_map(|(probe, predicted)| self.starts_in(probe, predicted, coursework))
            .collect()
    }

    pub fn starts_in(
        &self,
        probe: &Probe,
        predicted: &Prediction,
        coursework: &Coursework,
    ) -> Vec<Start> {
        let start = |at| Start {
            at,
            tally: self.as_counted(predicted.tallies[at].clone()),
            walks_asked_for: coursework.walks,
            printed: [0, 1, 2].map(|table| probe.value(table, at)),
        };
        coursework
            .size
            .positions()
            .map(start)
            .filter(|start| start.tally.escaped.count > 0)
            .collect()
    }

    /// This table is wrong, and is right once its rows and columns are swapped.
    pub fn is_mirrored(&self, table: usize, coursework: &Coursework) -> bool {
        let mut swapped = self.clone();
        for (probe, _) in &mut swapped.confirmed {
            probe.mirror(table);
        }
        !is_right(table, &self.starts(coursework)) && is_right(table, &swapped.starts(coursework))
    }

    /// A start's walks, as the program counts them.
    pub fn as_counted(&self, tally: Tally) -> Tally {
        match self.last_step {
            LastStep::Right => tally,
            LastStep::Missed => tally.missing_last_step(self.walker.limit),
            LastStep::AlwaysEscapes => tally.with_stranded_as_escaped(),
        }
    }

    /// The repeat had the same walks as the first run, and has the same numbers in this table.
    pub fn repeats_table(&self, table: usize) -> bool {
        let (Some(repeat), Some(first)) = (&self.repeat, self.confirmed.first()) else {
            return false;
        };
        repeat.1.tallies == first.1.tallies && repeat.0.tables[table] == first.0.tables[table]
    }
}

impl Start {
    fn prints(&self, table: usize, value: f64) -> bool {
        // A missing second decimal is charged under `layout`.
        self.printed[table].is_some_and(|printed| {
            printed.could_be(value, Quantity::COURSEWORK[table])
                || (printed.decimals == 1 && (printed.value - value).abs() < 0.0501)
        })
    }

    /// A formula that divides by zero here agrees with anything.
    fn agrees(&self, table: usize, arithmetic: Arithmetic) -> bool {
        match arithmetic.numbers(&self.tally)[table] {
            Some(value) => self.prints(table, value),
            None => self.printed[table].is_some(),
        }
    }

    pub fn prints_percent_of(&self, walks: u64) -> bool {
        let escapes = self.tally.escaped.count as f64;
        self.prints(0, Arithmetic::default().percent(escapes, walks as f64))
    }

    /// A wrong number of walks has a rule of its own, so a percentage may be of either number.
    pub fn is_right(&self, table: usize) -> bool {
        self.agrees(table, Arithmetic::default())
            || (table == 0 && self.prints_percent_of(self.walks_asked_for.into()))
    }

    /// Whether a right formula gives the printed deviation from the printed mean. `formula` is an index
    /// into [`Arithmetic::deviations_around`].
    fn deviation_follows_mean(&self, formula: usize) -> bool {
        let [_, Some(mean), Some(printed)] = self.printed else {
            return false;
        };
        let rounding = if mean.decimals == 1 { 0.05 } else { 0.005 };
        let values = [-rounding, 0.0, rounding]
            .map(|error| Arithmetic::deviations_around(mean.value + error, &self.tally)[formula]);
        let [least, most] =
            [f64::min, f64::max].map(|pick| values.into_iter().fold(f64::NAN, pick));
        mean.value.is_finite() && self.prints(2, printed.value.max(least).min(most))
    }
}

pub fn is_right(table: usize, starts: &[Start]) -> bool {
    starts.iter().all(|start| start.is_right(table))
}

pub fn is_reproduced(table: usize, starts: &[Start], mistake: Mistake) -> bool {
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
    let all_follow = |formula| {
        starts
            .iter()
            .all(|start| start.deviation_follows_mean(formula))
    };
    (0..2).any(all_follow)
        || is_reproduced(2, starts, Mistake::MeanOverAllWalks)
        || is_reproduced(2, starts, Mistake::MeanDividedByWalks)
}

/// A table shows which walks were counted, whether its formula is right or is a known mistake.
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
