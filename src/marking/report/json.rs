//! Everything that is known of every case.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{feedback, verdict_names};
use crate::marking::class::{CaseMark, SubmissionMark};
use crate::text::write_json;

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    let submission = |mark: &SubmissionMark| {
        json!({
            "name": mark.name,
            "score": mark.score(),
            "max_score": mark.max_score(),
            "mistakes": mark.mistakes(),
            "file": mark.build.file,
        "warnings": mark.build.warnings,
            "error": mark.build.error,
            "cases": mark.cases.iter().map(case).collect::<Vec<_>>(),
        })
    };
    write_json(
        out,
        &json!({ "submissions": class.iter().map(submission).collect::<Vec<_>>() }),
    )
}

fn case(mark: &CaseMark) -> Value {
    json!({
        "name": mark.name,
        "scored": mark.scored,
        "passed": mark.passed(),
        "score": mark.score,
        "max_score": mark.max_score,
        "verdicts": verdict_names(mark.verdicts()),
        "numbers": mark.judgement.as_ref().map(|judgement| judgement.numbers.name()),
        "mistakes": mark.mistakes(),
        "layout": mark.judgement.as_ref().map(|judgement| &judgement.layout),
        "exit_status": mark.exit_status,
        "feedback": feedback(mark),
    })
}
