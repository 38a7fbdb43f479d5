//! The rules that are read from the shim's log of calls: `file-name` and `seed`.

use crate::assignments::island::evidence::{Calls, CaseRun, Evidence, FileUse};
use crate::assignments::shim::Log;
use crate::island::Coursework;
use crate::marking::{Fault, Finding};
use crate::text::excerpt;

pub const CLOCK_IN_2020: u32 = 1_600_000_000;
pub const READ_THE_MAP: &str =
    "The map must come from the file, and not be typed into the source: we mark with other maps.";

pub fn file_name(evidence: &Evidence, coursework: &Coursework) -> Finding {
    // Tables that follow the map show that the program found it.
    let finds_map = evidence.valid_cases().any(CaseRun::has_a_table) && !evidence.ignores_map();
    let (Some(runs), false) = (&evidence.scripted, evidence.has_right_numbers) else {
        return Finding::of(None, finds_map);
    };
    let (yours, lines) = match &runs.file_use {
        FileUse::Unknown => return Finding::of(None, finds_map),
        FileUse::Right => return Finding::Pass,
        FileUse::AsksFor { name, lines } => {
            (format!("asks for \"{}\"", excerpt(name)), lines.clone())
        }
        FileUse::OpensNone => (
            "opens no file, and does the same with no map at all".into(),
            Vec::new(),
        ),
    };
    let text = format!(
        "A right program opens \"{}\", in the folder where it runs. Yours {yours}.",
        coursework.map_file
    );
    let shown = evidence.valid_cases().next().unwrap_or(&runs.baseline);
    let witness = shown.witness().at_lines(lines);
    let advice = match runs.file_use {
        FileUse::OpensNone if evidence.ignores_map() => READ_THE_MAP,
        _ => "Give fopen exactly that name, with no folder.",
    };
    Fault::new(text, advice).shown_by(witness).into()
}

pub fn seed(evidence: &Evidence, seed: u32) -> Finding {
    let Some(Calls { log, witness }) = &evidence.calls else {
        return Finding::of(None, evidence.has_right_numbers);
    };
    let yours = match log {
        _ if log.seeds_once_with(seed) => return Finding::Pass,
        // Its walks do not come from rand(), so we cannot see how they are seeded.
        Log { seedings: 0, .. } if log.draws == 0 => {
            return Finding::of(None, evidence.has_right_numbers);
        }
        Log { seedings: 0, .. } => "never calls srand".into(),
        // A value from the clock is left out, since it would make the report differ from run to run.
        _ if log.first_seed != seed && (evidence.is_unsteady || log.first_seed > CLOCK_IN_2020) => {
            "gives srand another number".into()
        }
        _ if log.first_seed != seed => format!("calls srand({})", log.first_seed),
        _ if log.draws_before_seeding > 0 => "calls rand() before srand".into(),
        Log { seedings, .. } => format!(
            "calls srand {seedings} times on one map, and each call starts the same numbers again"
        ),
    };
    let text =
        format!("A right program calls srand({seed}) once, before any rand(). Yours {yours}.");
    let advice = match (log.seedings, log.draws_before_seeding) {
        (1, 0) => format!("Give srand the number {seed}."),
        _ => "Put that one call at the top of main.".into(),
    };
    Fault::new(text, advice).shown_by(witness.clone()).into()
}
