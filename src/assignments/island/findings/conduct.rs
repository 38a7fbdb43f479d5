//! The rules that are read from whole runs: `validation`, `error-report`, `exit` and `layout`.

use crate::assignments::island::evidence::maps::FAR_BRIDGE;
use crate::assignments::island::evidence::{CaseRun, Evidence, FileForm, WalkEvidence};
use crate::assignments::island::rule::Rule;
use crate::island::Coursework;
use crate::marking::{Blocks, Fault, Finding, Findings, abnormal_end};
use crate::process::End;
use crate::text::{counted, decode, escaped, excerpt, listed};

const CASES_NAMED: usize = 4;
const LAYOUT_FAULTS_SHOWN: usize = 4;
const NO_INVALID_MAP: &str = "The suite has no invalid map.";

/// `findings` already has the rules of the walk, and `memory`.
pub fn judge(evidence: &Evidence, coursework: &Coursework, findings: &mut Findings) {
    let runs = evidence.clearest_runs();
    let form = evidence
        .scripted_runs()
        .map(|runs| runs.form)
        .unwrap_or_default();
    findings.set(Rule::Validation, validation(&runs, form));
    findings.set(
        Rule::ErrorReport,
        error_report(&runs, &coursework.error_text),
    );

    let accepted = accepted_runs(evidence, findings);
    let misplaced = evidence.walk().and_then(misplaced_numbers);
    findings.set(
        Rule::Layout,
        misplaced.map_or_else(|| layout(&accepted), Finding::Fail),
    );
    let crashes_early = |one: &CaseRun| !one.has_a_table && matches!(one.run.end, End::Crashed(_));
    let fault = accepted.iter().find_map(|one| exit_fault(one));
    let exit = match evidence.baseline().is_some_and(crashes_early)
        && findings.any_failed([Rule::Memory])
    {
        true if fault.is_some() => Finding::Untested,
        _ => Finding::of(fault, accepted.iter().any(|one| one.has_a_table)),
    };
    findings.set(Rule::Exit, exit);
}

/// The runs on valid maps that show the layout and the ending.
fn accepted_runs<'a>(evidence: &'a Evidence, findings: &Findings) -> Vec<&'a CaseRun> {
    use Rule::*;
    let mut accepted = evidence.clearest_runs();
    accepted.retain(|one| one.is_valid() && !one.refuses);
    let baseline = evidence.baseline().filter(|baseline| baseline.has_a_table);
    // A crash before the tables is charged to the rule that causes it, where the baseline run ends well.
    if baseline.is_some_and(|baseline| exit_fault(baseline).is_none())
        && findings.any_failed([Edges, NoEscape, StepLimit, Directions, Hazards, Memory])
    {
        accepted.retain(|one| one.has_a_table || one.run.status().is_some());
    }
    if !accepted.iter().any(|one| one.has_a_table) {
        accepted.splice(0..0, baseline);
    }
    accepted
}

fn names(runs: &[&CaseRun]) -> String {
    listed(runs.iter().map(|one| excerpt(&one.case.name)), CASES_NAMED)
}

/// `form` is the form of file that the program accepts.
pub fn validation(runs: &[&CaseRun], form: FileForm) -> Finding {
    let (valid, invalid): (Vec<&CaseRun>, Vec<_>) = runs.iter().partition(|one| one.is_valid());
    let refused: Vec<_> = valid.iter().copied().filter(|one| one.refuses).collect();
    let missed: Vec<_> = invalid.iter().copied().filter(|one| !one.refuses).collect();
    let mut paragraphs = Vec::new();
    if !refused.is_empty() {
        let hint = match form {
            FileForm::NoFinalNewline => "",
            FileForm::FinalNewline => {
                " It accepts a map once a newline follows the last row, but the last line needs none."
            }
            _ => {
                " It accepts a map once its lines end in \\r\\n, as on Windows, but they end in \\n alone."
            }
        };
        let (count, all, names) = (refused.len(), valid.len(), names(&refused));
        let yours = format!("Yours refuses {count} of {all}: {names}.");
        paragraphs.push(format!(
            "A right program accepts every valid map. {yours}{hint}"
        ));
    }
    if let Some(first) = missed.first() {
        let what = abnormal_end(&first.run)
            .map_or("it went on as if nothing were wrong".into(), |(_, what)| {
                what
            });
        paragraphs.push(format!(
            "A right program refuses every invalid input. Yours lets {} of {} through: {}. In {}, {}, and {what}. \
             Check every character, each line's length and the number of lines. `island-escape suite DIR` writes \
             such files to try.",
            missed.len(),
            invalid.len(),
            names(&missed),
            excerpt(&first.case.name),
            first.case.expected.why_refused().unwrap_or_default()
        ));
    }
    let share_right = |wrong: &[_], all: &[_]| 1.0 - wrong.len() as f64 / all.len().max(1) as f64;
    let is_in_the_way = !refused.is_empty() || missed.len() == invalid.len();
    match paragraphs.is_empty() {
        true if invalid.is_empty() => Finding::Unavailable(NO_INVALID_MAP.into()),
        true => Finding::Pass,
        false => Fault::new(paragraphs.join("\n"), "")
            .earning(share_right(&refused, &valid) * share_right(&missed, &invalid))
            .blocking(if is_in_the_way {
                Blocks::Listed
            } else {
                Blocks::Nothing
            })
            .into(),
    }
}

