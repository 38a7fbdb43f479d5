//! The numbers that need no arithmetic: for starts that are not land, and where nothing escapes.

use itertools::iproduct;

use crate::assignments::island::evidence::maps::picture;
use crate::assignments::island::evidence::{Observation, Probe, Trial, WalkEvidence};
use crate::assignments::island::rule::Rule;
use crate::grid::Position;
use crate::island::{Cell, Quantity};
use crate::marking::{Fault, Finding, Findings, abnormal_end};
use crate::text::excerpt;

const DO_NOT_DIVIDE: &str = "When the number of escapes is 0, store 0 and do not divide.";

/// `findings` already has the rules of the three tables.
pub fn no_escape(walk: &WalkEvidence, probe: &Probe, findings: &Findings) -> Finding {
    let (centre, Trial { map, seen, .. }) = (probe.sea.centre(), &probe.none_escape);
    let alone = format!(
        "No walk can escape from this cell:{}\nA right program prints 0.00 in all three tables.",
        picture(map, centre, 1)
    );
    if !seen.has_a_table() {
        let ending = abnormal_end(&seen.run).filter(|_| walk.is_complete);
        let fault = ending.map(|(_, what)| {
            Fault::new(
                format!("{alone} Yours printed none: {what}."),
                DO_NOT_DIVIDE,
            )
        });
        return Finding::fail_or_untested(fault);
    }
    let among_others = || {
        let mut runs = walk.fit.iter().flat_map(|fit| &fit.confirmed);
        runs.find_map(|(trial, predicted)| {
            let is_dead_end = |&at: &Position| {
let tally = &predicted.tallies[at];
tally.escaped.count == 0 && tally.walks() > 0
};
            trial.map.size().positions().filter(is_dead_end).find_map(|at| {
                let yours = first_nonzero(&trial.seen, at, findings)?;
                Some(format!(
                    "We chose the draws so that no walk from cell {at} escaped. A right program prints 0.00 for it in \
                     all three tables. {yours}"
                ))
            })
        })
    };
    let text = first_nonzero(seen, centre, findings).map(|yours| format!("{alone} {yours}"));
    Finding::unless(
        text.or_else(among_others)
            .map(|text| Fault::new(text, DO_NOT_DIVIDE)),
    )
}

/// A sentence about the first number at `at` that is not zero, unless another rule answers for it.
fn first_nonzero(seen: &Observation, at: Position, findings: &Findings) -> Option<String> {
    (0..3).find_map(|table| {
        let printed = seen
            .value(table, at)
            .filter(|printed| printed.value != 0.0)?;
        // A wrong formula, such as one that counts the failed walks, gives a number here too.
        let formula_is_in_doubt = findings.any_failed(Rule::OF_TABLE[..table].iter().copied())
            || *findings.get(Rule::OF_TABLE[table]) != Finding::Pass;
        let (number, title) = (
            excerpt(&printed.to_string()),
            Quantity::COURSEWORK[table].title(),
        );
        (!(printed.value.is_finite() && formula_is_in_doubt))
            .then(|| format!("Yours prints {number} under \"{title}\"."))
    })
}

/// A wrong number for a start that is not land. `findings` already has the rules of the three tables.
pub fn wrong_constant(walk: &WalkEvidence, probe: &Probe, findings: &Findings) -> Option<Fault> {
    // A sum that is never reset shows in every cell after some land, and is charged to its table's rule.
    let with_land = walk
        .fit
        .iter()
        .filter(|_| !findings.any_failed(Rule::OF_TABLE))
        .flat_map(|fit| &fit.confirmed);
    let mut trials = [&walk.idle]
        .into_iter()
        .chain(with_land.map(|(trial, _)| trial));
    trials.find_map(|trial| {
        iproduct!(trial.map.size().positions(), 0..3)
            .find_map(|(at, table)| wrong_constant_at(trial, at, table, probe))
    })
}

fn wrong_constant_at(trial: &Trial, at: Position, table: usize, probe: &Probe) -> Option<Fault> {
    let kind = trial.map.cells()[at];
    let printed = trial.seen.value(table, at).filter(|_| kind != Cell::Land)?;
    let (right, like_land) = match (kind, table) {
        (Cell::Bridge, 0) => (100.0, &probe.all_escape),
        _ => (0.0, &probe.none_escape),
    };
    // What the program also prints for land, such as nan or 1.00 for 100.00, is another rule's fault.
    let is_same =
        |other: f64| other == printed.value || (!other.is_finite() && !printed.value.is_finite());
    let on_land = like_land.seen.value(table, probe.sea.centre());
    if printed.value == right
        || on_land.is_some_and(|land| land.value != 0.0 && is_same(land.value))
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
    Some(Fault::new(text, advice))
}
