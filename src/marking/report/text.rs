//! Each submission's score and faults, then the class grouped by mistake.

use std::collections::BTreeMap;
use std::io::{self, Write};

use enumset::EnumSet;

use super::{checklist, further_errors, receipt_lines, rule_names, verdict_names};
use crate::marking::{CaseMark, Outcome, ReportCard, Verdict};
use crate::text::{counted, listed, printable};

const WARNINGS_SHOWN: usize = 3;
const CASES_NAMED: usize = 5;

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    for submission in class {
        write_submission(out, submission)?;
    }
    checklist::write_count(
        out,
        class,
        |submission| matches!(submission.score(), Some((score, most)) if score == most),
    )?;
    writeln!(
        out,
        "Those marks are the score on the suite's cases.\n\
         The grade, out of 100, is by rule: add --assignment island to see it."
    )?;

    if class.len() > 1 {
        checklist::write_summary(out, class)?;
    }

    let verdicts: EnumSet<_> = class
        .iter()
        .flat_map(|submission| submission.marks.verdicts())
        .collect();
    if !verdicts.is_empty() {
        writeln!(out, "\nBy verdict:")?;
    }
    for verdict in verdicts {
        let names: Vec<_> = class
            .iter()
            .filter(|submission| submission.marks.verdicts().contains(verdict))
            .map(|submission| printable(&submission.name))
            .collect();
        writeln!(out, "  {verdict} ({}): {}", names.len(), names.join(", "))?;
    }

    let mut by_mistake = BTreeMap::<_, Vec<_>>::new();
    for submission in class {
        for mistake in submission.marks.mistakes() {
            by_mistake
                .entry(mistake)
                .or_default()
                .push(printable(&submission.name));
        }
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
            mistake.name,
            names.len(),
            names.join(", "),
            mistake.advice
        )?;
    }
    Ok(())
}

fn write_submission(out: &mut impl Write, submission: &ReportCard) -> io::Result<()> {
    let marks = &submission.marks;
    let Some((score, max_score)) = submission.score() else {
        checklist::write_submission(out, submission)?;
        return writeln!(out);
    };
    let verdicts = verdict_names(marks.verdicts()).join(", ");
    let line = format!(
        "{}: {score}/{max_score}  {verdicts}",
        printable(&submission.name)
    );
    writeln!(out, "{}", line.trim_end())?;
    let warnings = &submission.warnings;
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
    for line in receipt_lines(submission) {
        writeln!(out, "  {}", printable(&line))?;
    }
    if let Some(error) = &submission.error {
        writeln!(out, "  {}", printable(error))?;
        checklist::write_wrapped(out, "  ", &further_errors(submission))?;
        return writeln!(out);
    }

    let failed = rule_names(marks, Outcome::Fail);
    let grade = submission.grade().unwrap_or(0.0);
    if grade < 100.0 || !failed.is_empty() {
        let failing = if failed.is_empty() {
            String::new()
        } else {
            format!(", failing {}", failed.join(", "))
        };
        let range = submission.range_note();
        writeln!(
            out,
            "  grade {grade}/100{failing}{range} (--assignment island explains)"
        )?;
    }

    // A fault that recurs is told once, with its cases.
    let mut faults: Vec<(&(Verdict, String), Vec<&CaseMark>)> = Vec::new();
    let (scored, unscored): (Vec<_>, Vec<_>) = marks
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
            "  {verdict}: {sentence}\n    in {}",
            case_names(&cases)
        )?;
    }
    if !unscored.is_empty() {
        writeln!(out, "  fails (not scored): {}", case_names(&unscored))?;
    }
    writeln!(out)
}

fn case_names(cases: &[&CaseMark]) -> String {
    listed(cases.iter().map(|case| printable(&case.name)), CASES_NAMED)
}
