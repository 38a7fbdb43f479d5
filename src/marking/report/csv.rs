//! A row for each submission.

use std::io::{self, Write};

use super::{mistake_names, rule_names, verdict_names};
use crate::marking::{Outcome, SubmissionMark};
use crate::text::{defuse_csv, write_csv};

const HEADER: [&str; 10] = [
    "name",
    "score",
    "max_score",
    "mistakes",
    "verdicts",
    "warnings",
    "grade",
    "failed_rules",
    "blocked_rules",
    "needs_look",
];

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    let records = class.iter().map(|submission| {
        let marks = &submission.marks;
        let (score, max_score) = marks.score();
        (
            defuse_csv(&submission.name),
            score,
            max_score,
            mistake_names(marks.mistakes()).join(" "),
            verdict_names(marks.verdicts()).join(" "),
            submission.warnings.len(),
            marks.grade().to_string(),
            rule_names(marks, Outcome::Fail).join(" "),
            rule_names(marks, Outcome::Blocked).join(" "),
            defuse_csv(&marks.needs_look.join("; ")),
        )
    });
    write_csv(out, &HEADER, records)
}
