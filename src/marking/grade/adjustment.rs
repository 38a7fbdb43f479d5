//! What staff decided about one student's grade.

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::rubric::hundredths;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GradeChange {
    Set(f64),
    Add(f64),
    /// Nothing is released until a later decision.
    Hold,
}

/// One row of a student's adjustment. A row with nothing but a reason records that a person looked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub grade: Option<GradeChange>,
    /// This share of the grade is taken away, after every change of the grade.
    pub penalty_percent: Option<f64>,
    pub reason: String,
}

/// A student's rows, in order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Adjustment(pub Vec<Ruling>);

impl Ruling {
    pub fn is_hold(&self) -> bool {
        self.grade == Some(GradeChange::Hold)
    }

    pub fn sets_grade(&self) -> bool {
        matches!(self.grade, Some(GradeChange::Set(_)))
    }

    /// Only a decision ends a look or a hold. A penalty alone does not show that anyone looked at the work.
    pub fn decides(&self) -> bool {
        let has_only_reason = self.penalty_percent.is_none() && !self.reason.is_empty();
        !self.is_hold() && (self.grade.is_some() || has_only_reason)
    }
}

impl Adjustment {
    pub fn applied_to(&self, automatic: Option<f64>) -> Option<f64> {
        let changed = self.0.iter().fold(automatic, |grade, row| match row.grade {
            Some(GradeChange::Set(new)) => Some(new),
            Some(GradeChange::Add(more)) => grade.map(|grade| (grade + more).clamp(0.0, 100.0)),
            _ => grade,
        });
        let penalize = |grade: f64, penalty: f64| grade * (100.0 - penalty) / 100.0;
        Some(hundredths(self.penalties().fold(changed?, penalize)))
    }

    fn penalties(&self) -> impl Iterator<Item = f64> {
        self.0.iter().filter_map(|row| row.penalty_percent)
    }

    /// The last grade that a row sets.
    fn set_grade(&self) -> Option<f64> {
        self.0.iter().rev().find_map(|row| match row.grade {
            Some(GradeChange::Set(grade)) => Some(grade),
            _ => None,
        })
    }

    /// What the student may be told. `None` if there are only holds.
    pub fn without_holds(&self) -> Option<Self> {
        let shown = |row: &Ruling| match row.is_hold() {
            true => row.penalty_percent.map(|penalty| Ruling {
                grade: None,
                penalty_percent: Some(penalty),
                reason: String::new(),
            }),
            false => Some(row.clone()),
        };
        Some(Self(self.0.iter().filter_map(shown).collect())).filter(|rows| !rows.0.is_empty())
    }

    /// The changes in the order that they apply, as a phrase.
    pub fn change(&self) -> String {
        let grades = self.0.iter().filter_map(|row| match row.grade? {
            GradeChange::Set(grade) => Some(format!("grade set to {grade}")),
            GradeChange::Add(more) if more < 0.0 => Some(format!("{} taken off", -more)),
            GradeChange::Add(more) => Some(format!("{more} added")),
            GradeChange::Hold => None,
        });
        let penalties = self
            .penalties()
            .map(|penalty| format!("a penalty of {penalty}%"));
        match grades.chain(penalties).join(", then ") {
            change if change.is_empty() => "no change".into(),
            change => change.trim_start_matches("a ").into(),
        }
    }

    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let reasons = self.0.iter().map(|row| row.reason.as_str());
        reasons.filter(|reason| !reason.is_empty())
    }
}

/// The JSON sums up all the rows in one object, and leaves out the reason for a hold.
impl Serialize for Adjustment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let combined = |first: f64, second: f64| first + second - first * second / 100.0;
        let summary = serde_json::json!({
            "grade_percent": self.set_grade(),
            "penalty_percent": self.penalties().reduce(combined),
            "reason": self.without_holds().unwrap_or_default().reasons().join("; "),
            "change": self.change(),
        });
        summary.serialize(serializer)
    }
}
