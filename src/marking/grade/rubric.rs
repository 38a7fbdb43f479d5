//! An assignment's table of rules, and the one resolver that turns findings into marks.

use itertools::Itertools;
use serde::Serialize;

use super::finding::{Finding, Findings};
use super::witness::Witness;

/// A person should look where one fault costs more than this, of 100 points.
const MOST_FOR_ONE_FAULT: f64 = 25.0;

/// A row of an assignment's table of rules.
#[derive(Debug, Clone, Copy)]
pub struct RuleSpec<R: 'static> {
    pub rule: R,
    pub weight: f64,
    /// What a program does to keep the rule. The assignment's file shows it.
    pub about: &'static str,
    /// The rules whose faults can leave this one untested, the likeliest first.
    pub blocked_by: &'static [R],
}

impl<R> RuleSpec<R> {
    pub const fn new(rule: R, weight: f64, about: &'static str, blocked_by: &'static [R]) -> Self {
        Self {
            rule,
            weight,
            about,
            blocked_by,
        }
    }
}

/// A [`RuleSpec`] that knows rules only by their names.
#[derive(Debug, Clone)]
pub struct NamedRule {
    pub name: &'static str,
    pub weight: f64,
    pub about: &'static str,
    blocked_by: Vec<&'static str>,
}

/// An assignment's rules, in the order that a student should mend them.
#[derive(Debug, Clone)]
pub struct Rubric {
    pub rules: Vec<NamedRule>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fail,
    /// The rule is undecided, or another fault hides it. It scores nothing.
    Blocked,
    /// It cannot be tested here, and is left out of the total.
    Skipped,
}

#[derive(Debug, Clone, Serialize)]
pub struct RuleMark {
    pub name: &'static str,
    pub status: Outcome,
    pub points: f64,
    pub max_points: f64,
    pub feedback: String,
    pub lines: Vec<u32>,
    pub input: Option<String>,
    pub output: Option<String>,
}

impl RuleMark {
    pub fn lost(&self) -> f64 {
        self.max_points - self.points
    }
}

