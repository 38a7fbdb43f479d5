//! The rule `memory`.

use super::Source;
use crate::assignments::island::evidence::{Evidence, MemoryFault};
use crate::assignments::island::rule::{Rule, UNSAFE_WALK};
use crate::assignments::shim::NoShim;
use crate::island::{Cell, Coursework};
use crate::marking::{Blocks, Doubt, Fault, Finding, Findings, Witness, lines_named};

/// `findings` already has the rules of the walk.
pub fn judge(
    evidence: &Evidence,
    source: &Source,
    coursework: &Coursework,
    findings: &mut Findings,
) {
    let finding = match (&evidence.sanitized, evidence.memory_fault()) {
        (_, Some(fault)) => {
            return charge(
                fault,
                source,
                walk_that_explains(evidence, coursework, findings),
                findings,
            );
        }
        (Some(Ok(sanitized)), _) => Finding::of(None, sanitized.reached_tables),
        (Some(Err(NoShim::ForThisSource)), _) => {
            let text = "It does not build with the sanitizers and our own rand, srand and fopen.";
            Doubt::new(text, Witness::default()).into()
        }
        _ => Finding::Unavailable("The sanitizers do not work on this machine.".into()),
    };
    findings.set(Rule::Memory, finding);
}

/// What a broken rule of the walk causes is told under that rule, and is not charged as a second fault.
fn walk_that_explains(
    evidence: &Evidence,
    coursework: &Coursework,
    findings: &Findings,
) -> Option<Rule> {
    let fault = evidence
        .memory_fault()
        .filter(|fault| fault.is_valid_map && fault.report.is_some())?;
    let walker = evidence.walk()?.fit().map(|fit| fit.walker);
    let walks_past_bridges = evidence
        .walk()?
        .wrong_effects
        .iter()
        .flatten()
        .any(|wrong| wrong.cell == Cell::Bridge);
    let suspects = UNSAFE_WALK.iter().copied().filter(|&rule| match rule {
        Rule::Walks => walker.is_some_and(|walker| walker.walks > coursework.walks),
        Rule::Hazards => walks_past_bridges,
        _ if !fault.baseline_is_clean => false,
        // Too few steps, and the known mistakes at an edge, keep a walk inside its arrays.
        Rule::StepLimit => walker.is_none_or(|walker| walker.limit > coursework.steps),
        Rule::Edges => walker.is_none_or(|walker| walker.at_edges.is_empty()),
        _ => true,
    });
    findings.first_failed(suspects)
}

fn charge(found: &MemoryFault, source: &Source, cause: Option<Rule>, findings: &mut Findings) {
    let kind = if found.is_valid_map {
        "a valid"
    } else {
        "an invalid"
    };
    let on_map = format!("On {kind} map like {}", found.case_name);
    let mut witness = found.witness.clone();
    let fault = match (
        &found.report,
        cause.and_then(|rule| findings.fault_mut(rule)),
    ) {
        (Some(report), Some(cause)) => {
            cause.witness.lines.splice(..0, witness.lines);
            return cause.text += &format!("\n{on_map}, the sanitizer found this: {report}.");
        }
        (Some(report), None) => {
            let right = "A right program stays inside its arrays, and does nothing that C leaves undefined.";
            Fault::new(
                format!("{right} {on_map}, the sanitizer found this: {report}."),
                "",
            )
        }
        (None, _) => {
            let about_it: Vec<_> = source
                .warnings
                .iter()
                .filter(|text| text.contains("uninitialized"))
                .cloned()
                .collect();
            witness
                .lines
                .splice(..0, lines_named(&about_it, source.name));
            let text = format!(
                "We built it twice, so that a variable with no first value held 0 in one build and rubbish \
                 in the other. {on_map}, a right program does the same in both. Yours does not."
            );
            Fault::new(
                text,
                "Give each sum, count and table a value before you use it, as in double sum = 0.",
            )
        }
    };
    let blocks = if found.is_valid_map {
        Blocks::Listed
    } else {
        Blocks::Nothing
    };
    findings.set(Rule::Memory, fault.shown_by(witness).blocking(blocks));
}
