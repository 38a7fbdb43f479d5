//! The class for a spreadsheet, with those who need a person's look first.

use std::io::{self, Write};

use itertools::{Itertools, chain};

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
    pub card: &'a ReportCard,
    pub out_of: f64,
    /// Empty for a student who gets none.
    pub feedback_file: String,
    /// The student's name in the grade book.
    pub book_name: &'a str,
}

pub fn write(out: &mut impl Write, lines: &[Line], rubric: &Rubric) -> io::Result<()> {
    let mut lines: Vec<_> = lines.iter().collect();
    // The zeros for not compiling come early, since they may have a trivial cause.
    lines.sort_by_key(|line| {
        let card = line.card;
        (
            card.standing == MarkingState::Absent,
            card.needs_look().is_empty(),
            card.error.is_none(),
            &card.name,
            &card.id,
        )
    });
    let records = lines.into_iter().map(|line| {
        let card = line.card;
        let (receipt, marks, adjustment) = (&card.receipt, &card.marks, &card.adjustment);
        let grade = card.grade_for_record();
        let cells: [&str; HEADER.len()] = [
            &card.name,
            &card.id,
            &card.needs_look().join("; "),
            &or_empty(grade),
            &or_empty(grade.map(|grade| points(grade, line.out_of))),
            &line.out_of.to_string(),
            yes_or_empty(receipt.is_late),
            &or_empty(receipt.submitted.as_ref()),
            &or_empty(card.error.as_ref()),
            &rule_names(marks, Outcome::Fail).join(" "),
            &or_empty(receipt.file.as_ref()),
            &receipt.other_files.join("; "),
            &receipt.notes.join("; "),
            &line.feedback_file,
            line.book_name,
            &or_empty(card.automatic_grade()),
            &or_empty(adjustment.as_ref().map(Adjustment::change)),
            &or_empty(adjustment.as_ref().map(|rows| rows.reasons().join("; "))),
        ];
        let is_marked = card.standing == MarkingState::Marked;
        let rule_points = rubric.names().map(|name| {
            let is_scored = |rule: &&RuleMark| rule.name == name && rule.status != Outcome::Skipped;
            let rule = marks.rules.iter().find(is_scored).filter(|_| is_marked);
            or_empty(rule.map(|rule| rule.points))
        });
        let held = yes_or_empty(card.is_held()).into();
        chain!(cells.map(defuse_csv), rule_points, [held]).collect_vec()
    });
    // Without a byte-order mark, Excel reads UTF-8 as another encoding.
    write!(out, "\u{FEFF}")?;
    let header = chain!(HEADER, rubric.names(), ["held"]).collect_vec();
    write_csv(out, &header, records)
}
