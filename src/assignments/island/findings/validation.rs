//! The rules about bad input: `validation` and `error-report`.

use itertools::chain;

use crate::assignments::island::evidence::{CaseRun, Evidence, FileForm, ShortBuffer};
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Coursework, MapError};
use crate::marking::{Fault, Finding, abnormal_end};
use crate::process::End;
use crate::text::{capitalized, decode, escaped, excerpt, lines, listed, shortened};

const CASES_NAMED: usize = 4;
/// A larger map is left to the JSON.
const MOST_ROWS_SHOWN: usize = 20;
pub const TEST_FOR_NULL: &str = "When the file is missing, fopen returns NULL. Test for NULL straight after \
    the call, and then refuse without reading or closing the file.";
const LONGEST_ROW: usize = 80;
const NO_INVALID_MAP: &str = "The suite has no invalid map.";

fn names(runs: &[&CaseRun]) -> String {
    let names = runs.iter().map(|case| excerpt(&case.given.name));
    listed(names, CASES_NAMED)
}

pub fn validation(runs: &[&CaseRun], evidence: &Evidence, coursework: &Coursework) -> Finding {
    let (valid, invalid): (Vec<&CaseRun>, Vec<_>) = runs.iter().partition(|case| case.is_valid());
    let mut refused = valid.clone();
    refused.retain(|case| case.refuses_before_walking());
    let (refusals, missed): (Vec<&CaseRun>, Vec<_>) = invalid.iter().partition(|case| case.refuses);
    // A program that breaks down on valid and invalid maps alike may never reach its checks, unless it
    // refuses most invalid maps.
    let is_stuck = CaseRun::break_down_alike(valid.iter().chain(&missed).copied());
    if is_stuck && !valid.is_empty() && missed.len() > refusals.len() {
        return Finding::Untested;
    }
    let mut unearned = refusals;
    unearned.retain(|case| evidence.unearned_refusals.contains(&case.given.name));

    let mut faults = [
        refused.first().map(|_| refused_valid(&refused, valid.len(), evidence, coursework)),
        missed.first().map(|_| missed_invalid(&missed, invalid.len(), evidence, coursework)),
        unearned.first().filter(|_| evidence.refused_letter().is_none()).map(|first| {
            let text = format!(
                "These earn nothing, because your program does the same when their errors are mended: {}.",
                names(&unearned)
            );
            Fault::new(text, "").shown_by(first.witness())
        }),
    ]
    .into_iter()
    .flatten();
    let Some(mut fault) = faults.next() else {
        return if invalid.is_empty() {
            Finding::Unavailable(NO_INVALID_MAP.into())
        } else {
            Finding::Pass
        };
    };
    fault.notes.extend(faults.map(|other| other.feedback()));
    let share_right = |wrong: usize, all: &[_]| 1.0 - wrong as f64 / all.len().max(1) as f64;
    // Without our own rand, an error in the middle of a walk looks like a refusal, unless it is all that happens.
    let refuses_outright = refused.len() == valid.len()
        && refused
            .iter()
            .all(|case| case.run.stdout.len() < coursework.size.cells());
    let is_confirmed = evidence.scripted.is_some() || refused.is_empty() || refuses_outright;
    let is_in_the_way = !refused.is_empty() || missed.len() == invalid.len();
    let share =
        share_right(refused.len(), &valid) * share_right(missed.len() + unearned.len(), &invalid);
    fault
        .earning(share)
        .hiding_nothing_if(!is_in_the_way)
        .if_confirmed(is_confirmed)
}

fn refused_valid(
    refused: &[&CaseRun],
    all: usize,
    evidence: &Evidence,
    coursework: &Coursework,
) -> Fault {
    let mut witness = refused[0].witness();
    let mut text = format!(
        "A right program accepts every valid map. Yours refuses {} of {all}: {}.",
        refused.len(),
        names(refused)
    );
    if let Some(letter) = evidence.refused_letter().map(Cell::letter) {
        text += &format!(" It accepts a simple map until we put {letter} on it.");
        let advice =
            format!("{letter} is a valid letter. Refusing it hides most of the other rules.");
        return Fault::new(text, advice).shown_by(witness);
    }
    if let Some(map) = &witness.input
        && coursework.size.rows <= MOST_ROWS_SHOWN
    {
        text += " The first is this one:\n";
        text += &textwrap::indent(map.trim_end(), "  ");
    }
    let (advice, line) = reading_advice(evidence, coursework)
        .unwrap_or(("Look at the test that refused it.".into(), None));
    witness.lines.splice(..0, line);
    Fault::new(text, advice).shown_by(witness)
}

/// What the runs showed of why a program cannot read a valid map, and the line that they showed.
pub fn reading_advice(
    evidence: &Evidence,
    coursework: &Coursework,
) -> Option<(String, Option<u32>)> {
    let runs = evidence.scripted.as_ref()?;
    if let Some(ShortBuffer { size, line }) = runs.short_buffer {
        let needed = 2 * coursework.size.cols + 1;
        let advice = format!(
            "Your fgets has room for {size} bytes, and a row needs {needed} with its newline and the final \
             \\0. So it stops early, and the next call gets the rest of that row. Give it a larger buffer."
        );
        return Some((advice, line));
    }
    let advice = format!("It reads the map only if {}.", runs.form.difference);
    (runs.form != FileForm::RIGHT).then_some((advice, None))
}

