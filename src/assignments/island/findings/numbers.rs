//! The rule `numbers`, and the known mistakes that reproduce wrong ones.

use crate::assignments::island::evidence::{CaseRun, Evidence};
use crate::assignments::island::model::Mistakes;
use crate::assignments::island::rule::{NO_TABLES, Rule};
use crate::island::Coursework;
use crate::marking::{Fault, Finding, Findings};
use crate::text::excerpt;

/// The finding, and a reason for a person's look if no other rule explains it.
pub fn numbers(evidence: &Evidence, findings: &Findings) -> (Finding, Option<&'static str>) {
    let valid: Vec<_> = evidence.cases.iter().filter(|one| one.is_valid()).collect();
    if valid.is_empty() {
        return (
            Finding::Unavailable("The suite has no valid map.".into()),
            None,
        );
    }
    let passes = valid.iter().filter(|one| one.has_right_numbers()).count();
    let wrong = valid.iter().find_map(|one| {
        let judgement = one.judgement.as_ref()?;
        (judgement.has_tables() && !judgement.numbers.pass()).then_some((one, judgement))
    });
    let Some((CaseRun { case, .. }, judgement)) = wrong else {
        let text = "On some valid maps it prints no tables, and no other rule explains why.";
        return match findings.blocking_rule(NO_TABLES).is_some() {
            _ if passes == valid.len() => (Finding::Pass, None),
            true => (Finding::Untested, None),
            false => (
                Fault::new(text, "").into(),
                Some("it prints no tables for a valid map, and no rule explains why"),
            ),
        };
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
    let (all, name) = (valid.len(), excerpt(&case.name));
    let text = format!("The numbers are right on {passes} of {all} maps. On {name}, {difference}.");
    let mut causes = Rule::OF_THE_WALK | Rule::Seed | Rule::FileName;
    let has_numbers_in_wrong_cells = evidence
        .walk()
        .is_some_and(|walk| walk.is_transposed || walk.misreads_map);
    if has_numbers_in_wrong_cells
        || judgement
            .first_difference
            .is_some_and(|found| found.found.decimals < 2)
    {
        causes |= Rule::Layout;
    }
    match findings.first_failed(causes) {
        Some(cause) => (
            Fault::new(format!("{text} Mend `{cause}` first."), "").into(),
            None,
        ),
        None => {
            let trace = "`island-escape trace` shows a right program's walks, step by step.";
            let fault = Fault::new(format!("{text} No other rule explains why. {trace}"), "");
            (
                fault.into(),
                Some("its numbers are wrong, and no other rule explains why"),
            )
        }
    }
}

/// Each mistake's advice takes the place of the general advice under its rule, or else goes under `numbers`.
pub fn name_mistakes(evidence: &Evidence, coursework: &Coursework, findings: &mut Findings) {
    let (mut in_every_table, mut in_some_tables) = (Mistakes::empty(), Mistakes::empty());
    for diagnosis in evidence
        .cases
        .iter()
        .filter_map(|one| one.judgement.as_ref()?.diagnosis)
    {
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
    for mistake in in_every_table | in_some_tables {
        let (rules, is_sure) = (Rule::of_mistake(mistake), in_every_table.contains(mistake));
        // A match of one table is too little to go on if an experiment cleared the mistake's rule.
        if !is_sure
            && rules
                .iter()
                .all(|rule| *findings.get(rule) == Finding::Pass)
        {
            continue;
        }
        let rule = findings.first_failed(rules).unwrap_or(Rule::Numbers);
        if let Some(fault) = findings.fault_mut(rule) {
            let extent = if is_sure {
                ""
            } else {
                ", seen in some of your tables"
            };
            if is_sure {
                fault.advice.clear();
            }
            fault.notes.push(format!(
                "Known mistake {mistake}{extent}: {}",
                mistake.advice(coursework)
            ));
        }
    }
}
