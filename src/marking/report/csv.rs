//! A row for each submission, for a grade book.

use std::io::{self, Write};

use super::verdict_names;
use crate::marking::class::SubmissionMark;
use crate::text::{defuse_csv, write_csv};

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    let records = class.iter().map(|mark| {
        let mistakes: Vec<_> = mark
            .mistakes()
            .iter()
            .map(|mistake| mistake.name())
            .collect();
        let verdicts = verdict_names(mark.verdicts()).join(" ");
        (
            defuse_csv(&mark.name),
            mark.score(),
            mark.max_score(),
            mistakes.join(" "),
            verdicts,
            mark.build.warnings.len(),
        )
    });
    write_csv(
        out,
        &[
            "name",
            "score",
            "max_score",
            "mistakes",
            "verdicts",
            "warnings",
        ],
        records,
    )
}
