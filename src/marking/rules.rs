//! Marks by rule. Each rule is one thing that the assignment asks for, and their points total 100.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fail,
    /// Another fault hides the rule. It scores nothing.
    Blocked,
    /// It cannot be tested here, and is left out of the total.
    Skipped,
}

/// What was found out about one rule.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub outcome: Outcome,
    /// The share of the rule's points that is earned, from 0 to 1.
    pub share: f64,
    /// Sentences for the student. Lines that draw a map are indented.
    pub feedback: String,
}

impl Finding {
    pub const PASS: Self = Self {
        outcome: Outcome::Pass,
        share: 1.0,
        feedback: String::new(),
    };

    pub fn fail(feedback: impl Into<String>) -> Self {
        Self {
            outcome: Outcome::Fail,
            share: 0.0,
            feedback: feedback.into(),
        }
    }

    /// `feedback` names the fault that hides the rule.
    pub fn blocked(feedback: impl Into<String>) -> Self {
        Self {
            outcome: Outcome::Blocked,
            ..Self::fail(feedback)
        }
    }

    pub fn skipped(feedback: impl Into<String>) -> Self {
        Self {
            outcome: Outcome::Skipped,
            ..Self::fail(feedback)
        }
    }

    /// A pass unless there is a fault to tell of.
    pub fn unless(fault: Option<String>) -> Self {
        fault.map_or(Self::PASS, Self::fail)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct RuleMark {
    pub name: &'static str,
    pub status: Outcome,
    pub points: f64,
    pub max_points: f64,
    pub feedback: String,
}

/// An assignment's rules with their weights, in the order that a student should mend them.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights(pub Vec<(&'static str, f64)>);

impl Weights {
    /// Scales the weights of the rules that were not skipped to total 100.
    pub fn score(&self, mut finding: impl FnMut(&'static str) -> Finding) -> Vec<RuleMark> {
        let weigh = |&(name, weight): &(&'static str, f64)| {
            let found = finding(name);
            (
                name,
                if found.outcome == Outcome::Skipped {
                    0.0
                } else {
                    weight
                },
                found,
            )
        };
        let rules: Vec<_> = self.0.iter().map(weigh).collect();
        let total: f64 = rules.iter().map(|(_, weight, _)| weight).sum();
        let (mut weight_so_far, mut points_so_far) = (0.0, 0.0);
        let mark = |(name, weight, found): (_, f64, Finding)| {
            // Rounding the running total keeps the sum at exactly 100.
            weight_so_far += weight;
            let reached = hundredths(100.0 * weight_so_far / total.max(f64::MIN_POSITIVE));
            let max_points = hundredths(reached - std::mem::replace(&mut points_so_far, reached));
            RuleMark {
                name,
                status: found.outcome,
                points: hundredths(max_points * found.share),
                max_points,
                feedback: found.feedback,
            }
        };
        rules.into_iter().map(mark).collect()
    }
}

pub(super) fn hundredths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_rule_is_left_out_and_a_blocked_one_is_not() {
        let weights = Weights(vec![("a", 1.0), ("b", 1.0), ("c", 5.0), ("d", 1.0)]);
        let rules = weights.score(|name| match name {
            "b" => Finding::blocked(""),
            "c" => Finding::skipped(""),
            _ => Finding::PASS,
        });
        let points: Vec<_> = rules
            .iter()
            .map(|rule| (rule.points, rule.max_points))
            .collect();
        assert_eq!(
            points,
            [(33.33, 33.33), (0.0, 33.34), (0.0, 0.0), (33.33, 33.33)]
        );
    }
}
