//! Each submission's score and faults, then the class grouped by mistake.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::verdict_names;
use crate::marking::class::{CaseMark, SubmissionMark, Verdict};
use crate::marking::mistake::Mistake;
use crate::text::{counted, printable};

const WARNINGS_SHOWN: usize = 3;
const CASES_NAMED: usize = 5;

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    for submission in class {
        write_submission(out, submission)?;
    }
    let full_marks = class
        .iter()
        .filter(|submission| submission.score() == submission.max_score())
        .count();
    writeln!(
        out,
        "{}, {full_marks} with full marks.",
        counted(class.len(), "submission")
    )?;

    let (mut by_verdict, mut by_mistake) = (
        BTreeMap::<Verdict, Vec<_>>::new(),
        BTreeMap::<Mistake, Vec<_>>::new(),
    );
    for submission in class {
        for verdict in submission.verdicts() {
            by_verdict
                .entry(verdict)
                .or_default()
                .push(printable(&submission.name));
        }
        for mistake in submission.mistakes().iter() {
            by_mistake
                .entry(mistake)
                .or_default()
                .push(printable(&submission.name));
        }
    }
    if !by_verdict.is_empty() {
        writeln!(out, "\nBy verdict:")?;
    }
    for (verdict, names) in by_verdict {
        writeln!(
            out,
            "  {} ({}): {}",
            verdict.name(),
            names.len(),
            names.join(", ")
        )?;
    }

    writeln!(
        out,
        "\nBy mistake:{}",
        if by_mistake.is_empty() {
            " none was named."
        } else {
            ""
        }
    )?;
    let mut commonest_first: Vec<_> = by_mistake.into_iter().collect();
    commonest_first.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    for (mistake, names) in commonest_first {
        writeln!(
            out,
            "  {} ({}): {}\n    {}",
            mistake.name(),
            names.len(),
            names.join(", "),
            mistake.advice()
        )?;
    }
    Ok(())
}

fn write_submission(out: &mut impl Write, submission: &SubmissionMark) -> io::Result<()> {
    let verdicts = verdict_names(submission.verdicts()).join(", ");
    let line = format!(
        "{}: {}/{}  {verdicts}",
        printable(&submission.name),
        submission.score(),
        submission.max_score()
    );
    writeln!(out, "{}", line.trim_end())?;
    let warnings = &submission.build.warnings;
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        writeln!(out, "  {warning}")?;
    }
    if warnings.len() > WARNINGS_SHOWN {
        writeln!(
            out,
            "  and {}",
            counted(warnings.len() - WARNINGS_SHOWN, "more warning")
        )?;
    }
    if let Some(error) = &submission.build.error {
        return writeln!(out, "  {error}\n");
    }

    // A fault that recurs is told once, with its cases.
    let mut faults: Vec<(&(Verdict, String), Vec<&CaseMark>)> = Vec::new();
    let (scored, unscored): (Vec<_>, Vec<_>) = submission
        .cases
        .iter()
        .filter(|case| !case.passed())
        .partition(|case| case.scored);
    for case in scored {
        for fault in &case.faults {
            match faults.iter_mut().find(|(known, _)| *known == fault) {
                Some((_, cases)) => cases.push(case),
                None => faults.push((fault, vec![case])),
            }
        }
    }
    for ((verdict, sentence), cases) in faults {
        writeln!(
            out,
            "  {}: {sentence}\n    in {}",
            verdict.name(),
            case_names(&cases)
        )?;
    }
    if !unscored.is_empty() {
        writeln!(out, "  fails (not scored): {}", case_names(&unscored))?;
    }
    writeln!(out)
}

fn case_names(cases: &[&CaseMark]) -> String {
    let names: Vec<_> = cases
        .iter()
        .take(CASES_NAMED)
        .map(|case| printable(&case.name))
        .collect();
    match cases.len() - names.len() {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names.join(", ")),
    }
}
