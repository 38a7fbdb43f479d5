//! The verdicts and the points of each case of the suite.

use serde_json::{Map, json};

use super::evidence::CaseRun;
use super::judge::Judgement;
use super::model::Mistake;
use super::settings::MarkingSettings;
use super::suite::Case;
use crate::marking::{CaseMark, NamedMistake, Verdict, abnormal_end, end_of_stderr};
use crate::process::exit_phrase;

/// The points of a valid map. An invalid one is all or nothing.
const PARTS: [(Verdict, u32); 3] = [
    (Verdict::Numbers, 3),
    (Verdict::Layout, 1),
    (Verdict::ExitStatus, 1),
];
const REFUSAL_POINTS: u32 = 1;

pub fn is_scored(case: &Case, settings: &MarkingSettings) -> bool {
    settings.score_debatable || !case.is_debatable()
}

pub fn not_run(case: &Case, why: &str, settings: &MarkingSettings) -> CaseMark {
    CaseMark {
        faults: vec![(Verdict::NotRun, why.into())],
        ..without_points(case, None, settings)
    }
}

pub fn case_mark(case_run: &CaseRun, settings: &MarkingSettings) -> CaseMark {
    let judgement = case_run.judgement.as_ref();
    let mut mark = CaseMark {
        faults: faults(case_run),
        exit_status: case_run.run.status(),
        ..without_points(&case_run.given, judgement, settings)
    };
    // Layout and status earn points only with three tables from a program that ended by itself.
    let earns_parts =
        mark.scored && mark.exit_status.is_some() && judgement.is_some_and(Judgement::has_tables);
    mark.score = match case_run.is_valid() {
        true if earns_parts => {
            let kept = PARTS
                .iter()
                .filter(|(part, _)| mark.verdicts().all(|verdict| verdict != *part));
            kept.map(|(_, points)| points).sum()
        }
        false if mark.passed() => mark.max_score,
        _ => 0,
    };
    mark
}

fn without_points(
    case: &Case,
    judgement: Option<&Judgement>,
    settings: &MarkingSettings,
) -> CaseMark {
    let scored = is_scored(case, settings);
    let named = |mistake: Mistake| NamedMistake {
        rank: mistake as usize,
        name: <&str>::from(mistake).into(),
        advice: mistake.advice(&settings.coursework),
    };
    let difference = judgement.and_then(|judged| judged.first_difference);
    let numbers = json!(judgement.map(|judged| judged.numbers.to_string()));
    let layout = json!(judgement.map(|judged| &judged.layout));
    let mistakes = judgement.map(Judgement::mistakes).unwrap_or_default();
    CaseMark {
        name: case.name.clone(),
        scored,
        max_score: match case.expected.map() {
            _ if !scored => 0,
            Some(_) => PARTS.iter().map(|(_, points)| points).sum(),
            None => REFUSAL_POINTS,
        },
        mistakes: mistakes.iter().map(named).collect(),
        hint: difference
            .map(|found| format!("the first cell that differs is {}", found.cell_and_table())),
        details: Map::from_iter([("numbers".into(), numbers), ("layout".into(), layout)]),
        ..CaseMark::default()
    }
}

fn faults(case_run: &CaseRun) -> Vec<(Verdict, String)> {
    let mut faults = Vec::new();
    if let Some(judged) = &case_run.judgement {
        if !judged.numbers.pass() {
            let phrases = [vec![judged.headline()], judged.table_clues()].concat();
            faults.push((Verdict::Numbers, phrases.join("; ")));
        }
        if !judged.layout.is_empty() {
            faults.push((Verdict::Layout, judged.layout.join("; ")));
        }
    }
    let (run, right) = (&case_run.run, case_run.given.expected.status());
    if let Some(status) = run.status().filter(|&status| status != right) {
        let (found, stderr) = (exit_phrase(status), end_of_stderr(&run.stderr));
        faults.push((Verdict::ExitStatus, format!("{found}, not {right}{stderr}")));
    }
    faults.extend(abnormal_end(run));
    faults
}
