//! `probability`, `mean` and `deviation`, each judged against the walks that the program took.

use super::fit::Fit;
use super::formulas::{DEFINITIONS, FOLLOW_THE_MEAN, Formula, RIGHT, WRONG, Walks};
use super::lab::Observation;
use super::model::{Carry, Effect, Model, Prediction, Tally};
use crate::assignments::island::PerTable;
use crate::assignments::island::reading::Printed;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::grid::Position;
use crate::island::{Cell, Coursework, Quantity};
use crate::text::{counted, excerpt};

const RULES: PerTable<Rule> = [Rule::Probability, Rule::Mean, Rule::Deviation];
/// How far a printed mean may be from the one behind it.
const ROUNDING: f64 = 0.005;

/// A land cell's walks, and what was printed for it.
pub struct Start {
    at: Position,
    tally: Tally,
    asked_for: f64,
    printed: PerTable<Option<Printed>>,
}

/// The starts with an escape. One on step `missed_step` is taken for a failure.
pub fn starts(
    seen: &Observation,
    predicted: &Prediction,
    coursework: &Coursework,
    missed_step: Option<u32>,
) -> Vec<Start> {
    let start = |at| {
        let mut tally: Tally = predicted.tallies[at].clone();
        tally.failures.extend(
            tally
                .escapes
                .extract_if(.., |&mut length| Some(length) == missed_step),
        );
        Start {
            at,
            tally,
            asked_for: coursework.walks.into(),
            printed: [0, 1, 2].map(|table| seen.value(table, at)),
        }
    };
    coursework
        .size
        .positions()
        .map(start)
        .filter(|start| !start.tally.escapes.is_empty())
        .collect()
}

impl Start {
    fn walks(&self) -> Walks<'_> {
        Walks {
            tally: &self.tally,
            asked_for: self.asked_for,
            printed_mean: self.printed[1].map_or(f64::NAN, |mean| mean.value),
        }
    }

    /// A formula that divides by zero here agrees with anything.
    fn agrees(&self, table: usize, formula: Formula) -> bool {
        let walks = self.walks();
        let [one, other] = [-ROUNDING, ROUNDING].map(|error| {
            formula(Walks {
                printed_mean: walks.printed_mean + error,
                ..walks
            })
        });
        let (least, most) = (one.min(other).min(formula(walks)), one.max(other));
        self.printed[table].is_some_and(|printed| {
            (walks.escapes() == 1.0 && !one.is_finite())
                || printed.could_be(
                    printed.value.max(least).min(most),
                    Quantity::COURSEWORK[table],
                ) && one.is_finite()
        })
    }

    pub fn is_right(&self, table: usize) -> bool {
        RIGHT[table]
            .iter()
            .any(|&formula| self.agrees(table, formula))
    }
}

/// Gives the step on which the program misses an escape, if it does.
pub fn judge(fit: &Fit, coursework: &Coursework, sheet: &mut Sheet) -> Option<u32> {
    let with = |missed_step| -> Vec<_> {
        fit.confirmed
            .iter()
            .flat_map(|(trial, predicted)| starts(&trial.seen, predicted, coursework, missed_step))
            .collect()
    };
    let missed_step = Some(fit.model.limit).filter(|&limit| {
        explained_tables(&with(Some(limit)), 1) > explained_tables(&with(None), 1)
    });
    if let Some(limit) = missed_step {
        sheet.fail(Rule::StepLimit, format!("We chose draws that reach a bridge on step {limit}. A right program counts that as an escape. Yours takes the step, but does not count it. Test for a bridge before you test for the step limit."));
    }
    let starts = with(missed_step);
    for table in (0..3).filter(|_| fit.is_sure && !starts.is_empty()) {
        judge_table(table, &starts, &fit.model, sheet);
    }
    missed_step
}

