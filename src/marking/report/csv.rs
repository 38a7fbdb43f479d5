//! A row for each submission.

use std::io::{self, Write};

use super::{mistake_names, or_empty, rule_names, verdict_names, yes_or_empty};
use crate::marking::{Outcome, ReportCard};
use crate::text::{defuse_csv, write_csv};

const HEADER: [&str; 13] = [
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
    "id",
    "late",
    "notes",
];

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    let records = class.iter().map(|card| {
        let marks = &card.marks;
        let (score, max_score) = card.score().unzip();
        (
            defuse_csv(&card.name),
            score,
            max_score,
            mistake_names(marks.mistakes()).join(" "),
            verdict_names(marks.verdicts()).join(" "),
            card.warnings.len(),
            or_empty(card.grade()),
            rule_names(marks, Outcome::Fail).join(" "),
            rule_names(marks, Outcome::Blocked).join(" "),
            defuse_csv(&card.needs_look().join("; ")),
            defuse_csv(&card.id),
            yes_or_empty(card.receipt.is_late),
            defuse_csv(&card.receipt.notes.join("; ")),
        )
    });
    write_csv(out, &HEADER, records)
}
