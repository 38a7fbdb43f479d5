//! The grade book's part in `mark`: all that can be checked is, before marking begins.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::output::warn;
use crate::marking::gradebook::{Cell, GradeBook, MAX_BOOK_BYTES, Plan};
use crate::marking::intake::Submission;
use crate::text::{counted, read_file};

pub fn read(path: &Path) -> Result<GradeBook> {
    let read = || anyhow::Ok(GradeBook::read(read_file(path, MAX_BOOK_BYTES)?)?);
    read().with_context(|| path.display().to_string())
}

/// Lists those who are in only one of the two files, and passes on what the book knows of the rest.
pub fn compare(plan: &Plan, class: &mut [Submission], out_of: Option<f64>) {
    let mut cells = HashMap::<_, Vec<&Cell>>::new();
    for cell in plan.cells() {
        cells.entry(&cell.student).or_default().push(cell);
    }
    let (mut unknown, mut repeated, mut filled) = (Vec::new(), Vec::new(), Vec::new());
    for submission in class {
        let id = || submission.id.clone();
        let Some(cells) = cells.get(&submission.name) else {
            unknown.push(id());
            submission
                .receipt
                .needs_look
                .push("the grade book has no row with this id".into());
            continue;
        };
        repeated.extend((cells.len() > 1).then(id));
        filled.extend(cells.iter().any(|cell| cell.is_filled).then(id));
        submission.receipt.is_late |= cells.iter().any(|cell| cell.is_late);
    }
    for (ids, what) in [
        (&plan.absent, "in the grade book with no submission"),
        (&unknown, "with a submission but not in the grade book"),
        (&repeated, "with several rows, which all get the grade"),
        (&filled, "with a filled cell, which a new grade replaces"),
    ] {
        if !ids.is_empty() {
            let count = counted(ids.len(), "student");
            warn(format_args!("{count} {what}: {}", ids.join(", ")));
        }
    }
    if out_of.is_none() && plan.cells().any(|cell| !cell.has_maximum) {
        warn(
            "the grade book states no maximum, so grades are out of 100; an assignment file's out_of sets another",
        );
    }
    if let Some(out_of) = out_of
        && let Some(cell) = plan.cells().find(|cell| cell.out_of != out_of)
    {
        warn(format_args!(
            "the assignment has out_of = {out_of}, but the grade book's maximum of {} is used",
            cell.out_of
        ));
    }
}
