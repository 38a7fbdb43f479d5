//! One submission's `results.json` for a Gradescope autograder.

use std::io::{self, Write};

use serde_json::json;

use super::feedback;
use crate::marking::class::{CaseMark, SubmissionMark};
use crate::text::write_json;

pub fn write(out: &mut impl Write, submission: &SubmissionMark) -> io::Result<()> {
    let test = |case: &CaseMark| {
        json!({
            "name": if case.scored { case.name.clone() } else { format!("{} (not scored)", case.name) },
            "score": case.score,
            "max_score": case.max_score,
            "status": if case.passed() { "passed" } else { "failed" },
            "output": feedback(case).join("\n"),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let build_log: Vec<_> = submission
        .build
        .warnings
        .iter()
        .chain(&submission.build.error)
        .map(String::as_str)
        .collect();
    let results = json!({
        "score": submission.score(),
        "output": build_log.join("\n"),
        "output_format": "text",
        "tests": submission.cases.iter().map(test).collect::<Vec<_>>(),
    });
    write_json(out, &results)
}
