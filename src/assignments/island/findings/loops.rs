//! The rules about loops: `walks`, `step-limit`, and which starts are taken in which order.
//!
//! A fit has predicted the exact count of draws in two runs made for it, and a right walker has not.

use crate::assignments::island::evidence::tables::explained_tables;
use crate::assignments::island::evidence::{Fit, LastStep, WalkEvidence};
use crate::assignments::island::model::{Carry, Effect, Mistake, Order, Walker};
use crate::island::Coursework;
use crate::marking::{Cause, Fault, Finding, Place, Witness};

fn witness(fit: &Fit) -> Witness {
    fit.confirmed
        .first()
        .map(|(probe, _)| probe.witness())
        .unwrap_or_default()
}

pub fn starts(walk: &WalkEvidence, right_order: Order) -> Finding {
    let sure_fit = walk.fit().filter(|fit| fit.is_sure);
    let order = sure_fit.map_or(Finding::Untested, |fit| {
        let fault = wrong_order(fit.walker.order).filter(|_| fit.walker.order != right_order);
        // Numbers that are printed in swapped places also seem to have been found a column at a time.
        let is_shown = walk.transposed.is_none() || fit.walker.order != Order::Columns;
        fault.map_or(Finding::Pass, |fault| {
            fault.shown_by(witness(fit)).if_confirmed(is_shown)
        })
    });
    draws_without_land(walk).and(order)
}

pub fn draws_without_land(walk: &WalkEvidence) -> Finding {
    let [first, second] = &walk.runs_without_land[..] else {
        return Finding::Untested;
    };
    // A program that takes a hazard for land walks from it too, and is charged for that under `hazards`.
    let is_like_land = |walker: &Walker| {
        let walks_on = walker
            .walks_from
            .iter()
            .all(|kind| walker.effect(kind) == Effect::Continues);
        walks_on && walker.strays == 0 && (walker.draws_on | walker.draws_first).is_empty()
    };
    let has_wrong_effect = walk.wrong_effects.iter().flatten().next().is_some();
    match walk.fit() {
        _ if first.draws() == 0 => return Finding::Pass,
        Some(fit) if is_like_land(&fit.walker) => return Finding::Pass,
        None if has_wrong_effect => return Finding::Untested,
        _ => {}
    }
    let text = format!(
        "We gave it a map with no land. A right program never calls rand() there. Yours calls it {}, which changes the \
         random numbers of every later start.",
        crate::text::counted(first.draws(), "time")
    );
    let advice = match walk.draws_its_starts {
        true => {
            "Yours chooses its starts with rand(). Every cell must be a start, in row order: walk from each L, \
            and store 100.00 for each B."
        }
        false => "Walk only from L, and store fixed values for B, W, D and V.",
    };
    let place = Place {
        lines: walk.draw_lines.clone(),
        caption: "The fault shows at this call. The slip may be a missing test of the start:",
    };
    Fault::new(text, advice)
        .shown_by(first.witness().at(&place))
        .if_confirmed(second.draws() > 0)
}

fn wrong_order(order: Order) -> Option<Fault> {
    let yours = match order {
        Order::Rows => return None,
        Order::Columns => "goes down each column in turn",
        Order::Backwards => "goes backwards from the last cell",
        Order::BottomRowFirst => "begins with the bottom row",
        Order::WalksOutermost => "takes one walk from every start before the next walk from any",
    };
    let text = format!(
        "We gave each start its own draws. A right program finishes the starts one by one, along row 0 and then along \
         row 1. Yours {yours}, so each start gets other random numbers."
    );
    let advice = "Loop over rows, inside that over columns, and inside that over walks.";
    Some(Fault::new(text, advice))
}

