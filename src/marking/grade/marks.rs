//! What a program earned, by case and by rule.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::rubric::hundredths;
use super::{Assessment, Outcome, Rubric, RuleMark};
use crate::marking::{MAX_OUTPUT_BYTES, Run, end_of_stderr};
use crate::process::{End, Excess};

/// A way to fail a case.
#[derive(Debug, EnumSetType, strum::Display, strum::IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Numbers,
    Layout,
    ExitStatus,
    Crash,
    TimeOut,
    TooMuchOutput,
    NotRun,
}

/// What kept a program from ending by itself, with a phrase that begins "it".
pub fn abnormal_end(run: &Run) -> Option<(Verdict, String)> {
    Some(match run.end {
        _ if run.flooded => (
            Verdict::TooMuchOutput,
            format!("it printed more than {} MiB", MAX_OUTPUT_BYTES >> 20),
        ),
        End::Crashed(signal) => (
            Verdict::Crash,
            signal.phrase() + &end_of_stderr(&run.stderr),
        ),
        End::Overran(excess @ Excess::Files) => (Verdict::TooMuchOutput, excess.to_string()),
        End::Overran(excess) => (Verdict::Crash, excess.to_string()),
        End::NotStarted(code) => {
            let error = std::io::Error::from_raw_os_error(code);
            (Verdict::NotRun, format!("it cannot be started: {error}"))
        }
        End::TimedOut | End::Stopped | End::Interrupted => (
            Verdict::TimeOut,
            "it was still running at the time limit".into(),
        ),
        End::Exited(_) => return None,
    })
}

/// A mistake that was shown to reproduce an output.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NamedMistake {
    /// The mistake's place in the assignment's list.
    pub rank: usize,
    pub name: String,
    pub advice: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CaseMark {
    pub name: String,
    /// An unscored case is reported, and has no points to give.
    pub scored: bool,
    pub score: u32,
    pub max_score: u32,
    /// Each verdict has a sentence that says what happened.
    pub faults: Vec<(Verdict, String)>,
    pub mistakes: Vec<NamedMistake>,
    /// Where to start looking.
    pub hint: Option<String>,
    pub exit_status: Option<i32>,
    /// The assignment's own fields in JSON.
    pub details: serde_json::Map<String, serde_json::Value>,
}

impl CaseMark {
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.faults.iter().map(|&(verdict, _)| verdict)
    }

    /// What went wrong and what to do about it, a line each.
    pub fn feedback(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (verdict, sentence) in &self.faults {
            lines.push(format!("{verdict}: {sentence}"));
        }
        for NamedMistake { name, advice, .. } in &self.mistakes {
            lines.push(format!("{name}: {advice}"));
        }
        lines.extend(self.hint.clone());
        lines
    }
}

/// A submission's findings, scored.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// Empty for an assignment that has only rules.
    pub cases: Vec<CaseMark>,
    pub rules: Vec<RuleMark>,
    /// Why a person should look at this submission.
    pub needs_look: Vec<String>,
    pub remarks: Vec<String>,
}

impl Marks {
    pub fn new(assessment: Assessment, rubric: &Rubric) -> Self {
        let rules = rubric.resolve(&assessment.findings);
        let reasons = rubric.reasons_for_a_look(&assessment.findings, &rules);
        Self {
            cases: assessment.cases,
            rules,
            needs_look: [assessment.needs_look, reasons].concat(),
            remarks: assessment.remarks,
        }
    }

    /// The grade if every blocked rule holds.
    pub fn highest_grade(&self) -> f64 {
        let blocked: f64 = self.rules_with(Outcome::Blocked).map(RuleMark::lost).sum();
        hundredths(self.grade() + blocked)
    }

    /// The grade runs from 0 to 100.
    pub fn grade(&self) -> f64 {
        hundredths(self.rules.iter().map(|rule| rule.points).sum())
    }

    pub fn rules_with(&self, status: Outcome) -> impl Iterator<Item = &RuleMark> {
        self.rules.iter().filter(move |rule| rule.status == status)
    }

    /// The points of the cases, and the most that they give. An assignment with no cases gives its grade.
    pub fn score(&self) -> (u32, u32) {
        if self.cases.is_empty() {
            return (self.grade() as u32, 100);
        }
        self.cases.iter().fold((0, 0), |(score, most), case| {
            (score + case.score, most + case.max_score)
        })
    }

    fn scored_cases(&self) -> impl Iterator<Item = &CaseMark> {
        self.cases.iter().filter(|case| case.scored)
    }

    /// The mistakes that any scored case named, each once.
    pub fn mistakes(&self) -> std::collections::BTreeSet<&NamedMistake> {
        self.scored_cases()
            .flat_map(|case| &case.mistakes)
            .collect()
    }

    pub fn verdicts(&self) -> EnumSet<Verdict> {
        self.scored_cases().flat_map(CaseMark::verdicts).collect()
    }
}

/// A grade from 0 to 100, on a scale that ends at `out_of`.
pub fn points(grade: f64, out_of: f64) -> f64 {
    hundredths(grade * out_of / 100.0).min(out_of)
}
