//! From the evidence to one finding for each rule. Nothing here runs a program.

mod arithmetic;
mod calls;
mod constants;
mod edges;
mod loops;
mod memory;
mod moves;
mod numbers;
mod output;
mod style;
#[cfg(test)]
mod tests;
mod validation;
mod walk;

use super::evidence::{CaseRun, Evidence, FileUse};
use super::rule::Rule;
use super::settings::Settings;
use crate::marking::{Assessment, Doubt, Finding, Findings, Witness};

const CLOCK_IN_2020: u32 = 1_600_000_000;

/// A source, with the compiler's warnings about it.
pub struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub warnings: &'a [String],
}

/// `source` is `None` for an executable.
pub fn judge(evidence: &Evidence, source: Option<Source>, settings: &Settings) -> Assessment {
    let coursework = &settings.coursework;
    let mut findings = match evidence.walk() {
        _ if evidence.has_right_numbers => Findings::all(Rule::OF_THE_WALK, &Finding::Pass),
        Some(walk) => walk::judge(walk, evidence.memory_fault(), coursework),
        None => Findings::default(),
    };
    findings.set(Rule::FileName, calls::file_name(evidence, coursework));
    findings.set(Rule::Seed, calls::seed(evidence, coursework.seed));
    match source {
        Some(source) => {
            memory::judge(evidence, &source, coursework, &mut findings);
            findings.set(
                Rule::Warnings,
                style::warnings(source.warnings, source.name),
            );
            findings.set(
                Rule::Comments,
                style::comments(source.bytes, settings.lines_per_comment),
            );
        }
        None => {
            let why = Finding::Unavailable(
                "This needs the source, and only an executable was handed in.".into(),
            );
            findings.extend(
                [Rule::Memory, Rule::Warnings, Rule::Comments].map(|rule| (rule, why.clone())),
            );
        }
    }
    validation::judge(evidence, coursework, &mut findings);
    output::judge(evidence, coursework, &mut findings);
    explain_untested_walk(evidence, &mut findings);
    let numbers = numbers::numbers(evidence, &findings);
    findings.set(Rule::Numbers, numbers);
    numbers::name_mistakes(evidence, coursework, &mut findings);

    // A seed from the clock is a fault that we can name, and it changes no other rule's finding.
    let seeds_from_clock = findings.any_failed([Rule::Seed])
        && (evidence.calls.as_ref()).is_some_and(|calls| calls.log.first_seed > CLOCK_IN_2020);
    let reasons = [
        (
            evidence.ignores_map(),
            "its tables do not depend on the map",
        ),
        (
            evidence.is_unsteady && !seeds_from_clock,
            "it does not do the same each time on one map",
        ),
        (
            numbers::are_unexplained(evidence, &findings),
            "its numbers are wrong, and no other rule explains why",
        ),
    ];
    let needs_look = reasons
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, reason)| reason.to_string())
        .collect();
    Assessment {
        needs_look,
        ..findings.into()
    }
}

/// Where the walk could not be tested at all, names the fault that was in the way, or says what was seen.
fn explain_untested_walk(evidence: &Evidence, findings: &mut Findings) {
    if evidence.has_right_numbers || evidence.walk().is_some() {
        return;
    }
    let runs = evidence.clearest_runs();
    let valid = || {
        evidence
            .baseline()
            .into_iter()
            .chain(runs.iter().copied().filter(|one| one.is_valid()))
    };
    let opens_no_file = evidence
        .scripted
        .as_ref()
        .is_some_and(|runs| runs.file_use == FileUse::OpensNone);
    let has_no_table = !valid().any(CaseRun::has_a_table);
    let causes = [
        (Rule::FileName, opens_no_file),
        (
            Rule::Validation,
            has_no_table && valid().any(CaseRun::refuses_before_walking),
        ),
        (Rule::Layout, has_no_table),
        (
            Rule::Memory,
            evidence.baseline().is_some_and(|run| !run.has_a_table())
                && evidence
                    .memory_fault()
                    .is_some_and(|fault| fault.is_valid_map),
        ),
    ];
    let causes = causes
        .into_iter()
        .filter(|&(_, holds)| holds)
        .map(|(rule, _)| rule);
    if findings.any_failed(causes.clone()) {
        return findings.stopped_by(causes);
    }
    let doubt = match evidence.baseline() {
        _ if evidence.ignores_map() => {
            let witness = valid().next().map(CaseRun::witness).unwrap_or_default();
            Doubt::new(
                "It prints the same tables for every map, so they show nothing of its walks.",
                witness,
            )
        }
        Some(baseline) => output::no_tables(baseline),
        None => {
            let text = "Its numbers are not all right, and we could not choose what its rand() returns to \
                find out why. That needs a source that uses the C library's own rand, srand and fopen.";
            Doubt::new(text, Witness::default())
        }
    };
    for rule in Rule::OF_THE_WALK | Rule::FileName | Rule::Seed {
        findings.set_if_untested(rule, doubt.clone());
    }
}
