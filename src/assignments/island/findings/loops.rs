//! The rules about loops: `walks`, `step-limit`, and which starts are taken in which order.

use super::moves::describe_short_walk;
use crate::assignments::island::evidence::maps::picture;
use crate::assignments::island::evidence::{Fit, Probe, WalkEvidence};
use crate::assignments::island::model::{Carry, Mistake, Order, Walker};
use crate::island::Coursework;
use crate::marking::{Fault, Finding};

pub fn draws_without_land(walk: &WalkEvidence) -> Option<Fault> {
    let draws = Some(walk.idle.seen.draws()).filter(|&draws| draws > 0)?;
    let text = format!(
        "We gave it a map with no land. A right program never calls rand() there. Yours calls it {draws} times, which \
         changes the random numbers of every later start."
    );
    Some(Fault::new(
        text,
        "Walk only from L, and store fixed values for B, W, D and V.",
    ))
}

pub fn wrong_order(order: Order) -> Option<Fault> {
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
    Some(Fault::new(
        text,
        "Loop over rows, inside that over columns, and inside that over walks.",
    ))
}

/// With no fit, the count of draws for one start still shows something, unless another fault explains it.
pub fn walks(
    fit: Option<&Fit>,
    probe: &Probe,
    count_is_explained: bool,
    coursework: &Coursework,
) -> Finding {
    let walks = coursework.walks;
    let Some(Fit { walker, .. }) = fit else {
        let draws = probe.all_escape.seen.draws();
        let text = format!(
            "We put bridges all round the only land cell, so that each walk is one step:{}\nA right program takes \
             {walks} walks, and calls rand() {walks} times. Yours calls it {draws} times.",
            picture(&probe.all_escape.map, probe.sea.centre(), 1),
        );
        let fault = Fault::new(
            text,
            "Check your loop over walks, and that each walk begins afresh.",
        );
        return Finding::of(
            (!count_is_explained && !draws.is_multiple_of(walks.into())).then_some(fault),
            false,
        );
    };
    let (yours, advice) = match walker.carry {
        Carry::Budget => (
            format!(
                ". Yours takes {} steps in all from each, however many walks that makes",
                walker.walks
            ),
            &*Mistake::StepsCountedAsWalks.advice(coursework),
        ),
        Carry::Position => (
            ", and each begins at that cell. Yours begins each walk where the one before ended"
                .into(),
            "Set the row and the column again at the top of the loop over walks.",
        ),
        _ if walker.walks != walks => (
            format!(". Yours takes {}", walker.walks),
            "Check where your loop over walks begins and ends.",
        ),
        _ => return Finding::Pass,
    };
    let tried = "We chose the draws, and counted the calls of rand().";
    Fault::new(
        format!("{tried} A right program takes {walks} walks from each land cell{yours}."),
        advice,
    )
    .into()
}

pub fn step_limit(walk: &WalkEvidence, probe: &Probe, coursework: &Coursework) -> Finding {
    let steps = coursework.steps;
    if let Some(short_walk @ (_, trial)) = &walk.short_walk {
        let takes_one_step =
            trial.seen.has_a_table() && trial.seen.draws() == 2 * probe.all_escape.seen.draws();
        let text = format!(
            "{} It takes only one step in each walk.",
            describe_short_walk(short_walk, probe)
        );
        let fault = Fault::new(
            text,
            format!("A walk on land must go on, for up to {steps} steps."),
        );
        return Finding::fail_or_untested(takes_one_step.then_some(fault));
    }
    let Some(fit) = &walk.fit else {
        return Finding::Untested;
    };
    let missed = fit.missed_step().map(|limit| {
        let text = format!(
            "We chose draws that reach a bridge on step {limit}. A right program counts that as an escape. Yours takes \
             the step, but does not count it."
        );
        Fault::new(text, Mistake::LastStepNotChecked.advice(coursework))
    });
    let shows = limit_shows(fit, steps);
    Finding::of(
        wrong_limit(&fit.walker, steps).filter(|_| shows).or(missed),
        shows,
    )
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
            .all(|(trial, _)| trial.explained_by(&other).is_some())
    };
    match fit.walker.carry {
        Carry::Budget => fit.is_sure,
        Carry::Steps => true,
        _ => fit.walker.limit != steps || !(also_fits(steps - 1) || also_fits(steps + 1)),
    }
}

fn wrong_limit(walker: &Walker, steps: u32) -> Option<Fault> {
    let (yours, advice) = match walker.limit {
        _ if walker.carry == Carry::Steps => (
            "goes on counting from one walk to the next".into(),
            "Set the count of steps to 0 at the top of the loop over walks.",
        ),
        Walker::NO_LIMIT => (
            format!("is still walking after {}", Walker::longest_limit(steps)),
            "Count the steps, and end the walk at the limit.",
        ),
        limit if limit != steps => (
            format!("stops it after {limit}"),
            "Check where your count of steps begins, and whether you compare it with < or <=.",
        ),
        _ => return None,
    };
    let tried = "We chose draws that keep a walk on land.";
    Some(Fault::new(
        format!("{tried} A right program stops it after {steps} steps. Yours {yours}."),
        advice,
    ))
}
