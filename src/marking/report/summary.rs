//! The class for a spreadsheet, with those who need a person's look first.

use std::io::{self, Write};

use super::{or_empty, rule_names, yes_or_empty};
use crate::marking::{Outcome, SubmissionMark, points};
use crate::text::{defuse_csv, write_csv};

const HEADER: [&str; 14] = [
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
];

pub struct Line<'a> {
    pub submission: &'a SubmissionMark,
    pub out_of: f64,
    pub feedback_file: String,
}

pub fn write(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    let mut lines: Vec<_> = lines.iter().collect();
    // Next come the zeros for not compiling, which may have a trivial cause.
    lines.sort_by_key(|Line { submission, .. }| {
        (
            submission.marks.needs_look.is_empty(),
            submission.error.is_none(),
        )
    });
    let records = lines.into_iter().map(|line| {
        let SubmissionMark {
            name,
            id,
            receipt,
            marks,
            ..
        } = line.submission;
        let grade = line.submission.grade_for_record();
        let cells: [&str; HEADER.len()] = [
            name,
            id,
            &marks.needs_look.join("; "),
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
        ];
        cells.map(defuse_csv)
    });
    // Without a byte-order mark, Excel reads UTF-8 as another encoding.
    write!(out, "\u{FEFF}")?;
    write_csv(out, &HEADER, records)
}
