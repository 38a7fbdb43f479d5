//! One submission's `results.json` for a Gradescope autograder.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{apology, receipt_lines};
use crate::marking::{Outcome, ReportCard, RuleMark};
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

pub fn write(out: &mut impl Write, card: &ReportCard, visibility: Visibility) -> io::Result<()> {
    if let Some(cause) = card.machine_failure() {
        return write_failure(out, cause);
    }
    let test = |rule: &RuleMark| {
        let note = if rule.max_points > 0.0 {
            ""
        } else {
            " (not scored)"
        };
        json!({
            "name": format!("{}{note}", rule.name),
            "score": number(rule.points),
            "max_score": number(rule.max_points),
            "status": if rule.status == Outcome::Pass { "passed" } else { "failed" },
            "output": rule.feedback,
            "output_format": "text",
            "visibility": <&str>::from(visibility),
        })
    };
    let mut build_log = card.warnings.clone();
    build_log.extend(card.error.clone());
    build_log.extend(card.errors.iter().skip(1).cloned());
    build_log.extend(card.marks.remarks.clone());
    build_log.extend(receipt_lines(card));
    if let Some(compiler) = &card.compiler {
        build_log.push(format!("Built by {compiler}"));
    }
    let results = json!({
        "score": number(card.grade().unwrap_or(0.0)),
        "output": build_log.join("\n"),
        "output_format": "text",
        "tests": Vec::from_iter(card.marks.rules.iter().map(test)),
    });
    write_json(out, &results)
}

/// Gradescope takes no results without a score, so a failure of ours gives 0 and says so.
pub fn write_failure(out: &mut impl Write, cause: &str) -> io::Result<()> {
    let reason = format!("{} Please tell the course's staff.", apology(cause));
    write_zero(out, &reason)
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
