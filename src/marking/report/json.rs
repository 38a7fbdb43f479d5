//! Everything that is known of every submission.

use std::io::{self, Write};

use serde::Serialize;

use super::{mistake_names, verdict_names};
use crate::marking::{CaseMark, RuleMark, SubmissionMark};
use crate::text::{Object, write_json};

#[derive(Serialize)]
struct Submission<'a> {
    name: &'a str,
    grade: f64,
    score: u32,
    max_score: u32,
    mistakes: Vec<&'static str>,
    file: &'a Option<String>,
    warnings: &'a [String],
    error: &'a Option<String>,
    needs_look: &'a [String],
    rules: &'a [RuleMark],
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    scored: bool,
    passed: bool,
    score: u32,
    max_score: u32,
    verdicts: Vec<&'static str>,
    mistakes: Vec<&'static str>,
    #[serde(flatten)]
    details: &'a serde_json::Map<String, serde_json::Value>,
    exit_status: Option<i32>,
    feedback: Vec<String>,
}

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    let submissions: Vec<_> = class.iter().map(submission).collect();
    write_json(out, &Object(vec![("submissions", submissions)]))
}

fn submission(submission: &SubmissionMark) -> Submission<'_> {
    let marks = &submission.marks;
    let (score, max_score) = marks.score();
    Submission {
        name: &submission.name,
        grade: marks.grade(),
        score,
        max_score,
        mistakes: mistake_names(marks.mistakes()),
        file: &submission.file,
        warnings: &submission.warnings,
        error: &submission.error,
        needs_look: &marks.needs_look,
        rules: &marks.rules,
        cases: marks.cases.iter().map(case).collect(),
    }
}

fn case(mark: &CaseMark) -> Case<'_> {
    Case {
        name: &mark.name,
        scored: mark.scored,
        passed: mark.passed(),
        score: mark.score,
        max_score: mark.max_score,
        verdicts: verdict_names(mark.verdicts()),
        mistakes: mistake_names(&mark.mistakes),
        details: &mark.details,
        exit_status: mark.exit_status,
        feedback: mark.feedback(),
    }
}