impl Rubric {
    pub fn new<R: Into<&'static str> + Copy + 'static>(
        table: impl IntoIterator<Item = RuleSpec<R>>,
    ) -> Self {
        let named = |spec: RuleSpec<R>| NamedRule {
            name: spec.rule.into(),
            weight: spec.weight,
            about: spec.about,
            blocked_by: spec.blocked_by.iter().map(|&rule| rule.into()).collect(),
        };
        Self {
            rules: table.into_iter().map(named).collect(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rules.iter().map(|rule| rule.name)
    }

    /// A mark for each rule. The weights of those that were not skipped are scaled to total 100.
    pub fn resolve(&self, findings: &Findings) -> Vec<RuleMark> {
        let statuses: Vec<_> = self
            .rules
            .iter()
            .map(|rule| Self::status(rule, findings))
            .collect();
        let weights: Vec<_> = (self.rules.iter().zip(&statuses))
            .map(|(rule, (status, _))| {
                if *status == Outcome::Skipped {
                    0.0
                } else {
                    rule.weight
                }
            })
            .collect();
        let marks = self.names().zip(statuses).zip(scaled_to_100(&weights));
        let mark = |((name, (status, feedback)), max_points): ((&'static str, _), f64)| {
            let finding = findings.get(name);
            let Witness {
                lines,
                input,
                output,
                ..
            } = finding.witness().cloned().unwrap_or_default();
            let points = hundredths(max_points * finding.share());
            RuleMark {
                name,
                status,
                points,
                max_points,
                feedback,
                lines,
                input,
                output,
            }
        };
        marks.map(mark).collect()
    }

    /// Why a person should look at a submission. `marks` are what its findings resolve to.
    pub fn reasons_for_a_look(&self, findings: &Findings, marks: &[RuleMark]) -> Vec<String> {
        let is_undecided = |rule: &&NamedRule| match findings.get(rule.name) {
            Finding::Untested => findings.blocking_rule(&rule.blocked_by).is_none(),
            finding => matches!(finding, Finding::Undecided(_)),
        };
        let undecided = self
            .rules
            .iter()
            .filter(|rule| rule.weight > 0.0)
            .filter(is_undecided);
        let undecided = undecided.map(|rule| rule.name).join(", ");
        let costs = self
            .names()
            .filter_map(|name| Some((name, hundredths(self.cost(name, findings, marks)?))));
        let costliest = costs
            .min_by(|one, other| other.1.total_cmp(&one.1))
            .filter(|&(_, cost)| cost > MOST_FOR_ONE_FAULT);
        let reasons = [
            (!undecided.is_empty()).then(|| format!("our runs could not decide {undecided}")),
            costliest.map(|(name, cost)| format!("one fault, under {name}, costs {cost} points")),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// The points that a rule's fault costs: there, in the rules that it blocks, and where it shows again.
    fn cost(&self, name: &'static str, findings: &Findings, marks: &[RuleMark]) -> Option<f64> {
        let fault = findings.get(name).fault()?;
        let is_due_to_it = |rule: &NamedRule| match findings.get(rule.name) {
            Finding::Untested => findings.blocking_rule(&rule.blocked_by) == Some(name),
            Finding::Fail(other) => {
                let is_the_same = !other.advice.is_empty() && other.advice == fault.advice;
                rule.name == name || is_the_same || other.cause.as_deref() == Some(name)
            }
            _ => false,
        };
        Some(
            self.rules
                .iter()
                .zip(marks)
                .filter(|(rule, _)| is_due_to_it(rule))
                .map(|(_, mark)| mark.lost())
                .sum(),
        )
    }

    /// A rule's status, with its feedback.
    fn status(rule: &NamedRule, findings: &Findings) -> (Outcome, String) {
        match findings.get(rule.name) {
            Finding::Pass => (Outcome::Pass, String::new()),
            Finding::Fail(fault) => (Outcome::Fail, fault.feedback()),
            Finding::Undecided(doubt) => (Outcome::Blocked, doubt.feedback()),
            Finding::Unavailable(why) => (Outcome::Skipped, why.clone()),
            Finding::Untested => match findings.blocking_rule(&rule.blocked_by) {
                Some(other) => (
                    Outcome::Blocked,
                    format!("This cannot be tested until you mend `{other}`."),
                ),
                None => (Outcome::Blocked, "Our runs could not decide this.".into()),
            },
        }
    }
}

/// Rounds the running total, which keeps the sum at exactly 100.
fn scaled_to_100(weights: &[f64]) -> Vec<f64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let (mut weight_so_far, mut points_so_far) = (0.0, 0.0);
    let points = |weight: &f64| {
        weight_so_far += weight;
        let reached = hundredths(100.0 * weight_so_far / total);
        hundredths(reached - std::mem::replace(&mut points_so_far, reached))
    };
    weights.iter().map(points).collect()
}

pub fn hundredths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::marking::{Blocks, Doubt, Fault};

    const TABLE: [RuleSpec<&str>; 4] = [
        RuleSpec::new("a", 1.0, "", &[]),
        RuleSpec::new("b", 1.0, "", &["a"]),
        RuleSpec::new("c", 5.0, "", &["b", "a"]),
        RuleSpec::new("d", 1.0, "", &[]),
    ];

    fn findings(each: [Finding; 4]) -> Findings {
        let mut findings = Findings::default();
        findings.extend(TABLE.map(|spec| spec.rule).into_iter().zip(each));
        findings
    }

    fn fault(blocks: Blocks) -> Finding {
        Fault::new("", "").blocking(blocks).into()
    }

    #[test]
    fn a_skipped_rule_is_left_out_and_a_blocked_one_is_not() {
        let found = [
            Finding::Pass,
            Finding::Untested,
            Finding::Unavailable(String::new()),
            Finding::Pass,
        ];
        let marks = Rubric::new(TABLE).resolve(&findings(found));
        let points: Vec<_> = marks
            .iter()
            .map(|rule| (rule.points, rule.max_points))
            .collect();
        assert_eq!(
            points,
            [(33.33, 33.33), (0.0, 33.34), (0.0, 0.0), (33.33, 33.33)]
        );
    }

    #[test]
    fn the_first_listed_fault_blocks_unless_another_stopped_the_program() {
        use Blocks::*;
        let rubric = Rubric::new(TABLE);
        // The rule c lists b and then a, and d lists none.
        for (a, b, expected) in [
            (Nothing, Nothing, [None, None]),
            (Listed, Nothing, [Some("a"), None]),
            (Listed, Listed, [Some("b"), None]),
            (Everything, Listed, [Some("a"), Some("a")]),
        ] {
            let found = findings([fault(a), fault(b), Finding::Untested, Finding::Untested]);
            assert_eq!(
                [2, 3].map(|index| found.blocking_rule(&rubric.rules[index].blocked_by)),
                expected
            );
            let reasons = rubric.reasons_for_a_look(&found, &rubric.resolve(&found));
            assert_eq!(reasons[0].contains("could not decide"), a != Everything);
        }
    }

    #[test]
    fn a_fault_that_costs_more_than_25_points_needs_a_look() {
        let rubric = Rubric::new(TABLE);
        let symptom = || Fault::new("", "").caused_by(Some("a")).into();
        let reasons = |b, d| {
            let found = findings([fault(Blocks::Listed), b, Finding::Pass, d]);
            rubric.reasons_for_a_look(&found, &rubric.resolve(&found))
        };
        // Each of a, b and d has 12.5 points.
        assert_eq!(reasons(Finding::Untested, Finding::Pass), [""; 0]);
        assert_eq!(reasons(fault(Blocks::Listed), symptom()), [""; 0]);
        assert_eq!(
            reasons(Finding::Untested, symptom()),
            ["one fault, under a, costs 37.5 points"]
        );
    }

    fn any_fault() -> impl Strategy<Value = Finding> {
        let blocks =
            prop::sample::select(&[Blocks::Nothing, Blocks::Listed, Blocks::Everything][..]);
        (blocks, 0..4).prop_map(|(blocks, quarters)| {
            Fault::new("text", "advice")
                .blocking(blocks)
                .earning(f64::from(quarters) / 4.0)
                .into()
        })
    }

    fn any_finding() -> impl Strategy<Value = Finding> {
        prop_oneof![
            Just(Finding::Pass),
            Just(Finding::Untested),
            Just(Doubt::new("seen", Witness::of_run(b"in", b"out")).into()),
            Just(Finding::Unavailable("why".into())),
            any_fault(),
        ]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn mending_a_fault_never_lowers_a_grade(
            found in prop::array::uniform4(any_finding()),
            fault in any_fault(),
            weights in prop::array::uniform4(1..20_u8),
            mended in 0..4_usize,
        ) {
            let mut rubric = Rubric::new(TABLE);
            rubric.rules.iter_mut().zip(weights).for_each(|(rule, weight)| rule.weight = weight.into());
            let grade = |found| rubric.resolve(&findings(found)).iter().map(|rule| rule.points).sum::<f64>();
            let [mut worse, mut better] = [found.clone(), found];
            (worse[mended], better[mended]) = (fault, Finding::Pass);
            prop_assert!(grade(better) > grade(worse));
        }

        #[test]
        fn findings_are_stored_whole(found in prop::array::uniform4(any_finding()).prop_map(findings)) {
            let stored = serde_json::to_string(&found).unwrap();
            prop_assert_eq!(serde_json::from_str::<Findings>(&stored).unwrap(), found);
        }
    }
}
