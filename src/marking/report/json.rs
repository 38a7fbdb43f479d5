//! Everything that is known of every submission.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{mistake_names, verdict_names};
use crate::marking::{Adjustment, CaseMark, MarkingState, ReportCard, RuleMark};
use crate::text::{Object, write_json};

#[derive(Serialize)]
struct Submission<'a> {
    name: &'a str,
    id: &'a str,
    standing: MarkingState,
    grade: Option<f64>,
    score: Option<u32>,
    max_score: Option<u32>,
    mistakes: Vec<&'a str>,
    file: &'a Option<String>,
    other_files: &'a [String],
    submitted: &'a Option<String>,
    late: bool,
    notes: &'a [String],
    warnings: &'a [String],
    error: &'a Option<String>,
    needs_look: Vec<String>,
    remarks: &'a [String],
    rules: &'a [RuleMark],
    cases: Vec<Case<'a>>,
    highest_grade: Option<f64>,
    errors: &'a [String],
    compiler: &'a Option<String>,
    automatic_grade: Option<f64>,
    adjustment: &'a Option<Adjustment>,
    mended: bool,
    held: bool,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    scored: bool,
    passed: bool,
    score: u32,
    max_score: u32,
    verdicts: Vec<&'static str>,
    mistakes: Vec<&'a str>,
    #[serde(flatten)]
    details: &'a serde_json::Map<String, serde_json::Value>,
    exit_status: Option<i32>,
    feedback: Vec<String>,
}

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    write_json(out, &Object(vec![("submissions", Class(class))]))
}

/// Written one submission at a time, so that the class is not in memory twice.
struct Class<'a>(&'a [ReportCard]);

impl Serialize for Class<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(submission))
    }
}

fn submission(submission: &ReportCard) -> Submission<'_> {
    let (marks, receipt) = (&submission.marks, &submission.receipt);
    let (score, max_score) = submission.score().unzip();
    Submission {
        name: &submission.name,
        id: &submission.id,
        standing: submission.standing,
        grade: submission.grade(),
        score,
        max_score,
        mistakes: mistake_names(marks.mistakes()),
        file: &receipt.file,
        other_files: &receipt.other_files,
        submitted: &receipt.submitted,
        late: receipt.is_late,
        notes: &receipt.notes,
        warnings: &submission.warnings,
        error: &submission.error,
        needs_look: submission.needs_look(),
        remarks: &submission.marks.remarks,
        rules: &marks.rules,
        cases: marks.cases.iter().map(case).collect(),
        highest_grade: submission.highest_grade(),
        errors: &submission.errors,
        compiler: &submission.compiler,
        automatic_grade: submission.automatic_grade(),
        adjustment: &submission.adjustment,
        mended: submission.mending.is_some(),
        held: submission.is_held(),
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
