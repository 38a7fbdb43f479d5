//! The numbers that need no arithmetic: for starts that are not land, and where nothing escapes.

use itertools::iproduct;

use crate::assignments::island::evidence::maps::picture;
use crate::assignments::island::evidence::{Controls, Fit, Probe, WalkEvidence};
use crate::assignments::island::model::Prediction;
use crate::assignments::island::reading::PerTable;
use crate::grid::Position;
use crate::island::{Cell, Quantity};
use crate::marking::{Fault, Finding};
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

/// `are_right` says which tables have the right formula.
pub fn no_escape(walk: &WalkEvidence, controls: &Controls, are_right: PerTable<bool>) -> Finding {
    let (centre, [first, second]) = (controls.maps.centre(), &controls.none_escape);
    // A program that stops in its first walks, or never ends them, has not come to its arithmetic.
    if controls.stops_in_first_walks(first) || first.ran_out_of_draws() {
        return Finding::Untested;
    }
    let alone = seen_twice(Some(first), Some(second), |probe| {
        let yours = match probe.has_a_table() {
            true => first_nonzero(probe, centre, are_right)?,
            false => format!("Yours prints no tables: {}.", probe.ending()),
        };
        let map = picture(&probe.given.map, centre, 1);
        let text = format!(
            "No walk can escape from this cell:{map}\nA right program prints 0.00 in all three tables. {yours}"
        );
        Some(Fault::new(text, DO_NOT_DIVIDE).shown_by(probe.witness()))
    });
    let among_others = walk.fit().map_or(Finding::Pass, |fit| {
        seen_twice(fit.confirmed.first(), fit.repeat.as_ref(), |run| {
            nonzero_dead_end(fit, run, are_right)
        })
    });
    alone.and(among_others)
}

fn nonzero_dead_end(
    fit: &Fit,
    (probe, predicted): &(Probe, Prediction),
    are_right: PerTable<bool>,
) -> Option<Fault> {
    let is_dead_end = |&at: &Position| {
        let tally = fit.as_counted(predicted.tallies[at].clone());
        tally.escaped.count == 0 && tally.walks() > 0
    };
    let mut dead_ends = probe.given.map.size().positions().filter(is_dead_end);
    let (at, yours) = dead_ends.find_map(|at| Some((at, first_nonzero(probe, at, are_right)?)))?;
    let tried = format!("We chose the draws so that no walk from cell {at} escaped.");
    let text = format!("{tried} A right program prints 0.00 for it in all three tables. {yours}");
    Some(Fault::new(text, DO_NOT_DIVIDE).shown_by(probe.witness()))
}

/// A sentence about the first number at `at` that is not zero, unless another rule answers for it.
fn first_nonzero(probe: &Probe, at: Position, are_right: PerTable<bool>) -> Option<String> {
    (0..3).find_map(|table| {
        let printed = probe
            .value(table, at)
            .filter(|printed| printed.value != 0.0)?;
        // A wrong formula, such as one that counts the failed walks, gives a number here too.
        let formula_is_in_doubt = are_right[..=table].contains(&false);
        let number = excerpt(&printed.to_string());
        let title = Quantity::COURSEWORK[table].title();
        (!(printed.value.is_finite() && formula_is_in_doubt))
            .then(|| format!("Yours prints {number} under \"{title}\"."))
    })
}

/// Looks for a wrong number at a start that is not land.
pub fn wrong_constant(
    walk: &WalkEvidence,
    controls: &Controls,
    are_right: PerTable<bool>,
) -> Finding {
    let fault = |probe: &Probe| {
        // What a program prints for a cell whose effect it mistakes is charged under `hazards`.
        let is_known = |&at: &Position| !walk.has_wrong_effect_for(probe.given.map.cells()[at]);
        let cells = probe.given.map.size().positions().filter(is_known);
        iproduct!(cells, 0..3).find_map(|(at, table)| wrong_constant_at(probe, at, table, controls))
    };
    // A sum that is never reset shows in every cell after some land, and is charged to its table's rule.
    let after_land = match walk.fit() {
        Some(fit) if are_right == [true; 3] => {
            seen_twice(fit.confirmed.first(), fit.repeat.as_ref(), |(probe, _)| {
                fault(probe)
            })
        }
        _ => Finding::Pass,
    };
    let landless = &walk.runs_without_land;
    seen_twice(landless.first(), landless.get(1), fault).and(after_land)
}

fn wrong_constant_at(
    probe: &Probe,
    at: Position,
    table: usize,
    controls: &Controls,
) -> Option<Fault> {
    let kind = probe.given.map.cells()[at];
    let printed = probe.value(table, at).filter(|_| kind != Cell::Land)?;
    let (right, like_land) = match (kind, table) {
        (Cell::Bridge, 0) => (100.0, &controls.all_escape),
        _ => (0.0, &controls.none_escape[0]),
    };
    // What the program also prints for land, such as nan or 1.00 for 100.00, is another rule's fault.
    let is_same =
        |other: f64| other == printed.value || (!other.is_finite() && !printed.value.is_finite());
    let on_land = like_land.number(table, controls.maps.centre());
    if printed.value == right || on_land.is_some_and(|land| land != right && is_same(land)) {
        return None;
    }
    let text = format!(
        "Cell {at} of our map is {}. Under \"{}\" a right program prints {right:.2} for it. Yours prints {}.",
        kind.letter(),
        Quantity::COURSEWORK[table].title(),
        excerpt(&printed.to_string())
    );
    let advice = "A start on B has 100.00, 0.00 and 0.00, and a start on W, D or V has 0.00 in all three tables.";
    Some(Fault::new(text, advice).shown_by(probe.witness()))
}
