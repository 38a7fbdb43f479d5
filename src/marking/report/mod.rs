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
pub mod text;

use super::{Adjustment, Marks, Mending, NamedMistake, Outcome, ReportCard, Verdict};

/// What a report leads with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    /// The grade, and the rules.
    Grade,
    /// The score, and the cases.
    Score,
}

/// A rule or a case, for the formats that list tests.
struct Test {
    name: String,
    points: f64,
    max_points: f64,
    passed: bool,
    /// False for a test that cannot cost anything.
    counts: bool,
    summary: String,
    feedback: String,
}

fn tests(marks: &Marks, lead: Lead) -> Vec<Test> {
    match lead {
        Lead::Grade => marks
            .rules
            .iter()
            .map(|rule| Test {
                name: rule.name.into(),
                points: rule.points,
                max_points: rule.max_points,
                passed: rule.status == Outcome::Pass,
                counts: rule.max_points > 0.0,
                summary: rule.status.to_string(),
                feedback: rule.feedback.clone(),
            })
            .collect(),
        Lead::Score => marks
            .cases
            .iter()
            .map(|case| Test {
                name: case.name.clone(),
                points: case.score.into(),
                max_points: case.max_score.into(),
                passed: case.passed(),
                counts: case.scored,
                summary: verdict_names(case.verdicts()).join(", "),
                feedback: case.feedback().join("\n"),
            })
            .collect(),
    }
}

/// What was handed in and what staff decided, a sentence each. Empty for a plain class's student with one ordinary
/// file.
fn receipt_lines(submission: &ReportCard) -> Vec<String> {
    let receipt = &submission.receipt;
    let mut lines = Vec::new();
    lines.extend(
        receipt
            .submitted
            .iter()
            .map(|time| format!("Submitted: {time}")),
    );
    if receipt.is_late {
        lines.push("Handed in late.".into());
    }
    if !receipt.other_files.is_empty() {
        lines.push(format!("Not marked: {}", receipt.other_files.join(", ")));
    }
    lines.extend(receipt.notes.iter().map(|note| format!("Note: {note}")));
    let is_obvious = lines.is_empty() && submission.name == submission.id;
    if let Some(file) = receipt.file.as_ref().filter(|_| !is_obvious) {
        lines.insert(0, format!("Marked: {file}"));
    }
    lines.extend(submission.mending.iter().map(|mending| match mending {
        Mending::Chosen(file) => format!("Staff chose {file}, and that was marked."),
        Mending::Difference(_) => {
            "Staff mended a copy of the program, and that copy was marked in its place.".into()
        }
    }));
    if let Some(adjustment) = submission
        .adjustment
        .as_ref()
        .and_then(Adjustment::without_holds)
    {
        let automatic = submission
            .automatic_grade()
            .map_or("none".into(), |grade| format!("{grade}/100"));
        lines.push(format!(
            "Automatic grade: {automatic}. Staff looked at this, and decided: {}.",
            adjustment.change()
        ));
        lines.extend(
            adjustment
                .reasons()
                .map(|reason| format!("Reason: {reason}")),
        );
    }
    lines
}

/// The compiler's errors after the first, and the advice on them. Empty if there are none.
fn further_errors(submission: &ReportCard) -> String {
    match &submission.errors[..] {
        [_, rest @ ..] if !rest.is_empty() => format!("Also:\n  {}", rest.join("\n  ")),
        _ => String::new(),
    }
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
