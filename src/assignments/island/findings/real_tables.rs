//! The rules that a fault of memory breaks in the real runs only.
//!
//! In the experiments, a variable with no first value holds 0. So a rule can pass there, and be broken all the same.

use itertools::Itertools;

use super::numbers::difference_in_words;
use crate::assignments::island::evidence::{CaseRun, Evidence};
use crate::assignments::island::judge::Judgement;
use crate::assignments::island::rule::Rule;
use crate::island::Cell;
use crate::marking::{Cause, Fault, Finding, Findings};

/// Where a fault of memory changes the numbers, the real runs can overturn a pass. A wrong number is
/// charged only if that fault `is_only_cause`.
pub fn with_real_runs(found: Findings, evidence: &Evidence, is_only_cause: bool) -> Findings {
    let overturned = evidence
        .wrong_numbers()
        .flat_map(|(case, judged)| in_run(case, judged, is_only_cause).unwrap_or_default())
        .filter(|&(rule, _)| *found.get(rule) == Finding::Pass)
        .into_grouping_map()
        .reduce(|earlier, _, later| earlier.and(later));
    found.with(overturned)
}

/// The rule that the run's first wrong number breaks, and the rules that its wrong tables hide.
fn in_run(case: &CaseRun, judged: &Judgement, is_only_cause: bool) -> Option<Vec<(Rule, Finding)>> {
    let (found, tables) = (judged.first_difference?, judged.diagnosis?.tables);
    let is_wrong =
        |table: &usize| tables[*table].is_none_or(|own| is_only_cause && !own.mistakes.is_empty());
    let wrong = Vec::from_iter((0..3).filter(is_wrong).map(|table| Rule::OF_TABLE[table]));
    let broken = match case.given.expected.map()?.cells()[found.cell] {
        _ if !is_only_cause => None,
        // With all three tables wrong, the fault may lie in the walks.
        Cell::Land if wrong.len() == 3 => None,
        Cell::Land if found.right == 0.0 => Some(Rule::NoEscape),
        Cell::Land => Some(Rule::OF_TABLE[found.table]),
        _ => Some(Rule::Starts),
    };
    let mut findings = Vec::new();
    if let Some(rule) = broken {
        let text = format!("In the real run on {}.", difference_in_words(case, judged));
        let fault = Fault::new(text, "This follows from the fault under `memory`.");
        let fault = fault.caused_by(Cause::rule(Rule::Memory));
        findings.push((rule, fault.shown_by(case.witness()).into()));
    }
    if broken.is_none_or(|broken| Rule::OF_TABLE.contains(&broken)) {
        let hidden = |rule| (rule, Finding::hidden_by(Some(Rule::Memory)));
        // The broken rule may be among these, but its fault outweighs this finding.
        findings.extend(wrong.into_iter().map(hidden));
    }
    Some(findings)
}
