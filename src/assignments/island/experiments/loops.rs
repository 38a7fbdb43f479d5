//! The rules about loops, read from a fitted model: `starts`, `walks` and `step-limit`.

use super::fit::{Fit, NO_LIMIT, longest_limit};
use super::maps::picture;
use super::model::{Carry, Model, Order, Spare};
use super::probe::Probe;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::island::{Cell, Coursework};
use crate::marking::Finding;

pub fn judge(probe: &Probe, fit: &Fit, sheet: &mut Sheet) {
    let (model, coursework) = (&fit.model, probe.lab.coursework());
    if fit.is_sure {
        sheet.record(Rule::Starts, Finding::unless(order_fault(model.order)));
    }
    sheet.record(Rule::Walks, Finding::unless(walks_fault(probe, model)));
    if model.draws_per_step > 1 || (model.spare != Spare::None && model.draws_on.is_empty()) {
        let what = if model.draws_per_step > 1 {
            "twice for each step"
        } else {
            "once more in each walk"
        };
        sheet.fail(Rule::Directions, format!("We counted the calls of rand(). A right program calls it once for each step. Yours calls it {what}. Keep one rand() % 8 in a variable, and draw only when a step will be taken."));
    }

    let also_fits = |limit| {
        fit.confirmed
            .iter()
            .all(|(trial, _)| trial.explained_by(&Model { limit, ..*model }).is_some())
    };
    // Some faults keep every walk short, and then the limit never shows.
    let is_hidden = match model.carry {
        Carry::Budget => !fit.is_sure,
        _ => {
            model.limit == coursework.steps
                && (also_fits(model.limit - 1) || also_fits(model.limit + 1))
        }
    };
    if !is_hidden || model.carry == Carry::Steps {
        sheet.record(
            Rule::StepLimit,
            Finding::unless(limit_fault(model, coursework)),
        );
    }
}

/// Where no model fits, the count for one start still shows something.
pub fn judge_count(probe: &Probe, sheet: &mut Sheet) {
    let (draws, walks) = (
        probe.all_escape.draws(),
        u64::from(probe.lab.coursework().walks),
    );
    if draws != walks && !draws.is_multiple_of(walks) {
        sheet.fail(
            Rule::Walks,
            format!(
                "{} Check your loop over walks, and that each walk begins afresh.",
                counted_draws(probe)
            ),
        );
    }
}

fn counted_draws(probe: &Probe) -> String {
    let walks = probe.lab.coursework().walks;
    format!(
        "We put bridges all round the only land cell, so that each walk is one step:{}\nA right program takes {walks} walks, and calls rand() {walks} times. Yours calls it {} times.",
        picture(&probe.sea.ring(Cell::Bridge), probe.sea.centre(), 1),
        probe.all_escape.draws()
    )
}

fn order_fault(order: Order) -> Option<String> {
    let what = match order {
        Order::Rows => return None,
        Order::Columns => "goes down each column in turn",
        Order::Backwards => "goes backwards from the last cell",
        Order::BottomRowFirst => "begins with the bottom row",
        Order::WalksOutermost => "takes one walk from every start before the next walk from any",
    };
    Some(format!(
        "We gave each start its own draws. A right program finishes the starts one by one, along row 0 and then along row 1. Yours {what}, so each start gets other random numbers. Loop over rows, inside that over columns, and inside that over walks."
    ))
}

fn walks_fault(probe: &Probe, model: &Model) -> Option<String> {
    let walks = probe.lab.coursework().walks;
    let tried = format!(
        "We chose the draws, and counted the calls of rand(). A right program takes {walks} walks from each land cell"
    );
    match model.carry {
        Carry::Budget => Some(format!(
            "{tried}. Yours takes {} steps in all from each, however many walks that makes. Put the loop over steps inside the loop over walks.",
            model.walks
        )),
        Carry::Position => Some(format!(
            "{tried}, and each begins at that cell. Yours begins each walk where the one before ended. Set the row and the column again at the top of the loop over walks."
        )),
        _ if model.walks != walks => Some(format!(
            "{tried}. Yours takes {}. Check where your loop over walks begins and ends.",
            model.walks
        )),
        _ => None,
    }
}

fn limit_fault(model: &Model, &Coursework { steps, .. }: &Coursework) -> Option<String> {
    let tried = format!(
        "We chose draws that keep a walk on land. A right program stops it after {steps} steps."
    );
    match model.limit {
        _ if model.carry == Carry::Steps => Some(format!(
            "{tried} Yours goes on counting from one walk to the next. Set the count of steps to 0 at the top of the loop over walks."
        )),
        NO_LIMIT => Some(format!(
            "{tried} Yours is still walking after {}. Count the steps, and end the walk at the limit.",
            longest_limit(steps)
        )),
        limit if limit != steps => Some(format!(
            "{tried} Yours stops it after {limit}. Check where your count of steps begins, and whether you compare it with < or <=."
        )),
        _ => None,
    }
}
