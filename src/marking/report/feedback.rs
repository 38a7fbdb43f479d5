//! One student's feedback, which can be read by itself and tells of nobody else.

use std::io::{self, Write};

use super::checklist::{write_findings, write_wrapped};
use super::receipt_lines;
use crate::marking::intake::name_with_id;
use crate::marking::{Adjustment, Mending, ReportCard, points};
use crate::text::printable;

/// `out_of` is the scale that the grade is recorded on.
fn write(out: &mut impl Write, submission: &ReportCard, out_of: f64) -> io::Result<()> {
    writeln!(
        out,
        "Feedback for {}",
        printable(&name_with_id(&submission.name, &submission.id))
    )?;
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
    if let Some(Mending::Difference(difference)) = &submission.mending {
        writeln!(
            out,
            "\nStaff removed the lines marked -, and added those marked +:"
        )?;
        write_wrapped(out, "", &textwrap::indent(difference, "  "))?;
    }
    writeln!(out)?;
    if submission.automatic_grade().is_some() && !submission.marks.rules.is_empty() {
        writeln!(
            out,
            "Each name below is a rule that the assignment sets. Mend any that fail from the top.\n"
        )?;
    }
    write_findings(out, submission)?;
    if !submission.marks.needs_look.is_empty() {
        writeln!(out, "  Staff will check this.")?;
    }
    submission
        .compiler
        .iter()
        .try_for_each(|compiler| writeln!(out, "\nBuilt by {}", printable(compiler)))
}

pub fn text(submission: &ReportCard, out_of: f64) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes, submission, out_of);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The feedback that all the members of a group get. It tells of no decision that is about only some of them.
pub fn for_group(group: &str, members: &[&ReportCard], out_of: f64) -> Option<String> {
    let mut shared = (*members
        .iter()
        .min_by_key(|member| member.mending.is_some())?)
    .clone();
    (shared.name, shared.id) = (group.into(), group.into());
    let decided = |card: &ReportCard| {
        (
            card.adjustment.as_ref().and_then(Adjustment::without_holds),
            card.mending.clone(),
        )
    };
    if members
        .iter()
        .any(|member| decided(member) != decided(&shared))
    {
        shared.adjustment = None;
        shared
            .receipt
            .notes
            .push("this is the group's automatic grade, and your own may differ".into());
    }
    Some(text(&shared, out_of))
}
