//! A writer for each format of a class's marks.

pub mod board;
pub mod checklist;
pub mod csv;
pub mod feedback;
pub mod figures;
pub mod gradescope;
pub mod json;
pub mod junit;
pub mod summary;

use super::{Marks, Mending, NamedMistake, Outcome, ReportCard, Verdict};

/// What was handed in and what staff decided, a sentence each. Empty if there is nothing to tell but the file's
/// name, and the student's name and id are the same.
fn receipt_lines(card: &ReportCard) -> Vec<String> {
    let receipt = &card.receipt;
    let mut lines = Vec::new();
    if let Some(time) = &receipt.submitted {
        lines.push(format!("Submitted: {time}"));
    }
    if receipt.is_late {
        lines.push("Handed in late.".into());
    }
    if !receipt.other_files.is_empty() {
        lines.push(format!("Not marked: {}", receipt.other_files.join(", ")));
    }
    lines.extend(receipt.notes.iter().map(|note| format!("Note: {note}")));
    let is_obvious = lines.is_empty() && card.name == card.id;
    if let Some(file) = receipt.file.as_ref().filter(|_| !is_obvious) {
        lines.insert(0, format!("Marked: {file}"));
    }
    lines.extend(card.mending.iter().map(|mending| match mending {
        Mending::Chosen(file) => format!("Staff chose {file}, and that was marked."),
        Mending::Difference(_) => {
            "Staff mended a copy of the program, and that copy was marked in its place.".into()
        }
    }));
    if let Some(adjustment) = card.shown_adjustment() {
        let automatic = card
            .automatic_grade()
            .map_or("none".into(), |grade| format!("{grade}/100"));
        lines.push(format!(
            "Automatic grade: {automatic}. Staff looked at this, and decided: {}.",
            adjustment.change()
        ));
        for reason in adjustment.reasons() {
            lines.push(format!("Reason: {reason}"));
        }
    }
    lines
}

/// What a student is told when the marker failed.
fn apology(cause: &str) -> String {
    format!(
        "This was not marked, because the marking itself failed. That is no fault of the program. The cause: {cause}."
    )
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn yes_or_empty(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "" }
}

fn verdict_names(verdicts: impl IntoIterator<Item = Verdict>) -> Vec<&'static str> {
    verdicts.into_iter().map(Into::into).collect()
}

fn mistake_names<'a>(mistakes: impl IntoIterator<Item = &'a NamedMistake>) -> Vec<&'a str> {
    mistakes
        .into_iter()
        .map(|mistake| mistake.name.as_str())
        .collect()
}

fn rule_names(marks: &Marks, status: Outcome) -> Vec<&'static str> {
    marks.rules_with(status).map(|rule| rule.name).collect()
}
