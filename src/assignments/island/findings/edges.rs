//! The rule `edges`, and the starts that a program leaves out at the border.

use itertools::Itertools;

use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{
    CoastDifference, Controls, EdgeEvidence, EdgeMove, EdgeSlip,
};
use crate::marking::{Fault, Finding};

pub fn edges(found: &EdgeEvidence, controls: &Controls) -> Finding {
    let mut finding = Finding::of(None, found.was_tested);
    if let Some(first) = found.wrong_moves.first() {
        let mut fault = move_fault(first, controls);
        fault.notes.extend(all_wrong_moves(&found.wrong_moves));
        finding = finding.and(fault.if_confirmed(first.is_confirmed));
    }
    // A start that is left out changes the run on the coast, and is another rule's fault.
    match (&found.on_coast, &found.skipped_start) {
        (Some(difference), None) => finding.and(coast_fault(difference)),
        _ => finding,
    }
}

/// A line for each place on the border. `None` if there is only one wrong move.
fn all_wrong_moves(moves: &[EdgeMove]) -> Option<String> {
    let confirmed = moves.iter().filter(|wrong| wrong.is_confirmed);
    confirmed.clone().nth(1)?;
    let from_or_onto = |wrong: &EdgeMove| match wrong.slip {
        EdgeSlip::MissesBorder => format!("onto {}", wrong.place.name),
        _ => format!("from {}", wrong.place.name),
    };
    let mut text = String::from("All these moves are wrong:");
    for place in confirmed.clone().map(from_or_onto).unique() {
        let here = confirmed
            .clone()
            .filter(|wrong| from_or_onto(wrong) == place);
        let ways = here.map(|wrong| compass_name(wrong.way)).join(", ");
        text += &format!("\n  {place}: {ways}");
    }
    Some(text)
}

pub fn skipped_start(found: &EdgeEvidence) -> Finding {
    let Some(skipped) = &found.skipped_start else {
        return Finding::Pass;
    };
    let text = format!(
        "We put the only land cell in {}:{}\nA right program takes its walks from there. Yours does not.",
        skipped.place.name,
        picture(&skipped.probe.given.map, skipped.place.at, 1)
    );
    Fault::new(text, "Loop over every row and every column, from 0.")
        .shown_by(skipped.probe.witness())
        .if_confirmed(skipped.is_confirmed)
}

fn coast_fault(difference: &CoastDifference) -> Finding {
    let here = match difference.table {
        None => "they take more or fewer steps than a right program's",
        Some(0) => "their probability differs",
        Some(_) => "their mean length differs",
    };
    let tried = "We put land all round the border, and chose the draws.";
    Fault::new(
        format!("{tried} Your walks are as expected inland, but here {here}."),
        "The rule: the row and the column each stop at the edge, and every move counts as a step.",
    )
    .shown_by(difference.probe.witness())
    .if_confirmed(difference.is_confirmed)
}

fn move_fault(wrong: &EdgeMove, controls: &Controls) -> Fault {
    let (place, start, way, probe) = (wrong.place, wrong.start, wrong.way, &wrong.probe);
    let right = match wrong.slip {
        EdgeSlip::MissesBorder => "steps onto this bridge".into(),
        EdgeSlip::FailsToSlide { along, .. } => format!("moves {}", compass_name(along)),
        EdgeSlip::FailsToStay { .. } => "stays put until its steps run out".into(),
        EdgeSlip::LeavesMap => "stays on the map".into(),
    };
    let yours = match wrong.slip {
        EdgeSlip::LeavesMap => "steps off it: the sanitizer reports an index out of range",
        _ if controls.shows_breakdown(probe) => &format!("prints no tables: {}", probe.ending()),
        EdgeSlip::MissesBorder => "does not, or does not count that step",
        EdgeSlip::FailsToSlide { stays_put, .. } if stays_put => "stayed where it was",
        EdgeSlip::FailsToSlide { .. } => "does not reach the bridge",
        EdgeSlip::FailsToStay { escapes: true } => "escapes",
        EdgeSlip::FailsToStay { escapes: false } => "takes more or fewer steps",
    };
    let every = match wrong.slip {
        EdgeSlip::LeavesMap => "",
        _ => "every ",
    };
    let text = format!(
        "With {every}draw {} ({}) from {}{}, a right program {right}:{}\nYours {yours}.",
        probe.given.script[0],
        compass_name(way),
        if start == place.at { "" } else { "beside " },
        place.name,
        picture(&probe.given.map, start, 1)
    );
    let to = controls.maps.size.clamped_step(start, way);
    let advice = match to == start {
        true => {
            format!("That move must leave the explorer on cell {to}, and still count as a step.")
        }
        false => format!("That move must lead from cell {start} to cell {to}."),
    };
    Fault::new(text, advice).shown_by(probe.witness())
}
