//! From the evidence to one finding for each rule. Nothing here runs a program.

mod arithmetic;
mod calls;
mod conduct;
mod constants;
mod edges;
mod loops;
mod memory;
mod moves;
mod numbers;
mod style;
#[cfg(test)]
mod tests;
mod walk;

use super::evidence::{CaseRun, Evidence, Scripted};
use super::rule::Rule;
use super::settings::Settings;
use crate::marking::{Assessment, Finding, Findings};

/// A source, with the compiler's warnings about it.
pub struct Source<'a> {
    pub bytes: &'a [u8],
    pub warnings: &'a [String],
}

/// `source` is `None` for an executable.
pub fn judge(evidence: &Evidence, source: Option<Source>, settings: &Settings) -> Assessment {
    let mut assessment = match &source {
        Some(source) => judge_source(evidence, source, settings),
        None => {
            let why = Finding::Unavailable(
                "This needs the source, and only an executable was handed in.".into(),
            );
            Findings::all(Rule::NEED_THE_SHIM | Rule::Warnings | Rule::Comments, &why).into()
        }
    };
    let findings = &mut assessment.findings;
    conduct::judge(evidence, &settings.coursework, findings);
    if !reached_its_tables(evidence) {
        let refuses_valid = evidence
            .clearest_runs()
            .iter()
            .any(|one| one.is_valid() && one.refuses);
        let opens_no_file = evidence.baseline().is_none().then_some(Rule::FileName);
        let first = opens_no_file
            .into_iter()
            .chain(refuses_valid.then_some(Rule::Validation));
        findings.stopped_by(first.chain([Rule::Layout, Rule::Memory, Rule::Exit]));
    }
    let (numbers, reason_for_a_look) = numbers::numbers(evidence, findings);
    findings.set(Rule::Numbers, numbers);
    numbers::name_mistakes(evidence, &settings.coursework, findings);
    assessment
        .needs_look
        .extend(reason_for_a_look.map(String::from));
    assessment
}

fn judge_source(evidence: &Evidence, source: &Source, settings: &Settings) -> Assessment {
    let coursework = &settings.coursework;
    let mut assessment = Assessment::default();
    let findings = &mut assessment.findings;
    if let Some(walk) = evidence.walk() {
        *findings = walk::judge(walk, coursework);
    }
    findings.set(Rule::FileName, calls::file_name(evidence, coursework));
    findings.set(
        Rule::Seed,
        calls::seed(evidence.calls.as_ref(), coursework.seed),
    );
    memory::judge(evidence.sanitized.as_ref(), findings);
    if matches!(evidence.scripted, Scripted::Impossible) {
        let why = "The program does not work with our own rand, srand and fopen in place of the library's.";
        let mut rules = Rule::NEED_THE_SHIM;
        if findings.any_failed([Rule::Memory]) {
            rules -= Rule::Memory;
        }
        findings.extend(
            rules
                .iter()
                .map(|rule| (rule, Finding::Unavailable(why.into()))),
        );
        assessment
            .needs_look
            .push("it could not be built or run with scripted draws".into());
    }
    if evidence.has_right_numbers {
        findings.extend(
            (Rule::OF_THE_WALK | Rule::FileName)
                .iter()
                .map(|rule| (rule, Finding::Pass)),
        );
    }
    findings.set(Rule::Warnings, style::warnings(source.warnings));
    findings.set(
        Rule::Comments,
        style::comments(source.bytes, settings.lines_per_comment),
    );
    assessment
}

/// The experiments had a table to read. Where there were none, the real build printed one.
fn reached_its_tables(evidence: &Evidence) -> bool {
    let has_a_table = |one: &CaseRun| one.has_a_table;
    match evidence.scripted_runs() {
        _ if evidence.has_right_numbers => true,
        Some(runs) => runs.baseline.as_ref().is_some_and(has_a_table),
        None => evidence.cases.iter().any(has_a_table),
    }
}
