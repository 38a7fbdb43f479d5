//! The numbers that need no arithmetic: for starts that are not land, and where nothing escapes.

use super::lab::Observation;
use super::maps::picture;
use super::probe::Probe;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::grid::Position;
use crate::island::{Cell, Map, Quantity};
use crate::marking::{Finding, mishap};
use crate::text::excerpt;

/// The first number at `at` that is not zero, with its table's title.
fn first_nonzero(
    seen: &Observation,
    at: Position,
    tables: impl IntoIterator<Item = usize>,
) -> Option<(&'static str, String)> {
    tables.into_iter().find_map(|table| {
        let printed = seen
            .value(table, at)
            .filter(|printed| printed.value != 0.0)?;
        Some((
            Quantity::COURSEWORK[table].title(),
            excerpt(&printed.to_string()),
        ))
    })
}

/// `dead_ends` are other starts from which nothing escaped.
pub fn judge_no_escape<'a>(
    probe: &'a Probe,
    dead_ends: impl IntoIterator<Item = (&'a Observation, Position)>,
    sheet: &mut Sheet,
) {
    let (sea, centre) = (probe.sea, probe.sea.centre());
    let tried = format!(
        "No walk can escape from this cell:{}\nA right program prints 0.00 in all three tables.",
        picture(&sea.ring(sea.hazard), centre, 1)
    );
    let advice = "When the number of escapes is 0, store 0 and do not divide.";
    if !probe.none_escape.has_a_table() {
        if let Some((_, what)) = mishap(&probe.none_escape.run).filter(|_| !probe.lab.gave_up()) {
            sheet.fail(
                Rule::NoEscape,
                format!("{tried} Yours printed none: {what}. {advice}"),
            );
        }
        return;
    }
    // A wrong formula, such as one that counts the failed walks, gives a number here too. It is charged once.
    let undecided = sheet.undecided();
    let is_excused = |seen: &Observation, at, table: usize| {
        let rules = &[Rule::Probability, Rule::Mean, Rule::Deviation][..=table];
        seen.value(table, at)
            .is_some_and(|printed| printed.value.is_finite())
            && (sheet.first_failed(rules.iter().copied()).is_some()
                || undecided.contains(rules[table]))
    };
    let fault = |seen: &Observation, at| {
        first_nonzero(
            seen,
            at,
            (0..3).filter(|&table| !is_excused(seen, at, table)),
        )
    };
    let alone = fault(&probe.none_escape, centre).map(|(title, printed)| {
        format!("{tried} Yours prints {printed} under \"{title}\". {advice}")
    });
    let after_others = dead_ends.into_iter().find_map(|(seen, at)| {
        let (title, printed) = fault(seen, at)?;
        Some(format!("We chose the draws so that no walk from cell {at} escaped. A right program prints 0.00 for it in all three tables. Yours prints {printed} under \"{title}\". {advice}"))
    });
    sheet.record(Rule::NoEscape, Finding::unless(alone.or(after_others)));
}

pub fn judge_non_land(probe: &Probe, map: &Map, seen: &Observation, sheet: &mut Sheet) {
    let centre = probe.sea.centre();
    let is_same = |one: f64, other: f64| one == other || (!one.is_finite() && !other.is_finite());
    for (at, table) in map
        .size()
        .positions()
        .flat_map(|at| (0..3).map(move |table| (at, table)))
    {
        let kind = map.cells()[at];
        let Some(printed) = seen.value(table, at).filter(|_| kind != Cell::Land) else {
            continue;
        };
        let (right, like_land) = if kind == Cell::Bridge && table == 0 {
            (100.0, &probe.all_escape)
        } else {
            (0.0, &probe.none_escape)
        };
        // What the program also prints for land, such as nan or 1.00 for 100.00, is another rule's fault.
        let is_excused = like_land
            .value(table, centre)
            .is_some_and(|land| is_same(land.value, printed.value) && land.value != 0.0);
        // A sum that is never reset shows in every later cell, and is charged to its table's rule.
        let is_leak = map.cells().cells().contains(&Cell::Land)
            && sheet
                .first_failed([Rule::Probability, Rule::Mean, Rule::Deviation])
                .is_some();
        if printed.value != right && !is_excused && !is_leak {
            return sheet.fail(Rule::Starts, format!(
                "Cell {at} of our map is {}. Under \"{}\" a right program prints {right:.2} for it. Yours prints {}. A start on B has 100.00, 0.00 and 0.00, and a start on W, D or V has 0.00 in all three tables.",
                kind.letter(), Quantity::COURSEWORK[table].title(), excerpt(&printed.to_string())));
        }
    }
}
