//! The rules that are read from whole runs: `validation`, `error-report`, `exit` and `layout`.

use super::experiments::read_tables;
use super::rule::Rule;
use super::sheet::Sheet;
use super::suite::Case;
use crate::island::Coursework;
use crate::marking::{Finding, Run, mishap};
use crate::text::{counted, decode, escaped, excerpt};

const CASES_NAMED: usize = 4;
const LAYOUT_FAULTS_SHOWN: usize = 4;

/// What a program did with a scored case.
pub struct Response<'a> {
    pub case: &'a Case,
    pub run: Run,
    /// The layout faults, if it printed a table.
    pub layout: Option<Vec<String>>,
    has_a_table: bool,
    /// It said that the input is bad, in whatever way.
    pub refuses: bool,
}

impl<'a> Response<'a> {
    pub fn new(case: &'a Case, run: Run, coursework: &Coursework, exact_layout: bool) -> Self {
        let has_a_table = !run.flooded
            && read_tables(&run.stdout, coursework)
                .iter()
                .any(Option::is_some);
        let text = &*coursework.error_text;
        // Every output contains the empty word, so a text of punctuation alone is kept whole.
        let word = match text.trim_end_matches(|c: char| c.is_ascii_punctuation()) {
            "" => text,
            word => word,
        }
        .to_lowercase();
        let says = |bytes: &[u8]| decode(bytes).to_lowercase().contains(&word);
        let is_valid = case.expected.map().is_some();
        // Any short message with no tables is a refusal too. An unfinished program may print only the map.
        let is_message = !is_valid
            && run.stdout.len() < coursework.size.cells()
            && !(run.stdout.is_empty() && run.stderr.is_empty());
        let refuses = match run.status() {
            _ if has_a_table => !is_valid && says(&run.stdout),
            Some(status) => status != 0 || says(&run.stdout) || says(&run.stderr) || is_message,
            None => says(&run.stdout),
        };
        let layout = (is_valid && !refuses && (has_a_table || run.status().is_some()))
            .then(|| case.expected.layout_faults(&run.stdout, exact_layout));
        Self {
            case,
            run,
            layout,
            has_a_table,
            refuses,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.case.expected.map().is_some()
    }

    pub fn has_a_table(&self) -> bool {
        self.has_a_table
    }
}

fn names(responses: &[&Response]) -> String {
    let names: Vec<_> = responses
        .iter()
        .take(CASES_NAMED)
        .map(|response| excerpt(&response.case.name))
        .collect();
    match responses.len() - names.len() {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names.join(", ")),
    }
}

/// `hint` says why valid maps are refused, where that is known.
pub fn judge_validation(responses: &[Response], hint: &str, sheet: &mut Sheet) {
    let (valid, invalid): (Vec<_>, Vec<_>) =
        responses.iter().partition(|response| response.is_valid());
    let refused: Vec<_> = valid
        .iter()
        .copied()
        .filter(|response| response.refuses)
        .collect();
    let missed: Vec<_> = invalid
        .iter()
        .copied()
        .filter(|response| !response.refuses)
        .collect();
    let mut feedback = Vec::new();
    if !refused.is_empty() {
        feedback.push(format!(
            "A right program accepts every valid map. Yours refuses {} of {}: {}.{hint}",
            refused.len(),
            valid.len(),
            names(&refused)
        ));
    }
    if let Some(first) = missed.first() {
        let what = mishap(&first.run)
            .map_or("it went on as if nothing were wrong".into(), |(_, what)| {
                what
            });
        feedback.push(format!(
            "A right program refuses every invalid input. Yours lets {} of {} through: {}. In {}, {}, and {what}. Check every character, each line's length and the number of lines. `island-escape suite DIR` writes such files to try.",
            missed.len(), invalid.len(), names(&missed), excerpt(&first.case.name), first.case.expected.why_refused().unwrap_or_default()));
    }
    let share_right =
        |wrong: &[&Response], all: &[&Response]| 1.0 - wrong.len() as f64 / all.len().max(1) as f64;
    let finding = match feedback.is_empty() {
        true if invalid.is_empty() => Finding::skipped("The suite has no invalid map."),
        true => Finding::PASS,
        false => Finding {
            share: share_right(&refused, &valid) * share_right(&missed, &invalid),
            ..Finding::fail(feedback.join("\n"))
        },
    };
    sheet.record(Rule::Validation, finding);
}

pub fn judge_error_report(responses: &[Response], coursework: &Coursework, sheet: &mut Sheet) {
    let right = &coursework.error_text;
    let invalid = || responses.iter().filter(|response| !response.is_valid());
    let fault = |response: &Response| {
        let (run, printed) = (&response.run, decode(&response.run.stdout));
        let what = match (mishap(run), run.status()) {
            (Some((_, what)), _) => format!(
                "Yours prints it, but then {what}. Exit straight after printing, and do not close a file that did not open."
            ),
            _ if printed.is_empty() => "Yours prints nothing on stdout. Use printf.".into(),
            _ if printed != *right => format!(
                "Yours prints \"{}\". Print nothing else, not even a newline.",
                excerpt(&escaped(&printed))
            ),
            (_, Some(status)) if status != 1 => {
                format!("Yours exits with status {status}. Use exit(1), or return 1 from main.")
            }
            _ => return None,
        };
        Some(format!(
            "On {}, a right program prints exactly \"{right}\" and exits with status 1. {what}",
            excerpt(&response.case.name)
        ))
    };
    if invalid().next().is_none() {
        sheet.record(
            Rule::ErrorReport,
            Finding::skipped("The suite has no invalid map."),
        );
    } else if invalid().any(|response| response.refuses) {
        sheet.record(
            Rule::ErrorReport,
            Finding::unless(
                invalid()
                    .filter(|response| response.refuses)
                    .find_map(fault),
            ),
        );
    } else {
        sheet.block(Rule::ErrorReport, Rule::Validation);
    }
}

/// `None` if the run ended as it should.
pub fn exit_fault(response: &Response) -> Option<String> {
    let what = match (mishap(&response.run), response.run.status()) {
        (Some((_, what)), _) if response.has_a_table => format!(
            "Yours prints its tables, but then {what}. Look at what runs after the last table."
        ),
        (Some((_, what)), _) => format!("Yours does not: {what}."),
        (_, Some(status)) if status != 0 => {
            format!("Yours exits with status {status}. End main with return 0.")
        }
        _ => return None,
    };
    Some(format!(
        "On {}, a right program prints its tables and ends with status 0. {what}",
        excerpt(&response.case.name)
    ))
}

pub fn judge_layout(responses: &[&Response], sheet: &mut Sheet) {
    // A run that printed every table shows the layout best.
    let has_tables = responses.iter().any(|response| response.has_a_table);
    let mut judged = responses
        .iter()
        .filter(|response| response.has_a_table == has_tables)
        .filter_map(|response| response.layout.as_ref())
        .peekable();
    if judged.peek().is_none() {
        return;
    }
    let describe = |faults: &Vec<String>| {
        let shown: String = faults
            .iter()
            .take(LAYOUT_FAULTS_SHOWN)
            .map(|fault| format!("\n- {fault}"))
            .collect();
        format!(
            "We compared your output with the assignment's example, and found {}:{shown}",
            counted(faults.len(), "fault")
        )
    };
    sheet.record(
        Rule::Layout,
        Finding::unless(judged.find(|faults| !faults.is_empty()).map(describe)),
    );
}
