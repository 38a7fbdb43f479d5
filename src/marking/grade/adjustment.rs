//! What a member of staff decided about one student's grade.

use itertools::Itertools;
use serde::Serialize;

use super::rubric::hundredths;

/// With neither number, it records only that a person looked.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Adjustment {
    /// This replaces the grade.
    pub grade_percent: Option<f64>,
    /// This share of the grade is then taken away.
    pub penalty_percent: Option<f64>,
    pub reason: String,
}

impl Adjustment {
    pub fn applied_to(&self, automatic: Option<f64>) -> Option<f64> {
        let kept = 100.0 - self.penalty_percent.unwrap_or(0.0);
        self.grade_percent
            .or(automatic)
            .map(|grade| hundredths(grade * kept / 100.0))
    }

    /// The change, as a phrase.
    pub fn change(&self) -> String {
        let grade = self
            .grade_percent
            .map(|grade| format!("grade set to {grade}"));
        let penalty = self
            .penalty_percent
            .map(|penalty| format!("penalty of {penalty}%"));
        match grade.into_iter().chain(penalty).join(", then a ") {
            change if change.is_empty() => "no change".into(),
            change => change,
        }
    }
}