pub fn error_report(runs: &[&CaseRun], right: &str) -> Finding {
    let fault = |CaseRun { case, run, .. }: &&CaseRun| {
        let printed = decode(&run.stdout);
        let (yours, advice) = match (abnormal_end(run), run.status()) {
            (Some((_, what)), _) => (
                format!("prints it, but then {what}"),
                "Exit straight after printing, and do not close a file that did not open.",
            ),
            _ if printed.is_empty() => ("prints nothing on stdout".into(), "Use printf."),
            _ if printed != right => (
                format!("prints \"{}\"", excerpt(&escaped(&printed))),
                "Print nothing else, not even a newline.",
            ),
            (_, Some(status)) if status != 1 => (
                format!("exits with status {status}"),
                "Use exit(1), or return 1 from main.",
            ),
            _ => return None,
        };
        let name = excerpt(&case.name);
        let right = format!(
            "On {name}, a right program prints exactly \"{right}\" and exits with status 1."
        );
        Some(Fault::new(format!("{right} Yours {yours}."), advice))
    };
    if runs.iter().all(|one| one.is_valid()) {
        return Finding::Unavailable(NO_INVALID_MAP.into());
    }
    let refusals: Vec<_> = runs
        .iter()
        .copied()
        .filter(|one| !one.is_valid() && one.refuses)
        .collect();
    Finding::of(refusals.iter().find_map(fault), !refusals.is_empty())
}

/// `None` if the run ended as it should.
fn exit_fault(one: &CaseRun) -> Option<Fault> {
    let (yours, advice) = match (abnormal_end(&one.run), one.run.status()) {
        (Some((_, what)), _) if one.has_a_table => (
            format!("prints its tables, but then {what}"),
            "Look at what runs after the last table.",
        ),
        (Some((_, what)), _) => (format!("does not: {what}"), ""),
        (_, Some(status)) if status != 0 => (
            format!("exits with status {status}"),
            "End main with return 0.",
        ),
        _ => return None,
    };
    let name = excerpt(&one.case.name);
    let text = format!(
        "On {name}, a right program prints its tables and ends with status 0. Yours {yours}."
    );
    Some(Fault::new(text, advice))
}

fn layout(accepted: &[&CaseRun]) -> Finding {
    // A run that printed a table shows the layout best.
    let has_tables = accepted.iter().any(|one| one.has_a_table);
    let shows_layout = |one: &&&CaseRun| {
        if has_tables {
            one.has_a_table
        } else {
            one.run.status().is_some()
        }
    };
    let judged: Vec<_> = accepted.iter().filter(shows_layout).collect();
    let fault = judged
        .iter()
        .find(|one| !one.layout_faults.is_empty())
        .map(|one| {
            let faults = &one.layout_faults;
            let shown: String = faults
                .iter()
                .take(LAYOUT_FAULTS_SHOWN)
                .map(|fault| format!("\n- {fault}"))
                .collect();
            let count = counted(faults.len(), "fault");
            let text = format!(
                "We compared your output with the assignment's example, and found {count}:{shown}"
            );
            let is_readable = judged.iter().all(|one| one.has_readable_tables);
            Fault::new(text, "").blocking(if is_readable {
                Blocks::Nothing
            } else {
                Blocks::Listed
            })
        });
    Finding::of(fault, !judged.is_empty())
}

/// A fault of layout that only the experiments can show.
fn misplaced_numbers(walk: &WalkEvidence) -> Option<Fault> {
    if walk.misreads_map {
        let text = "Its copy of our map has other letters than the file, and its probabilities do not follow our \
                    map either.";
        let advice =
            "Check how you read the file: each letter is followed by a space or a newline.";
        return Some(Fault::new(text, advice).blocking(Blocks::Everything));
    }
    walk.is_transposed.then(|| {
        let (row, col) = (FAR_BRIDGE.row, FAR_BRIDGE.col);
        let text = format!(
            "We put a bridge at row {row}, column {col}. Yours prints its probability at \
             row {col}, column {row}."
        );
        Fault::new(
            text,
            "Print each table a row at a time, in the same order as the map's file.",
        )
    })
}
