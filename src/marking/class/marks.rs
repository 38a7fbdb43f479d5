//! Verdicts and points: the one type that every report of a class is written from.

use crate::marking::mistake::Mistakes;
use crate::marking::suite::Case;
use crate::marking::{Expected, Judgement, MAX_OUTPUT_BYTES};
use crate::process::{Captured, End};
use crate::text::{decode_lossy, excerpt, lines};

// The points of a valid map. An invalid one is all or nothing.
const NUMBERS_POINTS: u32 = 3;
const LAYOUT_POINTS: u32 = 1;
const STATUS_POINTS: u32 = 1;
const REFUSAL_POINTS: u32 = 1;

/// A way to fail a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Numbers,
    Layout,
    ExitStatus,
    Crash,
    TimeOut,
    TooMuchOutput,
    NotRun,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        [
            "numbers",
            "layout",
            "exit-status",
            "crash",
            "time-out",
            "too-much-output",
            "not-run",
        ][self as usize]
    }
}

#[derive(Debug, Clone)]
pub struct CaseMark {
    pub name: String,
    /// An unscored case is reported, and has no points to give.
    pub scored: bool,
    pub score: u32,
    pub max_score: u32,
    /// Each with a sentence that says what happened.
    pub faults: Vec<(Verdict, String)>,
    /// `None` if the program did not get as far as an output to judge.
    pub judgement: Option<Judgement>,
    pub exit_status: Option<i32>,
}

impl CaseMark {
    fn blank(case: &Case, scored: bool) -> Self {
        let points = match case.expected {
            Expected::Tables(_) => NUMBERS_POINTS + LAYOUT_POINTS + STATUS_POINTS,
            Expected::Refusal(_) => REFUSAL_POINTS,
        };
        let max_score = if scored { points } else { 0 };
        Self {
            name: case.name.clone(),
            scored,
            score: 0,
            max_score,
            faults: Vec::new(),
            judgement: None,
            exit_status: None,
        }
    }

    pub(super) fn not_run(case: &Case, scored: bool, why: &str) -> Self {
        Self {
            faults: vec![(Verdict::NotRun, why.into())],
            ..Self::blank(case, scored)
        }
    }

    pub(super) fn of_run(case: &Case, scored: bool, run: &Captured, exact_layout: bool) -> Self {
        let mut mark = Self::blank(case, scored);
        let mishap = match run.end {
            _ if run.flooded => Some((
                Verdict::TooMuchOutput,
                format!("it printed more than {} MiB", MAX_OUTPUT_BYTES >> 20),
            )),
            End::Crashed(signal) => Some((
                Verdict::Crash,
                format!("it was ended by {signal}{}", last_words(&run.stderr)),
            )),
            End::TimedOut | End::Stopped | End::Interrupted => Some((
                Verdict::TimeOut,
                "it was still running at the time limit".into(),
            )),
            End::Exited(status) => {
                mark.exit_status = Some(status);
                None
            }
        };
        let judgement = (!run.flooded).then(|| case.expected.judge(&run.stdout, exact_layout));
        // An output that a mishap cut off says nothing of the numbers or the layout.
        let is_whole = |judgement: &Judgement| judgement.numbers.pass() || judgement.has_tables();
        mark.judgement = judgement.filter(|judgement| mishap.is_none() || is_whole(judgement));

        if let Some(judgement) = &mark.judgement {
            if !judgement.numbers.pass() {
                mark.faults.push((
                    Verdict::Numbers,
                    [vec![judgement.headline()], judgement.table_clues()]
                        .concat()
                        .join("; "),
                ));
            }
            if !judgement.layout.is_empty() {
                mark.faults
                    .push((Verdict::Layout, judgement.layout.join("; ")));
            }
        }
        if let Some(status) = mark
            .exit_status
            .filter(|&status| status != case.expected.status())
        {
            let sentence = format!(
                "it exited with status {status}, not {}{}",
                case.expected.status(),
                last_words(&run.stderr)
            );
            mark.faults.push((Verdict::ExitStatus, sentence));
        }
        mark.faults.extend(mishap);
        mark.score = mark.points(&case.expected).min(mark.max_score);
        mark
    }

    /// Layout and status earn points only along with three tables from a program that ended by itself.
    fn points(&self, expected: &Expected) -> u32 {
        let has_tables = self.judgement.as_ref().is_some_and(Judgement::has_tables);
        let parts = [
            (Verdict::Numbers, NUMBERS_POINTS),
            (Verdict::Layout, LAYOUT_POINTS),
            (Verdict::ExitStatus, STATUS_POINTS),
        ];
        match expected {
            Expected::Refusal(_) if self.passed() => REFUSAL_POINTS,
            Expected::Tables(_) if has_tables && self.exit_status.is_some() => parts
                .into_iter()
                .filter(|&(part, _)| !self.verdicts().any(|verdict| verdict == part))
                .map(|(_, points)| points)
                .sum(),
            _ => 0,
        }
    }

    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.faults.iter().map(|&(verdict, _)| verdict)
    }

    pub fn mistakes(&self) -> Mistakes {
        self.judgement
            .as_ref()
            .map(Judgement::mistakes)
            .unwrap_or_default()
    }
}

/// The last line on stderr, as the end of a sentence.
fn last_words(stderr: &[u8]) -> String {
    let text = decode_lossy(stderr);
    lines(text.trim())
        .last()
        .map(|line| format!(" (stderr ends \"{}\")", excerpt(line)))
        .unwrap_or_default()
}

#[derive(Debug, Clone, Default)]
pub struct Build {
    /// The source or executable that was taken for the submission.
    pub file: Option<String>,
    pub warnings: Vec<String>,
    /// Why there was no program to run.
    pub error: Option<String>,
}

#[derive(Debug, Clone)]
pub struct SubmissionMark {
    pub name: String,
    pub build: Build,
    pub cases: Vec<CaseMark>,
}

impl SubmissionMark {
    pub fn score(&self) -> u32 {
        self.cases.iter().map(|case| case.score).sum()
    }

    pub fn max_score(&self) -> u32 {
        self.cases.iter().map(|case| case.max_score).sum()
    }

    fn scored_cases(&self) -> impl Iterator<Item = &CaseMark> {
        self.cases.iter().filter(|case| case.scored)
    }

    /// Those named in any scored case.
    pub fn mistakes(&self) -> Mistakes {
        self.scored_cases()
            .map(CaseMark::mistakes)
            .fold(Mistakes::default(), Mistakes::union)
    }

    /// Those of the scored cases, each once.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let verdicts: std::collections::BTreeSet<_> =
            self.scored_cases().flat_map(CaseMark::verdicts).collect();
        verdicts.into_iter().collect()
    }
}
