//! The rules of the walk. A rule fails only if an experiment showed a fault and a second run confirmed that fault.

use std::iter::zip;

use super::{arithmetic, constants, edges, loops, memory, moves};
use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{
    BrokenBy, BrokenWalk, Controls, Evidence, WalkEvidence,
};
use crate::assignments::island::model::{Mistake, Walker};
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Coursework};
use crate::marking::{Doubt, Fault, Finding, Findings};
use crate::text::counted;

pub fn judge(evidence: &Evidence, coursework: &Coursework) -> Findings {
    let Some(walk) = evidence.walk() else {
        let finding = Finding::of(None, evidence.has_right_numbers);
        return Findings::all(Rule::OF_THE_WALK, &finding);
    };
    if let Some(first) = walk.runs_without_land.first().filter(|_| walk.is_displaced) {
        let text = "On a map with no land, it prints 100.00 in cells that are not bridges. So we could \
            not tell which number belongs to which start.";
        return Findings::all(Rule::OF_THE_WALK, &Doubt::new(text, first.witness()).into());
    }
    let Some(controls) = &walk.controls else {
        return Findings::default();
    };
    if let Some(broken) = &walk.broken {
        return broken_walk(broken, walk, controls, coursework);
    }
    // A program that reads the map with rows and columns swapped is charged for that under `layout` alone.
    let mirrored = Walker::making(Mistake::SwappedAxes | Mistake::ColumnMajorOrder, coursework);
    let right = match &walk.moves {
        Some(moves) if walk.transposed.is_some() && moves.ways == mirrored.moves => mirrored,
        _ => Walker::right(coursework),
    };

    let edges = edges::edges(&walk.edges, controls);
    let may_be_spoiled = memory::may_spoil_tables(evidence, &edges);
    let tables = arithmetic::tables(walk, may_be_spoiled, coursework);
    let are_right = tables.each_ref().map(|table| *table == Finding::Pass);
    let starts = loops::starts(walk, right.order)
        .and(edges::skipped_start(&walk.edges))
        .and(constants::wrong_constant(walk, controls, are_right));
    let of_fit = |judge: fn(&_, &_, &_) -> Finding, place| {
        (walk.fit()).map_or(Finding::Untested, |fit| judge(fit, place, coursework))
    };
    let step_limit = of_fit(loops::step_limit, &walk.end_of_walk);
    let no_escape = constants::no_escape(walk, controls, are_right);
    let found = [
        (Rule::Starts, starts),
        (Rule::Walks, of_fit(loops::walks, &walk.end_of_walks)),
        (Rule::Directions, moves::directions(walk, controls, &right)),
        (Rule::StepLimit, step_limit),
        (Rule::Edges, edges),
        (Rule::Hazards, moves::hazards(walk, controls)),
        (Rule::NoEscape, no_escape),
    ];
    let found = found.into_iter().chain(zip(Rule::OF_TABLE, tables));
    let doubt = unexplained_draws(walk).map_or(Finding::Untested, Finding::from);
    found
        .map(|(rule, finding)| (rule, finding.or(doubt.clone())))
        .collect()
}

/// No walker fits the program's draws, and no cell that ends the whole program explains that.
fn unexplained_draws(walk: &WalkEvidence) -> Option<Doubt> {
    let probe = walk.fit.as_ref()?.as_ref().err()?;
    let mut wrong_effects = walk.wrong_effects.iter().flatten();
    if wrong_effects.any(|wrong| wrong.effect.is_none() && wrong.is_confirmed) {
        return None;
    }
    let draws = counted(probe.draws(), "time");
    let then = if probe.has_a_table() {
        String::new()
    } else {
        format!(", and then {}", probe.ending())
    };
    let text = format!(
        "We chose the draws, so that we knew what each walk should do. Yours called rand() {draws}{then}. \
         Neither a right program nor any mistake that we know does that. Check that each walk begins \
         afresh, and ends only on a bridge, on a hazard or at the limit."
    );
    Some(Doubt::new(text, probe.witness()))
}

