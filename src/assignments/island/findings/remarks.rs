//! What other evidence adds to a fault's feedback. A remark never changes a rule's status or its points.

use super::memory;
use crate::assignments::island::evidence::Evidence;
use crate::assignments::island::model::Mistakes;
use crate::assignments::island::rule::Rule;
use crate::island::Coursework;
use crate::marking::{Cause, Fault, Findings};

/// The fault under `rule`, with the sanitizer's report and the known mistakes that belong to it.
pub fn with_remarks(
    rule: Rule,
    mut fault: Fault,
    evidence: &Evidence,
    found: &Findings,
    coursework: &Coursework,
) -> Fault {
    if memory::cause_in_walk(evidence, found, coursework) == Some(rule)
        && let Some(damage) = evidence.memory_fault_on_valid_map()
    {
        let shows_at = damage.witness.lines.first();
        fault.witness.lines.extend(shows_at);
        fault.text += &format!("\n{}", memory::sanitizer_found(damage));
        fault
            .text
            .extend(shows_at.map(|line| format!(" Line {line} is only where the fault shows.")));
    }

    let (mut in_every_table, mut in_some_tables) = (Mistakes::empty(), Mistakes::empty());
    let judgements = || evidence.wrong_numbers().map(|(_, judged)| judged);
    for diagnosis in judgements().filter_map(|judged| judged.diagnosis) {
        let by_table = diagnosis.tables.iter().flatten();
        match diagnosis.whole {
            Some(whole) => in_every_table |= whole.mistakes,
            None => in_some_tables.extend(by_table.map(|table| table.mistakes)),
        }
    }
    let explain_everything = judgements().all(|judged| judged.explanation().is_some());
    for mistake in in_every_table | in_some_tables {
        // A mistake goes under its own failed rule, or else under `numbers` if the mistake reproduces all three tables.
        let is_sure = in_every_table.contains(mistake);
        let own_rule = found.first_failed(Rule::of_mistake(mistake));
        if own_rule.or(is_sure.then_some(Rule::Numbers)) != Some(rule) {
            continue;
        }
        if explain_everything || fault.cause == Some(Cause::slip(mistake)) {
            fault.advice.clear();
        }
        let extent = match is_sure {
            true => "",
            false => ", seen in some of your tables",
        };
        let advice = mistake.advice(coursework);
        let note = format!("Known mistake {mistake}{extent}: {advice}");
        fault.notes.push(note);
    }
    fault
}
