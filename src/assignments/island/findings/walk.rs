//! The ten rules of the walk. Each takes the first fault that any experiment showed.

use super::{arithmetic, constants, edges, loops, moves};
use crate::assignments::island::evidence::maps::picture;
use crate::assignments::island::evidence::{Probe, WalkEvidence};
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Coursework};
use crate::marking::{Fault, Finding, Findings};

pub fn judge(walk: &WalkEvidence, coursework: &Coursework) -> Findings {
    let mut findings = Findings::default();
    let Some(probe) = &walk.probe else {
        return findings;
    };
    let idle_fault = loops::draws_without_land(walk);
    if probe.table.is_none() {
        findings.set(Rule::Starts, Finding::fail_or_untested(idle_fault));
        findings.extend(
            why_no_escape_shows(probe, coursework).map(|(rule, fault)| (rule, fault.into())),
        );
        return findings;
    }
    let fit = walk.fit.as_ref();
    findings.set(Rule::Directions, moves::directions(walk, probe));
    findings.set(Rule::Hazards, moves::hazards(walk, probe));
    findings.set(Rule::StepLimit, loops::step_limit(walk, probe, coursework));
    let count_is_explained =
        idle_fault.is_some() || findings.any_failed([Rule::Hazards, Rule::Directions]);
    findings.set(
        Rule::Walks,
        loops::walks(fit, probe, count_is_explained, coursework),
    );
    findings.set(Rule::Edges, edges::edges(&walk.edges, probe));
    if let Some(fit) = fit {
        arithmetic::judge(fit, coursework, &mut findings);
    }
    let no_escape = constants::no_escape(walk, probe, &findings);
    findings.set(Rule::NoEscape, no_escape);

    let sure_fit = fit.filter(|fit| fit.is_sure);
    let starts_fault = idle_fault
        .or_else(|| loops::wrong_order(sure_fit?.walker.order))
        .or_else(|| edges::skipped_start(&walk.edges))
        .or_else(|| constants::wrong_constant(walk, probe, &findings));
    findings.set(Rule::Starts, Finding::of(starts_fault, sure_fit.is_some()));
    findings
}

/// The fault that keeps every table from telling escape from death.
fn why_no_escape_shows(probe: &Probe, coursework: &Coursework) -> Option<(Rule, Fault)> {
    let (centre, sea, walks) = (probe.sea.centre(), probe.sea.hazard, coursework.walks);
    let (all_escape, none_escape) = (&probe.all_escape.seen, &probe.none_escape.seen);
    let percent = all_escape.value(0, centre)?;
    let tried = format!(
        "We put bridges all round a land cell:{}\n",
        picture(&probe.sea.ring(Cell::Bridge), centre, 1)
    );
    let (rule, text, advice) = if all_escape.draws() == 0 {
        let right =
            format!("A right program takes {walks} walks from it, and calls rand() for each step.");
        (
            Rule::Walks,
            format!("{tried}{right} Yours never calls rand()."),
            "Check that land cells reach your loop over walks.",
        )
    } else if all_escape.draws() > none_escape.draws() && none_escape.has_a_table() {
        let right = "A right program ends each walk there after one step, as an escape.";
        let text = format!("{tried}{right} Yours walks on, and prints a probability of {percent}.");
        (Rule::Hazards, text, "End the walk as soon as it is on a B.")
    } else if percent.value == 100.0 && none_escape.value(0, centre) == Some(percent) {
        let right = "A right program lets no walk escape, and prints 0.00.";
        let text = format!("We put {sea} all round a land cell. {right} Yours prints {percent}.");
        (Rule::Hazards, text, "Count an escape only on a B.")
    } else if percent.value != 100.0 {
        let text = format!(
            "{tried}Every walk escapes, so a right program prints 100.00. Yours prints {percent}."
        );
        let advice = "Check that each escape is counted, from a count that starts at 0, and that the result is stored.";
        (Rule::Probability, text, advice)
    } else {
        return None;
    };
    Some((rule, Fault::new(text, advice)))
}
