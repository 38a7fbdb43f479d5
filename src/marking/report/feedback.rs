//! One student's feedback, which can be read by itself and tells of nobody else.

use std::io::{self, Write};

use itertools::Itertools;

use super::checklist::{write_findings, write_wrapped};
use super::receipt_lines;
use crate::marking::intake::name_with_id;
use crate::marking::{Mending, ReportCard, points};
use crate::text::printable;

/// `out_of` is the scale that the grade is recorded on.
fn write(out: &mut impl Write, card: &ReportCard, out_of: f64) -> io::Result<()> {
    let student = name_with_id(&card.name, &card.id);
    writeln!(out, "Feedback for {}", printable(&student))?;
    let range = card.range_note();
    match card.grade_for_record() {
        Some(grade) if out_of == 100.0 => writeln!(out, "Grade: {grade}/100{range}")?,
        Some(grade) => writeln!(
            out,
            "Grade: {grade}/100, which is {} out of {out_of}{range}",
            points(grade, out_of)
        )?,
        None => writeln!(out, "No grade yet: a member of staff has to look at this.")?,
    }
    let mut lines = receipt_lines(card);
    if let Some(file) = card.receipt.file.as_ref().filter(|_| lines.is_empty()) {
        lines.push(format!("Marked: {file}"));
    }
    for line in lines {
        write_wrapped(out, "", &printable(&line))?;
    }
    if let Some(Mending::Difference(difference)) = &card.mending {
        writeln!(
            out,
            "\nStaff removed the lines marked -, and added those marked +:"
        )?;
        write_wrapped(out, "", &textwrap::indent(difference, "  "))?;
    }
    writeln!(out)?;
    if card.automatic_grade().is_some() && !card.marks.rules.is_empty() {
        writeln!(
            out,
            "Each name below is a rule that the assignment sets. Mend any that fail from the top.\n"
        )?;
    }
    write_findings(out, card)?;
    if !card.marks.needs_look.is_empty() {
        writeln!(out, "  Staff will check this.")?;
    }
    if let Some(compiler) = &card.compiler {
        writeln!(out, "\nBuilt by {}", printable(compiler))?;
    }
    Ok(())
}

pub fn text(card: &ReportCard, out_of: f64) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes, card, out_of);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The feedback that all the members of a group get. It tells of no decision that is about only some of them.
pub fn for_group(group: &str, members: &[&ReportCard], out_of: f64) -> Option<String> {
    let is_mended = |member: &&ReportCard| member.mending.is_some();
    let mut shared = members.iter().copied().min_by_key(is_mended)?.clone();
    (shared.name, shared.id) = (group.into(), group.into());
    let decided = |card: &ReportCard| (card.shown_adjustment(), card.mending.clone());
    if !members.iter().map(|member| decided(member)).all_equal() {
        let note = "this is the group's automatic grade, and your own may differ";
        shared.adjustment = None;
        shared.receipt.notes.push(note.into());
    }
    Some(text(&shared, out_of))
}