pub fn walks(fit: &Fit, place: &Place, coursework: &Coursework) -> Finding {
    let (walker, walks) = (&fit.walker, coursework.walks);
    let (yours, advice) = match walker.carry {
        Carry::Budget => (
            format!(
                ". Yours takes {} steps in all from each, however many walks that makes",
                walker.walks
            ),
            &*Mistake::StepsCountedAsWalks.advice(coursework),
        ),
        Carry::Position { row, col } => {
            let place = match (row, col) {
                (true, false) => "in the row ",
                (false, true) => "in the column ",
                _ => "",
            };
            (
                format!(
                    ", and each begins at that cell. Yours begins each walk {place}where the one before ended"
                ),
                "Set the row and the column again at the top of the loop over walks.",
            )
        }
        _ if walker.walks != walks => (
            format!(". Yours takes {}", walker.walks),
            "Check where your loop over walks begins and ends.",
        ),
        // Once a count that is never reset is used up, the walks that follow may take no draw, and cannot be counted.
        Carry::Steps {
            with_last: true, ..
        } if walker.looks_first => return Finding::Untested,
        _ => return Finding::Pass,
    };
    let tried = "We chose the draws, and counted the calls of rand().";
    let text = format!("{tried} A right program takes {walks} walks from each land cell{yours}.");
    let mistake = (walker.carry == Carry::Budget).then_some(Mistake::StepsCountedAsWalks);
    let fault = Fault::new(text, advice).caused_by(mistake.map(Cause::slip));
    fault.shown_by(witness(fit).at(place)).into()
}

pub fn step_limit(fit: &Fit, place: &Place, coursework: &Coursework) -> Finding {
    let shows = limit_shows(fit, coursework.steps);
    let limit = wrong_limit(&fit.walker, coursework.steps)
        .filter(|_| shows)
        .map(|fault| fault.shown_by(witness(fit).at(place)));
    Finding::of(limit, shows).and(last_step(fit, place, coursework))
}

/// Some faults keep every walk short, and then the limit never shows.
fn limit_shows(fit: &Fit, steps: u32) -> bool {
    let also_fits = |limit| {
        let other = Walker {
            limit,
            ..fit.walker
        };
        fit.confirmed
            .iter()
            .all(|(probe, _)| probe.explained_by(&other).is_some())
    };
    match fit.walker.carry {
        Carry::Budget => fit.is_sure,
        Carry::Steps { .. } => true,
        _ => fit.walker.limit != steps || !(also_fits(steps - 1) || also_fits(steps + 1)),
    }
}

fn wrong_limit(walker: &Walker, steps: u32) -> Option<Fault> {
    let (yours, advice) = match walker.limit {
        _ if matches!(walker.carry, Carry::Steps { .. }) => (
            "goes on counting from one walk to the next".into(),
            "Set the count of steps to 0 at the top of the loop over walks.",
        ),
        Walker::NO_LIMIT => (
            format!("is still walking after {}", Walker::longest_limit(steps)),
            "Count the steps, and end the walk at the limit.",
        ),
        limit if limit != steps => (format!("stops it after {limit}"), ""),
        _ => return None,
    };
    let tried = "We chose draws that keep a walk on land.";
    let text = format!("{tried} A right program stops it after {steps} steps. Yours {yours}.");
    Some(Fault::new(text, advice))
}

fn last_step(fit: &Fit, place: &Place, coursework: &Coursework) -> Finding {
    let limit = fit.walker.limit;
    let fault = match fit.last_step {
        LastStep::Right => return Finding::Pass,
        LastStep::Missed => {
            let tried = format!("We chose draws that reach a bridge on step {limit}.");
            let text = format!(
                "{tried} A right program counts that as an escape. Yours takes the step, but does not count it."
            );
            let mistake = Mistake::LastStepNotChecked;
            Fault::new(text, mistake.advice(coursework)).caused_by(Cause::slip(mistake))
        }
        LastStep::AlwaysEscapes => {
            let tried = format!("We chose draws that leave a walk on land after step {limit}.");
            let text = format!(
                "{tried} A right program counts that as a failure. Yours counts it as an escape."
            );
            Fault::new(text, "Count an escape only when the walk is on a B.")
        }
    };
    let explained = |fit: &Fit| explained_tables(&fit.repeated_starts(coursework), 1);
    let is_confirmed = explained(fit)
        > explained(&Fit {
            last_step: LastStep::Right,
            ..fit.clone()
        });
    fault
        .shown_by(witness(fit).at(place))
        .if_confirmed(is_confirmed)
}
