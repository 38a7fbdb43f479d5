//! One submission's `results.json` for a Gradescope autograder.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Lead, Test, apology, receipt_lines, tests};
use crate::marking::{ReportCard, Standing};
use crate::text::write_json;

/// When Gradescope shows a student the tests.
#[derive(
    Debug, Clone, Copy, Default, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

pub fn write(
    out: &mut impl Write,
    submission: &ReportCard,
    lead: Lead,
    visibility: Visibility,
) -> io::Result<()> {
    if let (Standing::Unmarked, Some(cause)) = (submission.standing, &submission.error) {
        return write_failure(out, cause);
    }
    let test = |test: Test| {
        json!({
            "name": if test.counts { test.name } else { format!("{} (not scored)", test.name) },
            "score": number(test.points),
            "max_score": number(test.max_points),
            "status": if test.passed { "passed" } else { "failed" },
            "output": test.feedback,
            "output_format": "text",
            "visibility": <&str>::from(visibility),
        })
    };
    let marks = &submission.marks;
    let build_log: Vec<_> = submission
        .warnings
        .iter()
        .chain(&submission.error)
        .chain(submission.errors.iter().skip(1))
        .cloned()
        .chain(receipt_lines(submission))
        .chain(
            submission
                .compiler
                .iter()
                .map(|compiler| format!("Built by {compiler}")),
        )
        .collect();
    let score = match lead {
        Lead::Grade => submission.grade().unwrap_or(0.0),
        Lead::Score => marks.score().0.into(),
    };
    let results = json!({
        "score": number(score),
        "output": build_log.join("\n"),
        "output_format": "text",
        "tests": tests(marks, lead).into_iter().map(test).collect::<Vec<_>>(),
    });
    write_json(out, &results)
}

/// Gradescope takes no results without a score, so a failure of ours gives 0 and says so.
pub fn write_failure(out: &mut impl Write, cause: &str) -> io::Result<()> {
    write_zero(
        out,
        &format!("{} Please tell the course's staff.", apology(cause)),
    )
}

pub fn write_zero(out: &mut impl Write, reason: &str) -> io::Result<()> {
    let results = json!({"score": 0, "output": reason, "output_format": "text", "tests": []});
    write_json(out, &results)
}

/// A whole number is written without a fraction.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 {
        json!(points as u32)
    } else {
        json!(points)
    }
}
