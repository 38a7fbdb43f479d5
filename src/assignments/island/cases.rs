//! The real build on each case of the suite: its verdicts and its score.

use serde_json::json;

use super::suite::Case;
use super::{Island, Judgement};
use crate::marking::{
    Bench, CaseMark, Job, MachineError, NamedMistake, Run, Verdict, last_words, mishap,
};
use crate::process::{End, exit_phrase};

// The points of a valid map. An invalid one is all or nothing.
const PARTS: [(Verdict, u32); 3] = [
    (Verdict::Numbers, 3),
    (Verdict::Layout, 1),
    (Verdict::ExitStatus, 1),
];
const REFUSAL_POINTS: u32 = 1;

/// A case, and what the program did with it.
pub struct Tried<'a> {
    pub case: &'a Case,
    pub mark: CaseMark,
    pub run: Option<Run>,
    /// `None` if the program did not get as far as an output to judge.
    pub judgement: Option<Judgement>,
}

impl Island {
    pub(super) fn run_cases(&self, bench: &Bench) -> Result<Vec<Tried<'_>>, MachineError> {
        let mut has_hung = false;
        let mut run_case = |case: &Case| {
            let program = match &bench.built.program {
                Ok(program) => program,
                Err(why) => return Ok(Err(why.as_str())),
            };
            let job = program.job(
                case.file.as_deref().map(|file| self.map_file(file)),
                self.setup.limits,
            );
            let run = bench.runner.run(&Job {
                confirms_time_out: !has_hung,
                ..job
            })?;
            has_hung |= run.end == End::TimedOut;
            Ok(Ok(run))
        };
        self.suite
            .cases
            .iter()
            .map(|case| Ok(self.mark_case(case, run_case(case)?)))
            .collect()
    }

    /// `run` may be the reason why there was none.
    fn mark_case<'a>(&self, case: &'a Case, run: Result<Run, &str>) -> Tried<'a> {
        let judgement = run.as_ref().ok().and_then(|run| self.judge(case, run));
        let faults = match &run {
            Ok(run) => faults(case, run, judgement.as_ref()),
            Err(why) => vec![(Verdict::NotRun, why.to_string())],
        };
        let exit_status = run.as_ref().ok().and_then(Run::status);
        let points = |faults: &[(Verdict, String)]| {
            PARTS
                .iter()
                .filter(|(part, _)| !faults.iter().any(|(verdict, _)| verdict == part))
                .map(|(_, points)| points)
                .sum()
        };
        let scored = self.strictness.score_debatable || !case.is_debatable();
        let (score, max_score) = match case.expected.map() {
            _ if !scored => (0, 0),
            None => (
                if faults.is_empty() { REFUSAL_POINTS } else { 0 },
                REFUSAL_POINTS,
            ),
            // Layout and status earn points only with three tables from a program that ended by itself.
            Some(_)
                if exit_status.is_some()
                    && judgement.as_ref().is_some_and(Judgement::has_tables) =>
            {
                (points(&faults), points(&[]))
            }
            Some(_) => (0, points(&[])),
        };
        let judged = judgement.as_ref();
        let mistakes = judged.map(Judgement::mistakes).unwrap_or_default().iter();
        let details = [
            (
                "numbers".into(),
                json!(judged.map(|judged| judged.numbers.to_string())),
            ),
            ("layout".into(), json!(judged.map(|judged| &judged.layout))),
        ];
        let mark = CaseMark {
            name: case.name.clone(),
            scored,
            score,
            max_score,
            faults,
            exit_status,
            mistakes: mistakes
                .map(|mistake| NamedMistake {
                    rank: mistake as usize,
                    name: mistake.into(),
                    advice: mistake.advice(&self.coursework),
                })
                .collect(),
            hint: judged
                .and_then(|judged| judged.first_difference)
                .map(|found| {
                    format!(
                        "the first cell that differs is {}, in \"{}\"",
                        found.cell,
                        found.quantity.title()
                    )
                }),
            details: details.into_iter().collect(),
        };
        Tried {
            case,
            mark,
            run: run.ok(),
            judgement,
        }
    }

    /// An output that a crash or a limit cut off says nothing of the numbers or the layout.
    fn judge(&self, case: &Case, run: &Run) -> Option<Judgement> {
        let judgement = (!run.flooded).then(|| {
            case.expected
                .judge(&run.stdout, self.strictness.exact_layout)
        })?;
        (run.status().is_some() || judgement.numbers.pass() || judgement.has_tables())
            .then_some(judgement)
    }
}

fn faults(case: &Case, run: &Run, judgement: Option<&Judgement>) -> Vec<(Verdict, String)> {
    let numbers = judgement
        .filter(|judged| !judged.numbers.pass())
        .map(|judged| {
            (
                Verdict::Numbers,
                [vec![judged.headline()], judged.table_clues()]
                    .concat()
                    .join("; "),
            )
        });
    let layout = judgement
        .filter(|judged| !judged.layout.is_empty())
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
                    last_words(&run.stderr)
                ),
            )
        });
    [numbers, layout, status, mishap(run)]
        .into_iter()
        .flatten()
        .collect()
}
