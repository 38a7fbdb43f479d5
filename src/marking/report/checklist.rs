//! Each submission's grade and rules, then how many broke each rule.

use std::io::{self, Write};

use super::{apology, receipt_lines, rule_names};
use crate::marking::grade::hundredths;
use crate::marking::{Cause, MarkingState, Outcome, ReportCard, RuleMark};
use crate::text::{counted, printable};

const WIDTH: usize = 96;

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    if let [only] = class {
        return write_submission(out, only);
    }
    for submission in class {
        write_submission(out, submission)?;
        writeln!(out)?;
    }
    let all = counted(class.len(), "submission");
    let full = class.iter().filter(|card| card.grade() == Some(100.0));
    writeln!(out, "{all}, {} with full marks.", full.count())?;
    write_summary(out, class)
}

fn write_submission(out: &mut impl Write, submission: &ReportCard) -> io::Result<()> {
    let name = printable(&submission.name);
    match submission.grade() {
        Some(grade) => writeln!(out, "{name}: grade {grade}/100{}", submission.range_note())?,
        None => writeln!(out, "{name}: not marked")?,
    }
    receipt_lines(submission)
        .iter()
        .try_for_each(|line| write_wrapped(out, "  ", &printable(line)))?;
    write_findings(out, submission)?;
    write_reasons(out, &submission.needs_look())
}

/// Failed rules come first, in the order to mend them.
pub(super) fn write_findings(out: &mut impl Write, submission: &ReportCard) -> io::Result<()> {
    let marks = &submission.marks;
    match (&submission.error, submission.standing) {
        (Some(error), MarkingState::Unmarked) => return write_wrapped(out, "  ", &apology(error)),
        (Some(error), MarkingState::NoProgram) => {
            let text = format!("There is no program to test: {}", printable(error));
            return write_wrapped(out, "  ", &text);
        }
        _ => {}
    }
    for status in [Outcome::Fail, Outcome::Blocked, Outcome::Skipped] {
        // Rules that share their feedback are listed together.
        let rules: Vec<_> = marks.rules_with(status).collect();
        let feedback = |rule| feedback_among(&rules, rule);
        for group in rules.chunk_by(|&current, &next| feedback(current) == feedback(next)) {
            let names: Vec<_> = group.iter().map(|rule| rule.name).collect();
            let (points, most) = group.iter().fold((0.0, 0.0), |(points, most), rule| {
                (points + rule.points, most + rule.max_points)
            });
            let worth = if most > 0.0 {
                format!("{} of {} points", hundredths(points), hundredths(most))
            } else {
                "not scored".into()
            };
            let heading = format!(
                "{} {} ({worth})",
                status.to_string().to_uppercase(),
                names.join(", ")
            );
            write_wrapped(out, "  ", &heading)?;
            write_wrapped(out, "      ", &feedback(group[0]))?;
        }
    }
    write_wrapped(out, "  ", &further_errors(submission))?;
    for remark in &marks.remarks {
        write_wrapped(out, "  ", &format!("Remark: {remark}"))?;
    }
    let passed = rule_names(marks, Outcome::Pass);
    if !passed.is_empty() {
        write_wrapped(out, "  ", &format!("PASS {}", passed.join(", ")))?;
    }
    Ok(())
}

/// The compiler's errors after the first, and the advice on them. Empty if there are none.
fn further_errors(submission: &ReportCard) -> String {
    match &submission.errors[..] {
        [_, rest @ ..] if !rest.is_empty() => format!("Also:\n  {}", rest.join("\n  ")),
        _ => String::new(),
    }
}

/// A slip that fails several rules is told once.
fn feedback_among(rules: &[&RuleMark], rule: &RuleMark) -> String {
    let has_same_cause = |first: &&&RuleMark| {
        matches!(rule.cause, Some(Cause::Slip(_)))
            && (&first.cause, &first.lines) == (&rule.cause, &rule.lines)
    };
    match rules.iter().find(has_same_cause) {
        Some(first) if first.feedback != rule.feedback => {
            format!("This is the same slip as under {}.", first.name)
        }
        _ => rule.feedback.clone(),
    }
}

fn write_reasons(out: &mut impl Write, needs_look: &[String]) -> io::Result<()> {
    for why in needs_look {
        let line = format!("A person should look at this: {}.", printable(why));
        write_wrapped(out, "  ", &line)?;
    }
    Ok(())
}

/// An indented line is a picture, and is left whole.
pub(super) fn write_wrapped(out: &mut impl Write, margin: &str, text: &str) -> io::Result<()> {
    let options = textwrap::Options::new(WIDTH - margin.len())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in text.lines().map(printable) {
        let pieces = match line.starts_with(' ') {
            true => vec![line.as_str().into()],
            false => textwrap::wrap(&line, &options),
        };
        pieces
            .iter()
            .try_for_each(|piece| writeln!(out, "{margin}{piece}"))?;
    }
    Ok(())
}

/// The rules that the class broke, commonest first.
pub(super) fn write_by_rule(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    use Outcome::*;
    let count = |name, status| {
        let rules = class.iter().flat_map(|card| card.marks.rules_with(status));
        rules.filter(|rule| rule.name == name).count()
    };
    let rules = class
        .iter()
        .map(|submission| &submission.marks.rules)
        .find(|rules| !rules.is_empty());
    let counts = |name| [Fail, Blocked, Skipped, Pass].map(|status| count(name, status));
    let names = rules.into_iter().flatten().map(|rule| rule.name);
    let mut rows: Vec<_> = names.map(|name| (name, counts(name))).collect();
    rows.sort_by_key(|&(_, [failed, ..])| std::cmp::Reverse(failed));
    writeln!(out, "\nBy rule:            fail  blocked  skipped     pass")?;
    for (name, [failed, blocked, skipped, passed]) in rows {
        writeln!(
            out,
            "  {name:<16}{failed:>6}{blocked:>9}{skipped:>9}{passed:>9}"
        )?;
    }
    Ok(())
}

/// The class by rule, then who was late and who needs a person's look.
fn write_summary(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    write_by_rule(out, class)?;
    let late: Vec<_> = class
        .iter()
        .filter(|submission| submission.receipt.is_late)
        .map(|submission| printable(&submission.name))
        .collect();
    if !late.is_empty() {
        writeln!(out, "\nLate ({}): {}", late.len(), late.join("; "))?;
    }
    let mut unclear = class
        .iter()
        .filter(|submission| !submission.needs_look().is_empty())
        .peekable();
    if unclear.peek().is_some() {
        writeln!(out, "\nA person should look at:")?;
    }
    unclear.try_for_each(|submission| {
        writeln!(
            out,
            "  {}: {}",
            printable(&submission.name),
            printable(&submission.needs_look().join("; "))
        )
    })
}
