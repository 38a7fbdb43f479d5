//! The rule `edges`, and the starts that a program leaves out at the border.

use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{
    CoastDifference, EdgeEvidence, EdgeMove, EdgeSlip, Observation, Probe,
};
use crate::marking::{Fault, Finding, abnormal_end};

const LIMIT_EACH_AXIS: &str =
    "Limit the row and the column separately, each to the map's own first and last.";
const COUNT_THE_STEP: &str =
    "A move out of the map keeps the explorer where it is, and still counts as a step.";

pub fn edges(found: &EdgeEvidence, probe: &Probe) -> Finding {
    let on_coast = found.on_coast.filter(|_| found.was_tested).map(coast_fault);
    let fault = found
        .wrong_move
        .as_ref()
        .map(|wrong| move_fault(wrong, probe));
    Finding::of(fault.or(on_coast), found.was_tested)
}

pub fn skipped_start(found: &EdgeEvidence) -> Option<Fault> {
    let (place, map) = found.skipped_start.as_ref()?;
    let text = format!(
        "We put the only land cell in {}:{}\nA right program takes its walks from there. Yours does not.",
        place.name,
        picture(map, place.at, 1)
    );
    Some(Fault::new(
        text,
        "Loop over every row and every column, from 0.",
    ))
}

fn coast_fault(difference: CoastDifference) -> Fault {
    let (here, advice) = match difference {
        CoastDifference::Draws => (
            "they take another number of steps than a right program's",
            COUNT_THE_STEP,
        ),
        CoastDifference::Escapes => ("other walks escape than a right program's", LIMIT_EACH_AXIS),
        CoastDifference::Lengths => ("their mean length differs", COUNT_THE_STEP),
    };
    let tried = "We put land all round the border, and chose the draws.";
    Fault::new(
        format!("{tried} Your walks are as expected inland, but here {here}."),
        advice,
    )
}

fn move_fault(wrong: &EdgeMove, probe: &Probe) -> Fault {
    let EdgeMove {
        place,
        start,
        way,
        trial,
        slip,
    } = wrong;
    let (right, yours) = match *slip {
        EdgeSlip::MissesBorder => (
            "steps onto this bridge".into(),
            "does not, or does not count that step",
        ),
        EdgeSlip::FailsToSlide { along, stays_put } => (
            format!("moves {}", compass_name(along)),
            if stays_put {
                "stayed where it was"
            } else {
                "does not reach the bridge"
            },
        ),
        EdgeSlip::FailsToStay { escapes } => (
            "stays put until its steps run out".into(),
            if escapes {
                "moves onto the bridge"
            } else {
                "takes another number of steps"
            },
        ),
    };
    let yours = if probe.shows_breakdown(&trial.seen) {
        breakdown(&trial.seen)
    } else {
        yours.into()
    };
    let text = format!(
        "With every draw {} ({}) from {}{}, a right program {right}:{}\nYours {yours}.",
        trial.script[0],
        compass_name(*way),
        if *start == place.at { "" } else { "beside " },
        place.name,
        picture(&trial.map, *start, 1)
    );
    let should_stay = matches!(slip, EdgeSlip::FailsToStay { .. });
    Fault::new(
        text,
        if should_stay {
            COUNT_THE_STEP
        } else {
            LIMIT_EACH_AXIS
        },
    )
}

/// Why a run has no tables, in a phrase that follows "Yours".
fn breakdown(seen: &Observation) -> String {
    match abnormal_end(&seen.run) {
        _ if seen.log.as_ref().is_some_and(|log| log.ran_out_of_draws) => {
            "keeps calling rand(), and never finishes".into()
        }
        Some((_, what)) => format!("printed no tables: {what}"),
        None => "prints no tables".into(),
    }
}
