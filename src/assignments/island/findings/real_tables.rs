//! The rules that a fault of memory breaks in the real runs only.
//!
//! In the experiments, a variable with no first value holds 0. So a rule can pass there, and be broken all the same.

use super::numbers::difference_in_words;
use crate::assignments::island::evidence::Evidence;
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Quantity};
use crate::marking::{Cause, Fault, Finding};

/// What the real runs show of `rule`, where a fault of memory changes the numbers. A wrong number is
/// charged only if that fault `is_only_cause`.
pub fn in_real_runs(rule: Rule, evidence: &Evidence, is_only_cause: bool) -> Finding {
    let findings = evidence.wrong_numbers().filter_map(|(case, judged)| {
        let (found, tables) = (judged.first_difference?, judged.diagnosis?.tables);
        let is_wrong = |table: &usize| {
            tables[*table].is_none_or(|own| is_only_cause && !own.mistakes.is_empty())
        };
        let wrong = Vec::from_iter((0..3).filter(is_wrong).map(|table| Rule::OF_TABLE[table]));
        let first = Quantity::COURSEWORK
            .iter()
            .position(|&own| own == found.quantity)?;
        let broken = match case.given.expected.map()?.cells()[found.cell] {
            _ if !is_only_cause => None,
            // With all three tables wrong, the fault may lie in the walks.
            Cell::Land if wrong.len() == 3 => None,
            Cell::Land if found.right == 0.0 => Some(Rule::NoEscape),
            Cell::Land => Some(Rule::OF_TABLE[first]),
            _ => Some(Rule::Starts),
        };
        if broken == Some(rule) {
            let text = format!("In the real run on {}.", difference_in_words(case, judged));
            let fault = Fault::new(text, "This follows from the fault under `memory`.");
            let fault = fault.caused_by(Cause::rule(Rule::Memory));
            return Some(fault.shown_by(case.witness()).into());
        }
        let is_of_a_formula = broken.is_none_or(|broken| Rule::OF_TABLE.contains(&broken));
        (is_of_a_formula && wrong.contains(&rule)).then(|| Finding::hidden_by(Some(Rule::Memory)))
    });
    findings.fold(Finding::Pass, Finding::and)
}
