//! The rule `memory`, and what a fault of memory keeps us from charging elsewhere.

use super::Source;
use super::causes::UNSAFE_WALK;
use super::validation::TEST_FOR_NULL;
use crate::assignments::island::evidence::{Evidence, MemoryFault};
use crate::assignments::island::rule::Rule;
use crate::assignments::shim::NoShim;
use crate::island::{Cell, Coursework};
use crate::marking::{Doubt, Fault, Finding, Findings, Witness, lines_named};

/// `walk` has the findings for the rules of the walk.
pub fn memory(
    evidence: &Evidence,
    source: Source,
    walk: &Findings,
    coursework: &Coursework,
) -> Finding {
    match (&evidence.sanitized, evidence.memory_fault()) {
        (_, Some(found)) => Finding::hidden_by(cause_in_walk(evidence, walk, coursework))
            .or(fault(found, source, evidence)),
        (Some(Ok(sanitized)), _) => Finding::of(None, sanitized.reached_tables),
        (Some(Err(NoShim::ForThisSource)), _) => {
            let text = "It does not build with the sanitizers and our own rand, srand and fopen.";
            Doubt::new(text, Witness::default()).into()
        }
        _ => Finding::Unavailable("The sanitizers do not work on this machine.".into()),
    }
}

/// The broken rule of the walk that leads to the sanitizer's report. The report is then no second fault.
pub fn cause_in_walk(
    evidence: &Evidence,
    found: &Findings,
    coursework: &Coursework,
) -> Option<Rule> {
    let fault = evidence
        .memory_fault_on_valid_map()
        .filter(|fault| fault.report.is_some())?;
    let walk = evidence.walk()?;
    let walker = walk.fit().map(|fit| fit.walker);
    let suspects = UNSAFE_WALK.iter().copied().filter(|&rule| match rule {
        Rule::Walks => walker.is_some_and(|walker| walker.walks > coursework.walks),
        Rule::Hazards => walk.has_wrong_effect_for(Cell::Bridge),
        _ if !fault.baseline_is_clean => false,
        Rule::NoEscape => fault.shows_without_escapes,
        // Too few steps, and the known mistakes at an edge, keep a walk inside its arrays.
        Rule::StepLimit => walker.is_none_or(|walker| walker.limit > coursework.steps),
        Rule::Edges => walker.is_none_or(|walker| walker.at_edges.is_empty()),
        _ => true,
    });
    found.first_failed(suspects)
}

/// A write outside an array, or a value that was never set, can spoil any table. The runs that test the tables come near no edge.
pub fn may_spoil_tables(evidence: &Evidence, edges: &Finding) -> bool {
    let is_at_an_edge = |fault: &MemoryFault| fault.baseline_is_clean && edges.fault().is_some();
    (evidence.memory_fault_on_valid_map()).is_some_and(|fault| !is_at_an_edge(fault))
}

fn on_map(found: &MemoryFault) -> String {
    match found.is_valid_map {
        _ if found.has_no_file => "With no file".into(),
        true => format!("On a valid map like {}", found.case_name),
        false => format!("On an invalid map like {}", found.case_name),
    }
}

pub fn sanitizer_found(found: &MemoryFault) -> String {
    let report = found.report.as_deref().unwrap_or_default();
    format!("{}, the sanitizer found this: {report}.", on_map(found))
}

fn fault(found: &MemoryFault, source: Source, evidence: &Evidence) -> Fault {
    let mut witness = found.witness.clone();
    if found.has_no_file {
        if let Some(runs) = &evidence.scripted {
            witness.lines.extend(runs.opening.lines.first());
        }
        let right = "A right program refuses a missing file.";
        let text = format!("{right} {}", sanitizer_found(found));
        return Fault::new(text, TEST_FOR_NULL)
            .shown_by(witness)
            .hiding_nothing_if(true);
    }
    let fault = if found.report.is_some() {
        let right =
            "A right program stays inside its arrays, and does nothing that C leaves undefined.";
        witness.caption = "The fault shows at this line, and may begin earlier:";
        Fault::new(format!("{right} {}", sanitizer_found(found)), "")
    } else {
        let mut warnings = source.warnings.to_vec();
        warnings.retain(|text| text.contains("uninitialized"));
        let lines = lines_named(&warnings, source.name);
        witness.lines.splice(..0, lines);
        let text = format!(
            "We built it twice, so that an uninitialized variable held 0 in one build and rubbish \
             in the other. {}, a right program does the same in both. Yours does not.",
            on_map(found)
        );
        let advice = "So it reads a value that was never set: a variable with no first value, or an element \
            of an array in which nothing was stored.";
        Fault::new(text, advice)
    };
    fault
        .shown_by(witness)
        .hiding_nothing_if(!found.is_valid_map)
}
