//! The ten rules of the walk. Each takes the first fault that an experiment showed and a second run confirmed.

use super::output::ending;
use super::{arithmetic, constants, edges, loops, moves};
use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{
    MemoryFault, Probe, Stall, StallCause, Trial, WalkEvidence,
};
use crate::assignments::island::model::{Mistake, Walker};
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Coursework};
use crate::marking::{Blocks, Doubt, Fault, Findings};
use crate::text::counted;

pub fn judge(
    walk: &WalkEvidence,
    memory_fault: Option<&MemoryFault>,
    coursework: &Coursework,
) -> Findings {
    let mut findings = Findings::default();
    if let Some(idle) = walk.idle.first().filter(|_| walk.is_displaced) {
        let text = "On a map with no land, it prints 100.00 in other cells than the bridges. So we could \
            not tell which number belongs to which start.";
        return Findings::all(Rule::OF_THE_WALK, &Doubt::new(text, idle.witness()).into());
    }
    let Some(probe) = &walk.probe else {
        return findings;
    };
    if let Some(stall) = &walk.stall {
        return stalled(stall, probe);
    }
    // A program that reads the map with rows and columns swapped is charged for that under `layout` alone.
    let mirrored = Walker::making(Mistake::SwappedAxes | Mistake::ColumnMajorOrder, coursework);
    let is_mirrored = walk.transposed.is_some()
        && walk
            .moves
            .as_ref()
            .is_some_and(|moves| moves.ways == mirrored.moves);
    let right = if is_mirrored {
        mirrored
    } else {
        Walker::right(coursework)
    };

    findings.set(Rule::Directions, moves::directions(walk, probe, &right));
    findings.set(Rule::Hazards, moves::hazards(walk, probe));
    findings.set(Rule::Edges, edges::edges(&walk.edges, probe));
    if let Some(fit) = walk.fit() {
        findings.set(Rule::Walks, loops::walks(fit, coursework));
        findings.set(Rule::StepLimit, loops::step_limit(fit, coursework));
        // A write outside an array can spoil any table. The runs that test the tables come near no edge.
        let is_inland =
            |fault: &&MemoryFault| !(fault.baseline_is_clean && findings.any_failed([Rule::Edges]));
        let may_be_spoiled = memory_fault
            .filter(is_inland)
            .is_some_and(|fault| fault.is_valid_map && fault.report.is_some());
        arithmetic::judge(fit, may_be_spoiled, coursework, &mut findings);
    }
    let no_escape = constants::no_escape(walk, probe, &findings);
    findings.set(Rule::NoEscape, no_escape);
    let starts = loops::starts(walk, right.order)
        .and(edges::skipped_start(&walk.edges))
        .and(constants::wrong_constant(walk, probe, &findings));
    findings.set(Rule::Starts, starts);

    let a_cell_ends_the_program = walk
        .wrong_effects
        .iter()
        .flatten()
        .any(|wrong| wrong.effect.is_none() && wrong.is_confirmed);
    if let Some(Err(trial)) = walk.fit.as_ref().filter(|_| !a_cell_ends_the_program) {
        let doubt = unexplained_draws(trial);
        Rule::OF_THE_WALK
            .iter()
            .for_each(|rule| findings.set_if_untested(rule, doubt.clone()));
    }
    findings
}

fn unexplained_draws(trial: &Trial) -> Doubt {
    let draws = counted(trial.seen.draws(), "time");
    let then = if trial.seen.has_a_table() {
        String::new()
    } else {
        format!(", and then {}", ending(&trial.seen.run))
    };
    let text = format!(
        "We chose the draws, so that we knew what each walk should do. Yours called rand() {draws}{then}. \
         Neither a right program nor any mistake that we know does that. Check that each walk begins \
         afresh, and ends only on a bridge, on a hazard or at the limit."
    );
    Doubt::new(text, trial.witness())
}

/// Nothing else can be tested, so one rule fails and blocks the rest, or all are undecided.
fn stalled(stall: &Stall, probe: &Probe) -> Findings {
    let seen = describe_stall(stall, probe);
    let (rule, cause, advice) = match stall.cause {
        None => {
            let text = format!("{seen} Several different slips do that, and we could not tell which this is.");
            return Findings::all(Rule::OF_THE_WALK, &Doubt::new(text, stall.trial.witness()).into());
        }
        Some(StallCause::TreatsAlike(one, other)) => (
            Rule::Hazards,
            format!("After a step onto {}, it runs the very same code as after a step onto \
                {}.", one.letter(), other.letter()),
            "Look at your test of the cell. Each letter needs a comparison of its own, as in cell == 'W' || \
             cell == 'D'.",
        ),
        Some(StallCause::WalksOnFromBridges) => (
            Rule::Hazards,
            "It walks on from a bridge: a second ring of them makes each walk one step longer again.".into(),
            "End the walk as soon as it is on a B.",
        ),
        Some(StallCause::ForgetsPosition) => (
            Rule::Directions,
            "A walk that heads for a corner never gets there: each step runs the very same code as the first.".into(),
            "Each step must begin where the one before ended. A function can change the row and the column \
             only through pointers, or by what it returns.",
        ),
    };
    let fault = Fault::new(format!("{seen} {cause}"), advice)
        .shown_by(stall.trial.witness())
        .blocking(Blocks::Everything);
    Findings::all([rule], &fault.into())
}

fn describe_stall(Stall { trial, way, .. }: &Stall, probe: &Probe) -> String {
    let centre = probe.sea.centre();
    let is_ringed_by_bridges = trial.map == probe.sea.ring(Cell::Bridge);
    let (right, reach) = match way {
        Some(way) => (
            format!(
                "With every move {}, a right program reaches this bridge in two steps",
                compass_name(*way)
            ),
            2,
        ),
        None if is_ringed_by_bridges => (
            "From this cell every walk escapes in one step, and a right program prints 100.00"
                .into(),
            1,
        ),
        None => (
            "From this cell no walk escapes, and a right program prints 0.00".into(),
            1,
        ),
    };
    let calls = counted(trial.seen.draws(), "time");
    let yours = match trial.seen.value(0, centre) {
        Some(percent) => {
            format!("Yours calls rand() {calls}, and prints a probability of {percent}.")
        }
        None => format!(
            "Yours calls rand() {calls}, and prints no probability: {}.",
            ending(&trial.seen.run)
        ),
    };
    format!("{right}:{}\n{yours}", picture(&trial.map, centre, reach))
}
