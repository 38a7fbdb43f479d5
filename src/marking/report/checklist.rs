//! Each submission's grade and rules, then how many broke each rule.

use std::io::{self, Write};

use itertools::Itertools;

use super::{apology, receipt_lines, rule_names};
use crate::marking::grade::hundredths;
use crate::marking::{Cause, MarkingState, Outcome, ReportCard, RuleMark};
use crate::text::{counted, printable};

const WIDTH: usize = 96;

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    if let [only] = class {
        return write_submission(out, only);
    }
    for card in class {
        write_submission(out, card)?;
        writeln!(out)?;
    }
    let all = counted(class.len(), "submission");
    let full = class.iter().filter(|card| card.grade() == Some(100.0));
    writeln!(out, "{all}, {} with full marks.", full.count())?;
    write_summary(out, class)
}

fn write_submission(out: &mut impl Write, card: &ReportCard) -> io::Result<()> {
    let name = printable(&card.name);
    match card.grade() {
        Some(grade) => writeln!(out, "{name}: grade {grade}/100{}", card.range_note())?,
        None => writeln!(out, "{name}: not marked")?,
    }
    for line in receipt_lines(card) {
        write_wrapped(out, "  ", &printable(&line))?;
    }
    write_findings(out, card)?;
    for why in card.needs_look() {
        let line = format!("A person should look at this: {}.", printable(&why));
        write_wrapped(out, "  ", &line)?;
    }
    Ok(())
}

/// Failed rules come first, in the order to mend them.
pub(super) fn write_findings(out: &mut impl Write, card: &ReportCard) -> io::Result<()> {
    let marks = &card.marks;
    match (&card.error, card.standing) {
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
            let names = group.iter().map(|rule| rule.name).join(", ");
            let points: f64 = group.iter().map(|rule| rule.points).sum();
            let most: f64 = group.iter().map(|rule| rule.max_points).sum();
            let worth = if most > 0.0 {
                format!("{} of {} points", hundredths(points), hundredths(most))
            } else {
                "not scored".into()
            };
            let heading = format!("{} {names} ({worth})", status.to_string().to_uppercase());
            write_wrapped(out, "  ", &heading)?;
            write_wrapped(out, "      ", &feedback(group[0]))?;
        }
    }
    if card.errors.len() > 1 {
        let further_errors = card.errors[1..].join("\n  ");
        write_wrapped(out, "  ", &format!("Also:\n  {further_errors}"))?;
    }
    for remark in &marks.remarks {
        write_wrapped(out, "  ", &format!("Remark: {remark}"))?;
    }
    let passed = rule_names(marks, Outcome::Pass);
    if !passed.is_empty() {
        write_wrapped(out, "  ", &format!("PASS {}", passed.join(", ")))?;
    }
    Ok(())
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

/// An indented line is a picture, and is left whole.
pub(super) fn write_wrapped(out: &mut impl Write, margin: &str, text: &str) -> io::Result<()> {
    let options = textwrap::Options::new(WIDTH - margin.len())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in text.lines().map(printable) {
        if line.starts_with(' ') {
            writeln!(out, "{margin}{line}")?;
        } else {
            for piece in textwrap::wrap(&line, &options) {
                writeln!(out, "{margin}{piece}")?;
            }
        }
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
    let counts = |name| [Fail, Blocked, Skipped, Pass].map(|status| count(name, status));
    let marked = class.iter().find(|card| !card.marks.rules.is_empty());
    let rules = marked.into_iter().flat_map(|card| &card.marks.rules);
    let mut rows: Vec<_> = rules.map(|rule| (rule.name, counts(rule.name))).collect();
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
        .filter(|card| card.receipt.is_late)
        .map(|card| printable(&card.name))
        .collect();
    if !late.is_empty() {
        writeln!(out, "\nLate ({}): {}", late.len(), late.join("; "))?;
    }
    let needs_look = |card: &&ReportCard| !card.needs_look().is_empty();
    let unclear: Vec<_> = class.iter().filter(needs_look).collect();
    if !unclear.is_empty() {
        writeln!(out, "\nA person should look at:")?;
    }
    for card in unclear {
        let why = card.needs_look().join("; ");
        writeln!(out, "  {}: {}", printable(&card.name), printable(&why))?;
    }
    Ok(())
}
