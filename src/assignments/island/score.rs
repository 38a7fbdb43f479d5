//! The verdicts and the points of each case of the suite.

use serde_json::json;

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
    let details = [
        (
            "numbers".into(),
            json!(judgement.map(|judged| judged.numbers.to_string())),
        ),
        (
            "layout".into(),
            json!(judgement.map(|judged| &judged.layout)),
        ),
    ];
    CaseMark {
        name: case.name.clone(),
        scored,
        max_score: match case.expected.map() {
            _ if !scored => 0,
            Some(_) => PARTS.iter().map(|(_, points)| points).sum(),
            None => REFUSAL_POINTS,
        },
        mistakes: judgement
            .iter()
            .flat_map(|judged| judged.mistakes())
            .map(named)
            .collect(),
        hint: difference.map(|found| {
            format!(
                "the first cell that differs is {}, in \"{}\"",
                found.cell,
                found.quantity.title()
            )
        }),
        details: details.into_iter().collect(),
        ..CaseMark::default()
    }
}

fn faults(
    CaseRun {
        given: case,
        run,
        judgement,
        ..
    }: &CaseRun,
) -> Vec<(Verdict, String)> {
    let numbers = (judgement.iter().find(|judged| !judged.numbers.pass())).map(|judged| {
        (
            Verdict::Numbers,
            [vec![judged.headline()], judged.table_clues()]
                .concat()
                .join("; "),
        )
    });
    let layout = (judgement.iter().find(|judged| !judged.layout.is_empty()))
        .map(|judged| (Verdict::Layout, judged.layout.join("; ")));
    let right = case.expected.status();
    let status = run
        .status()
        .filter(|&status| status != right)
        .map(|status| {
            (
                Verdict::ExitStatus,
                format!(
                    "{}, not {right}{}",
                    exit_phrase(status),
                    end_of_stderr(&run.stderr)
                ),
            )
        });
    [numbers, layout, status, abnormal_end(run)]
        .into_iter()
        .flatten()
        .collect()
}
