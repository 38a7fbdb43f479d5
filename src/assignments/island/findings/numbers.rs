//! The rule `numbers`, and the known mistakes that reproduce wrong ones.

use crate::assignments::island::evidence::{CaseRun, Evidence, FileForm};
use crate::assignments::island::judge::Judgement;
use crate::assignments::island::model::Mistakes;
use crate::assignments::island::rule::Rule;
use crate::island::Coursework;
use crate::marking::{Fault, Finding, Findings};
use crate::text::excerpt;

/// Each run with three tables that are not right.
fn wrong_runs(evidence: &Evidence) -> impl Iterator<Item = (&CaseRun, &Judgement)> {
    evidence.cases.iter().filter_map(|one| {
        let judgement = one.judgement.as_ref()?;
        (judgement.has_tables() && !judgement.numbers.pass()).then_some((one, judgement))
    })
}

pub fn numbers(evidence: &Evidence, findings: &Findings) -> Finding {
    let valid: Vec<_> = evidence.cases.iter().filter(|one| one.is_valid()).collect();
    if valid.is_empty() {
        return Finding::Unavailable("The suite has no valid map.".into());
    }
    let passes = valid.iter().filter(|one| one.has_right_numbers()).count();
    let Some((one, judgement)) = wrong_runs(evidence).next() else {
        return Finding::of(None, passes == valid.len());
    };
    let difference = judgement.first_difference.map_or_else(
        || judgement.headline(),
        |found| {
            let (title, yours) = (found.quantity.title(), excerpt(&found.found.to_string()));
            format!(
                "cell {} under \"{title}\" should be {:.2}, and is {yours}",
                found.cell, found.right
            )
        },
    );
    let cause = cause(evidence, findings);
    let why = match cause {
        Some(cause) => format!("Mend `{cause}` first."),
        None => "No other rule explains why. `island-escape trace` shows a right program's walks, step by step.".into(),
    };
    let (all, name) = (valid.len(), excerpt(&one.case.name));
    let text =
        format!("The numbers are right on {passes} of {all} maps. On {name}, {difference}. {why}");
    Fault::new(text, "")
        .caused_by(cause)
        .shown_by(one.witness())
        .into()
}

pub fn are_unexplained(evidence: &Evidence, findings: &Findings) -> bool {
    findings.any_failed([Rule::Numbers]) && cause(evidence, findings).is_none()
}

/// The first failed rule whose fault changes the numbers.
fn cause(evidence: &Evidence, findings: &Findings) -> Option<Rule> {
    let mut causes = Rule::OF_THE_WALK | Rule::Seed | Rule::FileName;
    let misreads = evidence
        .scripted
        .as_ref()
        .is_some_and(|runs| runs.form != FileForm::RIGHT)
        || evidence
            .walk()
            .is_some_and(|walk| walk.transposed.is_some() || walk.misreads_map);
    let lacks_decimals = |(_, judged): (_, &Judgement)| {
        judged
            .first_difference
            .is_some_and(|at| at.found.decimals < 2)
    };
    if misreads || wrong_runs(evidence).any(lacks_decimals) {
        causes |= Rule::Layout;
    }
    if evidence
        .memory_fault()
        .is_some_and(|fault| fault.is_valid_map)
    {
        causes |= Rule::Memory;
    }
    findings.first_failed(causes)
}

/// Each mistake goes under its failed rule. One that gives all of an output's numbers may go under `numbers`.
/// Where the mistakes account for every wrong output, their advice takes the place of the rule's.
pub fn name_mistakes(evidence: &Evidence, coursework: &Coursework, findings: &mut Findings) {
    let (mut in_every_table, mut in_some_tables) = (Mistakes::empty(), Mistakes::empty());
    for diagnosis in wrong_runs(evidence).filter_map(|(_, judged)| judged.diagnosis) {
        match diagnosis.whole {
            Some(found) => in_every_table |= found.mistakes,
            None => in_some_tables.extend(
                diagnosis
                    .tables
                    .iter()
                    .flatten()
                    .map(|found| found.mistakes),
            ),
        }
    }
    let explain_everything = wrong_runs(evidence).all(|(_, judged)| judged.explanation().is_some());
    for mistake in in_every_table | in_some_tables {
        let is_sure = in_every_table.contains(mistake);
        let rule = findings
            .first_failed(Rule::of_mistake(mistake))
            .or(is_sure.then_some(Rule::Numbers));
        if let Some(fault) = rule.and_then(|rule| findings.fault_mut(rule)) {
            let (advice, extent) = (
                mistake.advice(coursework),
                if is_sure {
                    ""
                } else {
                    ", seen in some of your tables"
                },
            );
            if explain_everything || fault.advice == advice {
                fault.advice.clear();
            }
            fault
                .notes
                .push(format!("Known mistake {mistake}{extent}: {advice}"));
        }
    }
}