/// A known wrong formula shows which walks were counted as well as the right one does.
pub fn explained_tables(starts: &[Start], fewest_nonzero: usize) -> usize {
    let is_explained = |&table: &usize| {
        starts.iter().all(|start| start.is_right(table)) || advice_for(table, starts).is_some()
    };

    let is_evidence = |&table: &usize| {
        starts
            .iter()
            .filter(|start| start.printed[table].is_some_and(|printed| printed.value > 0.0))
            .count()
            >= fewest_nonzero
    };
    (0..3).filter(is_evidence).filter(is_explained).count()
}

fn advice_for(table: usize, starts: &[Start]) -> Option<&'static str> {
    WRONG[table]
        .iter()
        .find(|&&(formula, _)| starts.iter().all(|start| start.agrees(table, formula)))
        .map(|&(_, advice)| advice)
}

fn judge_table(table: usize, starts: &[Start], model: &Model, sheet: &mut Sheet) {
    let rule = RULES[table];
    if starts
        .iter()
        .any(|start| start.printed[table].is_none_or(|printed| printed.decimals < 2))
    {
        return sheet.block(rule, Rule::Layout);
    }
    let mean_is_wrong = table == 2 && starts.iter().any(|start| !start.is_right(1));
    let follows_the_mean = || {
        FOLLOW_THE_MEAN
            .iter()
            .any(|&formula| starts.iter().all(|start| start.agrees(2, formula)))
    };
    // Where the earlier tables are right, this one has no excuse.
    let example = starts
        .iter()
        .filter(|start| !start.is_right(table))
        .min_by_key(|start| {
            (
                !(0..table).all(|earlier| start.is_right(earlier)),
                start.tally.escapes.len().abs_diff(3),
            )
        });
    let Some(example) = example.filter(|_| !(mean_is_wrong && follows_the_mean())) else {
        return sheet.pass(rule);
    };

    let advice = advice_for(table, starts);
    // Each run's first start is right, and later ones are not.
    let leaks = |table| {
        starts
            .iter()
            .filter(|start| start.at == starts[0].at)
            .all(|start| start.is_right(table))
            && starts.iter().any(|start| !start.is_right(table))
    };
    let hider = match model.carry {
        _ if advice.is_some() => None,
        _ if model.effect(Cell::Bridge) != Effect::Escapes => Some(Rule::Hazards),
        Carry::Steps => Some(Rule::StepLimit),
        Carry::Position => Some(Rule::Walks),
        // Programs differ in whether they count the walk that the budget cuts short.
        Carry::Budget
            if table == 0
                && starts.iter().all(|start| {
                    start.agrees(0, |w| 100.0 * w.escapes() / (w.taken() - 1.0))
                        || start.is_right(0)
                }) =>
        {
            return sheet.pass(rule);
        }
        _ if mean_is_wrong && !example.is_right(1) => {
            sheet.first_failed([Rule::Mean, Rule::Probability, Rule::Layout])
        }
        _ if table == 1 && leaks(0) && leaks(1) => Some(Rule::Probability),
        _ => None,
    };
    if let Some(hider) = hider {
        return sheet.block(rule, hider);
    }
    let leak = if leaks(table) {
        " The first start is right, so check that every sum and count is set to 0 for each start."
    } else {
        ""
    };
    let advice = advice.map_or_else(|| format!("{}{leak}", DEFINITIONS[table]), String::from);
    sheet.fail(rule, format!("{} {advice}", describe(example, table)));
}

fn describe(start: &Start, table: usize) -> String {
    let (walks, escapes) = (start.walks(), &start.tally.escapes);
    let lengths = match escapes.len() {
        _ if table == 0 => String::new(),
        ..=8 => format!(
            ", after {} steps",
            escapes
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        ),
        _ => format!(", after {} steps in all", escapes.iter().sum::<u32>()),
    };
    let printed = start.printed[table]
        .map(|printed| excerpt(&printed.to_string()))
        .unwrap_or_default();
    format!(
        "We chose the draws so that {} of your {} from cell {} escaped{lengths}. For those walks a right program prints {:.2}. Yours prints {printed}.",
        escapes.len(),
        counted(walks.taken() as u64, "walk"),
        start.at,
        RIGHT[table][0](walks)
    )
}