/// What was shown is charged. The other rules are hidden by a fault that explains the run, or else undecided.
fn broken_walk(
    broken: &BrokenWalk,
    walk: &WalkEvidence,
    controls: &Controls,
    coursework: &Coursework,
) -> Findings {
    // A program that takes a hazard for land also walks from it, so stray draws alone show no fault here.
    let starts = match walk.draws_its_starts || broken.cause == Some(BrokenBy::EscapesAtTheEdge) {
        true => loops::draws_without_land(walk),
        false => Finding::Untested,
    };
    let starts = starts
        .fault()
        .map(|fault| (Rule::Starts, fault.clone().into()));
    let seen = describe(broken, controls, coursework);
    let (rule, cause, advice) = match broken.cause {
        None if starts.is_some() => return Findings::from_iter(starts),
        None => {
            let text = format!("{seen} We could not find the cause. Follow a single walk from that cell, and print each step.");
            return Findings::all(Rule::OF_THE_WALK, &Doubt::new(text, broken.probe.witness()).into());
        }
        Some(BrokenBy::EscapesAtTheEdge) => (
            Rule::Hazards,
            "It walks on from a bridge, and escapes only if bridges lead it to the edge of the map.".into(),
            "A walk escapes as soon as it steps onto any B. It never leaves the map.",
        ),
        Some(BrokenBy::NeverEndsEarly) => (
            Rule::Hazards,
            "Its walks go on after they should end: each takes all its steps, whatever it steps on.".into(),
            "Take another step only if the walk is on land AND has steps left.",
        ),
        Some(BrokenBy::TreatsAlike(first, second)) => (
            Rule::Hazards,
            format!("After a step onto {}, it runs the very same code as after a step onto \
                {}.", first.letter(), second.letter()),
            "Look at your test of the cell. Each letter needs a comparison of its own, as in cell == 'W' || \
             cell == 'D'.",
        ),
        Some(BrokenBy::WalksOnFromBridges) => (
            Rule::Hazards,
            "It does not stop on a bridge: each ring of bridges that we add makes its walks one step longer.".into(),
            "End the walk as soon as it is on a B.",
        ),
        Some(BrokenBy::ForgetsPosition) => (
            Rule::Directions,
            "A walk that heads for a corner never gets there: each step runs the very same code as the first.".into(),
            "Each step must begin where the one before ended. A function can change the row and the column \
             only through pointers, or by what it returns.",
        ),
    };
    let fault = Fault::new(format!("{seen} {cause}"), advice).shown_by(broken.probe.witness());
    Findings::all([rule], &fault.into()).with(starts)
}

fn describe(
    BrokenWalk { probe, way, .. }: &BrokenWalk,
    controls: &Controls,
    coursework: &Coursework,
) -> String {
    let walks = coursework.walks;
    let centre = controls.maps.centre();
    let is_ringed_by_bridges = probe.given.map == controls.maps.ring(Cell::Bridge);
    let (outcome, percent) = match is_ringed_by_bridges {
        true => ("escapes", "100.00"),
        false => ("fails", "0.00"),
    };
    let right = match way {
        Some(way) => format!(
            "With every move {}, a right program reaches this bridge in two steps",
            compass_name(*way)
        ),
        None => format!(
            "From this cell every walk {outcome} in one step, so a right program calls rand() {walks} times, and prints {percent}"
        ),
    };
    let reach = if way.is_some() { 2 } else { 1 };
    let calls = counted(probe.draws(), "time");
    let prints = match probe.value(0, centre) {
        Some(percent) => format!("a probability of {percent}"),
        None => format!("no probability: {}", probe.ending()),
    };
    let map = picture(&probe.given.map, centre, reach);
    format!("{right}:{map}\nYours calls rand() {calls}, and prints {prints}.")
}
