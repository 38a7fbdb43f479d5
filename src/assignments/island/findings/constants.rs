//! The numbers that need no arithmetic: for starts that are not land, and where nothing escapes.

use itertools::iproduct;

use super::output::ending;
use crate::assignments::island::evidence::maps::picture;
use crate::assignments::island::evidence::{Fit, Probe, Trial, WalkEvidence};
use crate::assignments::island::model::Prediction;
use crate::assignments::island::rule::Rule;
use crate::grid::Position;
use crate::island::{Cell, Quantity};
use crate::marking::{Fault, Finding, Findings};
use crate::text::excerpt;

const DO_NOT_DIVIDE: &str = "When the number of escapes is 0, store 0 and do not divide.";

/// The fault in a first run, which is confirmed if a second run has one too.
fn seen_twice<T>(
    first: Option<&T>,
    second: Option<&T>,
    fault: impl Fn(&T) -> Option<Fault>,
) -> Finding {
    first.and_then(&fault).map_or(Finding::Pass, |found| {
        found.if_confirmed(second.and_then(&fault).is_some())
    })
}

/// `findings` already has the rules of the three tables.
pub fn no_escape(walk: &WalkEvidence, probe: &Probe, findings: &Findings) -> Finding {
    let (centre, [first, second]) = (probe.sea.centre(), &probe.none_escape);
    // A program that stops in its first walks, or never ends them, has not come to its arithmetic.
    if probe.stops_in_first_walks(&first.seen) || first.seen.ran_out_of_draws() {
        return Finding::Untested;
    }
    let alone = seen_twice(Some(first), Some(second), |trial| {
        let yours = match trial.seen.has_a_table() {
            true => first_nonzero(trial, centre, findings)?,
            false => format!("Yours prints none: {}.", ending(&trial.seen.run)),
        };
        let map = picture(&trial.map, centre, 1);
        let text = format!(
            "No walk can escape from this cell:{map}\nA right program prints 0.00 in all three tables. {yours}"
        );
        Some(Fault::new(text, DO_NOT_DIVIDE).shown_by(trial.witness()))
    });
    let among_others = walk.fit().map_or(Finding::Pass, |fit| {
        seen_twice(fit.confirmed.first(), fit.repeat.as_ref(), |run| {
            nonzero_dead_end(fit, run, findings)
        })
    });
    alone.and(among_others)
}

fn nonzero_dead_end(
    fit: &Fit,
    (trial, predicted): &(Trial, Prediction),
    findings: &Findings,
) -> Option<Fault> {
    let is_dead_end = |&at: &Position| {
        let tally = fit.as_counted(predicted.tallies[at].clone());
        tally.escaped.count == 0 && tally.walks() > 0
    };
    let mut dead_ends = trial.map.size().positions().filter(is_dead_end);
    let (at, yours) = dead_ends.find_map(|at| Some((at, first_nonzero(trial, at, findings)?)))?;
    let tried = format!("We chose the draws so that no walk from cell {at} escaped.");
    let text = format!("{tried} A right program prints 0.00 for it in all three tables. {yours}");
    Some(Fault::new(text, DO_NOT_DIVIDE).shown_by(trial.witness()))
}

/// A sentence about the first number at `at` that is not zero, unless another rule answers for it.
fn first_nonzero(trial: &Trial, at: Position, findings: &Findings) -> Option<String> {
    (0..3).find_map(|table| {
        let printed = trial
            .seen
            .value(table, at)
            .filter(|printed| printed.value != 0.0)?;
        // A wrong formula, such as one that counts the failed walks, gives a number here too.
        let formula_is_in_doubt = !Rule::OF_TABLE[..=table]
            .iter()
            .all(|&rule| *findings.get(rule) == Finding::Pass);
        let (number, title) = (
            excerpt(&printed.to_string()),
            Quantity::COURSEWORK[table].title(),
        );
        (!(printed.value.is_finite() && formula_is_in_doubt))
            .then(|| format!("Yours prints {number} under \"{title}\"."))
    })
}

/// Looks for a wrong number at a start that is not land. `findings` already has the rules of the three tables.
pub fn wrong_constant(walk: &WalkEvidence, probe: &Probe, findings: &Findings) -> Finding {
    let fault = |trial: &Trial| {
        // What a program prints for a cell whose effect it mistakes is charged under `hazards`.
        let is_known = |&at: &Position| {
            walk.wrong_effects
                .iter()
                .flatten()
                .all(|wrong| wrong.cell != trial.map.cells()[at])
        };
        let cells = trial.map.size().positions().filter(is_known);
        iproduct!(cells, 0..3).find_map(|(at, table)| wrong_constant_at(trial, at, table, probe))
    };
    // A sum that is never reset shows in every cell after some land, and is charged to its table's rule.
    let tables_are_right = Rule::OF_TABLE
        .iter()
        .all(|&rule| *findings.get(rule) == Finding::Pass);
    let after_land = walk
        .fit()
        .filter(|_| tables_are_right)
        .map_or(Finding::Pass, |fit| {
            seen_twice(fit.confirmed.first(), fit.repeat.as_ref(), |(trial, _)| {
                fault(trial)
            })
        });
    seen_twice(walk.idle.first(), walk.idle.get(1), fault).and(after_land)
}

fn wrong_constant_at(trial: &Trial, at: Position, table: usize, probe: &Probe) -> Option<Fault> {
    let kind = trial.map.cells()[at];
    let printed = trial.seen.value(table, at).filter(|_| kind != Cell::Land)?;
    let (right, like_land) = match (kind, table) {
        (Cell::Bridge, 0) => (100.0, &probe.all_escape),
        _ => (0.0, &probe.none_escape[0]),
    };
    // What the program also prints for land, such as nan or 1.00 for 100.00, is another rule's fault.
    let is_same =
        |other: f64| other == printed.value || (!other.is_finite() && !printed.value.is_finite());
    let on_land = like_land.seen.value(table, probe.sea.centre());
    if printed.value == right
        || on_land.is_some_and(|land| land.value != right && is_same(land.value))
    {
        return None;
    }
    let text = format!(
        "Cell {at} of our map is {}. Under \"{}\" a right program prints {right:.2} for it. Yours prints {}.",
        kind.letter(),
        Quantity::COURSEWORK[table].title(),
        excerpt(&printed.to_string())
    );
    let advice = "A start on B has 100.00, 0.00 and 0.00, and a start on W, D or V has 0.00 in all three tables.";
    Some(Fault::new(text, advice).shown_by(trial.witness()))
}
