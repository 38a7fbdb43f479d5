//! The rule `numbers`.

use crate::assignments::island::evidence::{CaseRun, Evidence};
use crate::assignments::island::judge::Judgement;
use crate::assignments::island::rule::Rule;
use crate::island::Cell;
use crate::marking::{Cause, Fault, Finding};
use crate::text::excerpt;

/// `cause` is a failed rule that changes the numbers.
pub fn numbers(evidence: &Evidence, cause: Option<Rule>) -> Finding {
    let valid: Vec<_> = evidence.valid_cases().collect();
    if valid.is_empty() {
        return Finding::Unavailable("The suite has no valid map.".into());
    }
    let passes = valid.iter().filter(|case| case.has_right_numbers()).count();
    let Some((case, judgement)) = evidence.wrong_numbers().next() else {
        return Finding::of(None, passes == valid.len());
    };
    let why = match cause {
        Some(cause) => format!("Mend `{cause}` first."),
        None => "No other rule explains why. `island-escape trace` shows a right program's walks, step by step.".into(),
    };
    let percents = case.tables[0].iter().flat_map(|table| table.cells());
    let impossible = match percents.map(|percent| percent.value).reduce(f64::max) {
        Some(most) if most > 100.0 => {
            format!(" One probability is {most:.2}, but none can be over 100.")
        }
        _ => String::new(),
    };
    let (all, difference) = (valid.len(), difference_in_words(case, judgement));
    let text = format!(
        "The numbers are right on {passes} of {all} maps. On {difference}.{impossible} {why}"
    );
    Fault::new(text, "")
        .caused_by(cause.map(Cause::rule))
        .shown_by(case.witness())
        .into()
}

/// The case's name, and then its first wrong number.
pub fn difference_in_words(case: &CaseRun, judgement: &Judgement) -> String {
    let name = excerpt(&case.given.name);
    let Some(found) = judgement.first_difference else {
        return format!("{name}, {}", judgement.headline());
    };
    let (title, yours) = (found.quantity().title(), excerpt(&found.found.to_string()));
    let kind = match case.given.expected.map().map(|map| map.cells()[found.cell]) {
        Some(Cell::Land) | None => "",
        Some(Cell::Bridge) => ", a bridge,",
        Some(_) => ", a hazard,",
    };
    format!(
        "{name}, cell {}{kind} under \"{title}\" should be {:.2}, and is {yours}",
        found.cell, found.right
    )
}
