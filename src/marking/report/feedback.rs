//! One student's feedback, which can be read by itself and tells of nobody else.

use std::collections::HashSet;
use std::io::{self, Write};

use super::checklist::{write_findings, write_wrapped};
use super::receipt_lines;
use crate::marking::intake::safe_file_name;
use crate::marking::{SubmissionMark, points};
use crate::text::printable;

/// `out_of` is the scale that the grade is recorded on.
pub fn write(out: &mut impl Write, submission: &SubmissionMark, out_of: f64) -> io::Result<()> {
    let (name, id) = (printable(&submission.name), printable(&submission.id));
    if name == id || name.ends_with(&format!("({id})")) {
        writeln!(out, "Feedback for {name}")?;
    } else {
        writeln!(out, "Feedback for {name} ({id})")?;
    }
    let range = submission.range_note();
    match submission.grade_for_record() {
        Some(grade) if out_of == 100.0 => writeln!(out, "Grade: {grade}/100{range}")?,
        Some(grade) => writeln!(
            out,
            "Grade: {grade}/100, which is {} out of {out_of}{range}",
            points(grade, out_of)
        )?,
        None => writeln!(out, "No grade yet: a member of staff has to look at this.")?,
    }
    let mut lines = receipt_lines(submission);
    if lines.is_empty() {
        lines.extend(
            submission
                .receipt
                .file
                .iter()
                .map(|file| format!("Marked: {file}")),
        );
    }
    for line in lines {
        write_wrapped(out, "", &printable(&line))?;
    }
    writeln!(out)?;
    if submission.grade_for_record().is_some() {
        writeln!(
            out,
            "Each name below is a rule that the assignment sets. Mend any that fail from the top.\n"
        )?;
    }
    write_findings(out, submission, true)?;
    submission
        .compiler
        .iter()
        .try_for_each(|compiler| writeln!(out, "\nBuilt by {}", printable(compiler)))
}

/// One for each submission. They differ even where a file system ignores case.
pub fn file_names(class: &[SubmissionMark]) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |submission: &SubmissionMark| {
        let id = safe_file_name(&submission.id);
        let (mut stem, mut number) = (id.clone(), 1);
        while !taken.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{id}-{number}");
        }
        stem + ".txt"
    };
    class.iter().map(file_name).collect()
}
