//! The class for a spreadsheet, with those who need a person's look first.

use std::io::{self, Write};

use itertools::Itertools;

use super::{or_empty, rule_names, yes_or_empty};
use crate::marking::{Adjustment, MarkingState, Outcome, ReportCard, Rubric, RuleMark, points};
use crate::text::{defuse_csv, write_csv};

/// A column for each rule follows these, and then `held`.
const HEADER: [&str; 18] = [
    "name",
    "id",
    "needs_look",
    "grade",
    "points",
    "out_of",
    "late",
    "submitted",
    "error",
    "failed_rules",
    "file",
    "other_files",
    "notes",
    "feedback",
    "book_name",
    "automatic_grade",
    "adjustment",
    "reason",
];

pub struct Line<'a> {
    pub submission: &'a ReportCard,
    pub out_of: f64,
    /// Empty for a student who gets none.
    pub feedback_file: String,
    /// The student's name in the grade book.
    pub book_name: &'a str,
}

pub fn write(out: &mut impl Write, lines: &[Line], rubric: &Rubric) -> io::Result<()> {
    let mut lines: Vec<_> = lines.iter().collect();
    // Next come the zeros for not compiling, which may have a trivial cause.
    lines.sort_by_key(|Line { submission, .. }| {
        (
            submission.standing == MarkingState::Absent,
            submission.needs_look().is_empty(),
            submission.error.is_none(),
            &submission.name,
            &submission.id,
        )
    });
    let records = lines.into_iter().map(|line| {
        let ReportCard {
            name,
            id,
            receipt,
            marks,
            adjustment,
            ..
        } = line.submission;
        let grade = line.submission.grade_for_record();
        let cells: [&str; HEADER.len()] = [
            name,
            id,
            &line.submission.needs_look().join("; "),
            &or_empty(grade),
            &or_empty(grade.map(|grade| points(grade, line.out_of))),
            &line.out_of.to_string(),
            yes_or_empty(receipt.is_late),
            &or_empty(receipt.submitted.as_ref()),
            &or_empty(line.submission.error.as_ref()),
            &rule_names(marks, Outcome::Fail).join(" "),
            &or_empty(receipt.file.as_ref()),
            &receipt.other_files.join("; "),
            &receipt.notes.join("; "),
            &line.feedback_file,
            line.book_name,
            &or_empty(line.submission.automatic_grade()),
            &or_empty(adjustment.as_ref().map(Adjustment::change)),
            &or_empty(adjustment.as_ref().map(|rows| rows.reasons().join("; "))),
        ];
        let rule_points = rubric.names().map(|name| {
            let is_scored = |rule: &&RuleMark| rule.name == name && rule.status != Outcome::Skipped;
            let rule = marks
                .rules
                .iter()
                .find(is_scored)
                .filter(|_| line.submission.standing == MarkingState::Marked);
            or_empty(rule.map(|rule| rule.points))
        });
        cells
            .map(defuse_csv)
            .into_iter()
            .chain(rule_points)
            .chain([yes_or_empty(line.submission.is_held()).into()])
            .collect::<Vec<_>>()
    });
    // Without a byte-order mark, Excel reads UTF-8 as another encoding.
    write!(out, "\u{FEFF}")?;
    write_csv(
        out,
        &Vec::from_iter(HEADER.into_iter().chain(rubric.names()).chain(["held"])),
        records,
    )
}
