//! The rules about what a program prints for a valid map, and how it then ends: `layout` and `exit`.

use itertools::Itertools;

use super::calls::READ_THE_MAP;
use super::validation::reading_advice;
use crate::assignments::island::evidence::{CaseRun, Evidence, WalkEvidence};
use crate::island::Coursework;
use crate::marking::{Doubt, Fault, Finding, abnormal_end};
use crate::text::{counted, excerpt, first_few};

pub const USE_ROW_FIRST: &str = "Use [row][column] wherever you read, store or print a cell.";
const LAYOUT_FAULTS_SHOWN: usize = 8;

/// The runs on valid maps that the program did not refuse.
pub fn accepted_runs(evidence: &Evidence) -> Vec<&CaseRun> {
    let mut accepted = evidence.clearest_runs();
    accepted.retain(|case| case.is_valid() && !case.refuses);
    // Where no case shows both the tables and an ending, the baseline run may.
    let shows_both = |case: &CaseRun| case.has_a_table() && case.run.status().is_some();
    if !evidence.valid_cases().any(shows_both) {
        let baseline = evidence.baseline().filter(|case| case.has_a_table());
        accepted.splice(0..0, baseline);
    }
    accepted
}

pub fn layout(accepted: &[&CaseRun], evidence: &Evidence, coursework: &Coursework) -> Finding {
    if let Some(case) = evidence.cases.iter().find(|case| case.is_muted()) {
        let text = format!(
            "On {}, your program printed too much, so we stopped it. One call prints again and again. \
             We muted that call to test the other rules.",
            excerpt(&case.given.name)
        );
        let fault = Fault::new(text, "Take that call out, and print only the four blocks.");
        let is_readable = case.has_readable_tables();
        return fault
            .shown_by(case.witness())
            .hiding_nothing_if(is_readable)
            .into();
    }
    let mut layout = match evidence.walk().and_then(misplaced_numbers) {
        Some(fault) => fault.into(),
        None => compare_layout(accepted, evidence),
    };
    // A program that garbles the map without refusing it shows that in its copy of the map.
    if let Finding::Fail(fault) = &mut layout
        && let Some((advice, line)) = reading_advice(evidence, coursework)
        && !evidence.refuses_a_valid_map()
    {
        fault.advice = advice;
        fault.witness = fault.witness.clone().at(&Vec::from_iter(line).into());
    }
    layout
}

/// A run that ends before its tables breaks some other rule first. `is_explained` says that we found that fault.
pub fn exit(accepted: &[&CaseRun], is_explained: bool) -> Finding {
    let (with_tables, without): (Vec<&CaseRun>, Vec<_>) =
        accepted.iter().partition(|case| case.has_a_table());
    let fault = with_tables.iter().find_map(|case| exit_fault(case));
    match without.iter().find(|case| case.run.status() != Some(0)) {
        Some(case) if fault.is_none() && !is_explained => no_tables(case).into(),
        _ => Finding::of(fault, !with_tables.is_empty()),
    }
}

pub fn no_tables(case: &CaseRun) -> Doubt {
    let text = format!(
        "On {}, it printed no tables: {}. We could not tell why.",
        excerpt(&case.given.name),
        case.ending()
    );
    Doubt::new(text, case.witness())
}

/// `None` if the run ended as it should.
fn exit_fault(case: &CaseRun) -> Option<Fault> {
    let (yours, advice) = match (abnormal_end(&case.run), case.run.status()) {
        (Some((_, what)), _) => (
            format!("prints its tables, but then {what}"),
            "Look at what runs after the last table.",
        ),
        (_, Some(status)) if status != 0 => (
            format!("exits with status {status}"),
            "End main with return 0.",
        ),
        _ => return None,
    };
    let name = excerpt(&case.given.name);
    let text = format!(
        "On {name}, a right program prints its tables and ends with status 0. Yours {yours}."
    );
    let fault = Fault::new(text, advice).shown_by(case.witness());
    Some(fault.hiding_nothing_if(case.run.status().is_some()))
}

fn compare_layout(accepted: &[&CaseRun], evidence: &Evidence) -> Finding {
    // A run that printed a table and ended by itself shows the layout best. A run that we stopped may lack its end.
    let clarity = |case: &&CaseRun| {
        let (has_a_table, ended) = (case.has_a_table(), case.run.status().is_some());
        (has_a_table && !case.run.flooded, ended, has_a_table)
    };
    let mut judged = accepted.iter().copied().max_set_by_key(clarity);
    judged.retain(|case| case.has_a_table() || case.run.status().is_some());
    let Some(case) = judged.iter().find(|case| !case.layout_faults.is_empty()) else {
        return Finding::of(None, !judged.is_empty());
    };
    let faults = &case.layout_faults;
    let count = counted(faults.len(), "fault");
    let shown = first_few(faults, LAYOUT_FAULTS_SHOWN).join("\n- ");
    let text = format!("We compared your output with the reference, and found {count}:\n- {shown}");
    let is_readable = judged.iter().all(|case| case.has_readable_tables());
    // A write outside an array spoils each output in another way.
    let is_confirmed = evidence.memory_fault_on_valid_map().is_none()
        || judged
            .iter()
            .all(|other| other.layout_faults.first() == faults.first());
    let place = evidence.scripted.as_ref().map(|runs| runs.layout.clone());
    Fault::new(text, "")
        .shown_by(case.witness().at(&place.unwrap_or_default()))
        .hiding_nothing_if(is_readable)
        .if_confirmed(is_confirmed)
}

/// A fault of layout that only the experiments can show.
fn misplaced_numbers(walk: &WalkEvidence) -> Option<Fault> {
    if walk.misreads_map {
        let text = "In two runs, the map that it prints differs from the file, and its probabilities do not \
            follow the file either.";
        let advice =
            format!("{READ_THE_MAP} In the file, a space or a newline follows each letter.");
        return Some(Fault::new(text, advice).shown_by(walk.runs_without_land.first()?.witness()));
    }
    let text = "We put the only land cell at row 1, column 3. Yours prints its probability at row 3, column 1, so the table is mirrored.";
    let fault = Fault::new(text, USE_ROW_FIRST).hiding_nothing_if(true);
    Some(fault.shown_by(walk.transposed.as_ref()?.witness()))
}
