//! The rule `memory`.

use crate::assignments::island::evidence::Sanitized;
use crate::assignments::island::rule::{Rule, UNSAFE_WALK};
use crate::marking::{Fault, Finding, Findings};

/// What a broken rule of the walk causes is told under that rule, and is not charged as a second fault.
pub fn judge(sanitized: Option<&Sanitized>, findings: &mut Findings) {
    let Some(Sanitized {
        first_report,
        clean_run,
    }) = sanitized
    else {
        let why = "The sanitizers do not work here, with this compiler and this program.";
        return findings.set(Rule::Memory, Finding::Unavailable(why.into()));
    };
    let Some(report) = first_report else {
        return findings.set(Rule::Memory, Finding::of(None, clean_run.is_some()));
    };
    let kind = if report.is_valid_map {
        "a valid"
    } else {
        "an invalid"
    };
    let text = format!("On {kind} map like {}, {}", report.case_name, report.text);
    let cause = findings
        .first_failed(UNSAFE_WALK.iter().copied())
        .filter(|_| report.spares_baseline);
    match cause.and_then(|rule| findings.fault_mut(rule)) {
        Some(fault) => fault.notes.push(text),
        None => {
            let right = "A right program stays inside its arrays, and does nothing that C leaves undefined.";
            findings.set(Rule::Memory, Fault::new(format!("{right} {text}"), ""));
        }
    }
}
