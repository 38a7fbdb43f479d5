//! From the evidence to one finding for each rule. Nothing here runs a program.

mod arithmetic;
mod calls;
mod causes;
mod constants;
mod edges;
mod loops;
mod memory;
mod moves;
mod numbers;
mod output;
mod real_tables;
mod remarks;
mod style;
#[cfg(test)]
mod tests;
mod validation;
mod walk;

use enumset::EnumSet;

use self::validation::{error_report, validation};
use super::evidence::Evidence;
use super::rule::Rule::{self, *};
use super::settings::MarkingSettings;
use crate::marking::{Assessment, Finding, Findings};

/// A source, with the compiler's warnings about it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub warnings: &'a [String],
}

/// `source` is `None` for an executable.
pub fn judge(
    evidence: &Evidence,
    source: Option<Source>,
    settings: &MarkingSettings,
) -> Assessment {
    let found = find(evidence, source, settings);
    let explained = |rule| match found.get(rule).clone() {
        Finding::Untested => causes::why_untested(rule, evidence, &found),
        // The experiments on the walk use every letter.
        Finding::Undecided(_)
            if Rule::OF_THE_WALK.contains(rule) && evidence.refused_letter().is_some() =>
        {
            causes::why_untested(rule, evidence, &found)
        }
        Finding::Fail(fault) => {
            remarks::with_remarks(rule, fault, evidence, &found, &settings.coursework).into()
        }
        finding => finding,
    };
    let rules = EnumSet::<Rule>::all().iter();
    let mut judgements = evidence.cases.iter().flat_map(|case| &case.judgement);
    let remark = judgements.find_map(|judged| judged.remark);
    Assessment {
        cases: Vec::new(),
        findings: rules.map(|rule| (rule, explained(rule))).collect(),
        needs_look: reasons_for_a_look(evidence, &found),
        remarks: Vec::from_iter(remark.map(String::from)),
    }
}

/// What each rule's own evidence shows.
fn find(evidence: &Evidence, source: Option<Source>, settings: &MarkingSettings) -> Findings {
    let coursework = &settings.coursework;
    let of_source = |judge: &dyn Fn(Source) -> Finding| {
        let why = "This needs the source, and only an executable was handed in.";
        source.map_or(Finding::Unavailable(why.into()), judge)
    };
    let walk = walk::judge(evidence, coursework);
    let memory = of_source(&|source| memory::memory(evidence, source, &walk, coursework));
    let (runs, accepted) = (evidence.clearest_runs(), output::accepted_runs(evidence));
    let can_crash = walk.any_failed(causes::CAN_CRASH) || memory.fault().is_some();
    let comments = |source: Source| style::comments(source.bytes, settings.lines_per_comment);
    let mut found = walk.with([
        (FileName, calls::file_name(evidence, coursework)),
        (Seed, calls::seed(evidence, coursework.seed)),
        (Layout, output::layout(&accepted, evidence, coursework)),
        (Validation, validation(&runs, evidence, coursework)),
        (ErrorReport, error_report(&runs, &coursework.error_text)),
        (Exit, output::exit(&accepted, can_crash)),
        (Memory, memory),
        (Warnings, of_source(&style::warnings)),
        (Comments, of_source(&comments)),
    ]);

    // These findings depend on all the others.
    let cause = causes::cause_of_wrong_numbers(evidence, &found);
    let damage = evidence.memory_fault_on_valid_map();
    if found.any_failed([Memory]) && damage.is_some_and(|own| own.changes_numbers) {
        found = real_tables::with_real_runs(found, evidence, cause == Some(Memory));
    }
    found.with([(Numbers, numbers::numbers(evidence, cause))])
}

fn reasons_for_a_look(evidence: &Evidence, found: &Findings) -> Vec<String> {
    // A seed from the clock is a fault that we can name, and it changes no other rule's finding.
    let seeds_from_clock = found.any_failed([Seed])
        && (evidence.calls.as_ref())
            .is_some_and(|calls| calls.log.first_seed > calls::CLOCK_IN_2020);
    let numbers = found.get(Numbers).fault();
    let reasons = [
        (evidence.ignores_map()).then_some("its tables do not depend on the map"),
        (evidence.is_unsteady && !seeds_from_clock)
            .then_some("it does not do the same each time on one map"),
        (numbers.is_some_and(|fault| fault.cause.is_none()))
            .then_some("its numbers are wrong, and no other rule explains why"),
    ];
    reasons.into_iter().flatten().map(String::from).collect()
}