fn missed_invalid(
    missed: &[&CaseRun],
    all: usize,
    evidence: &Evidence,
    coursework: &Coursework,
) -> Fault {
    let first = missed[0];
    let what = match abnormal_end(&first.run) {
        Some((_, what)) => what,
        None => "it went on as if nothing were wrong".into(),
    };
    let text = format!(
        "A right program refuses every invalid input. Yours lets {} of {all} through. On {}, {what}.",
        missed.len(),
        excerpt(&first.given.name),
    );
    let mut fault = if let Some(file) = &first.given.file {
        let error = match coursework.map_format().parse(file) {
            Ok(_) => capitalized(first.given.expected.why_refused().unwrap_or_default()),
            Err(error) => faulty_row(file, &error),
        };
        let advice = "`island-escape suite DIR` writes such files to try.";
        Fault::new(format!("{text} {error}"), advice).shown_by(first.witness())
    } else {
        let runs = evidence.scripted.as_ref();
        let opening = runs.map(|runs| runs.opening.clone()).unwrap_or_default();
        let advice = match evidence.opens_no_file() {
            true => "",
            false => TEST_FOR_NULL,
        };
        Fault::new(text, advice).shown_by(first.witness().at(&opening))
    };
    fault.notes = other_missed_files(missed, coursework);
    fault
}

/// A line for each further file that was let through, and what they show of the reader.
fn other_missed_files(missed: &[&CaseRun], coursework: &Coursework) -> Vec<String> {
    let line = |case: &&CaseRun| {
        let file = case.given.file.as_ref()?;
        let error = coursework.map_format().parse(file).err()?;
        let (name, line, column) = (excerpt(&case.given.name), error.line, error.column);
        Some(format!(
            "\n  {name}, at line {line}, column {column}: {}",
            error.finding
        ))
    };
    let others = missed[1..].iter().filter_map(line);
    let others: String = others.take(MOST_ROWS_SHOWN).collect();
    let has_only_wrong_line_ends = |case: &&CaseRun| {
        let text = decode(case.given.file.as_deref().unwrap_or_default());
        text.split_whitespace().count() == coursework.size.cells()
            && lines(&text).count() < coursework.size.rows
            && case.has_a_table()
    };
    let is_blind = missed.iter().any(has_only_wrong_line_ends);
    let hint = "Your program cannot see where lines end, as when it reads with \" %c\", which skips them. \
        Read a line at a time, or test the character after each letter.";
    let others = (!others.is_empty()).then(|| format!("It also lets these through:{others}"));
    chain(others, is_blind.then(|| hint.into())).collect()
}

fn faulty_row(file: &[u8], error: &MapError) -> String {
    let (number, column) = (error.line, error.column);
    let found = &error.finding;
    let text = format!("That file goes wrong at line {number}, column {column}: {found}.");
    match lines(&decode(file)).nth(number - 1) {
        Some(row) => format!(
            "{text}\n  {}\n  {:>column$}",
            shortened(&escaped(row), LONGEST_ROW),
            "^",
            column = column.min(LONGEST_ROW)
        ),
        None => text,
    }
}

pub fn error_report(runs: &[&CaseRun], right: &str) -> Finding {
    let fault = |case: &&CaseRun| {
        let printed = decode(&case.run.stdout);
        let (yours, advice) = match (abnormal_end(&case.run), case.run.status()) {
            (Some((_, what)), _) => (
                format!("prints it, but then {what}"),
                "Exit straight after printing, and do not close a file that did not open.",
            ),
            _ if printed.is_empty() => ("prints nothing on stdout".into(), "Use printf."),
            _ if printed != right => (
                format!("prints \"{}\"", excerpt(&escaped(&printed))),
                match printed.ends_with(&format!("\n{right}")) {
                    true => "Check the map before you print anything else.",
                    false => "Copy that text exactly, with no newline after it.",
                },
            ),
            (_, Some(status)) if status != 1 => (
                format!("exits with status {status}"),
                "Use exit(1), or return 1 from main.",
            ),
            _ => return None,
        };
        let name = excerpt(&case.given.name);
        let right = format!(
            "On {name}, a right program prints exactly \"{right}\" and exits with status 1."
        );
        Some(Fault::new(format!("{right} Yours {yours}."), advice).shown_by(case.witness()))
    };
    if runs.iter().all(|case| case.is_valid()) {
        return Finding::Unavailable(NO_INVALID_MAP.into());
    }
    let mut refusals = runs.to_vec();
    refusals.retain(|case| !case.is_valid() && case.refuses);
    if refusals.is_empty() {
        return Finding::Untested;
    }
    let mut found = Finding::unless(refusals.iter().find_map(fault));
    // A crash while the map is read takes the place of the report.
    let crashes = |case: &&&CaseRun| {
        !case.is_valid()
            && !case.refuses
            && matches!(case.run.end, End::Crashed(_))
            && case.draws() == 0
    };
    for case in runs.iter().filter(crashes) {
        found = found.and(match case.given.file {
            None => {
                let text = format!(
                    "With no file, a right program prints exactly \"{right}\". Yours crashes."
                );
                let fault = Fault::new(text, "Mend `validation` first.");
                fault.shown_by(case.witness()).into()
            }
            Some(_) => Finding::hidden_by(Some(Rule::Validation)),
        });
    }
    found
}
