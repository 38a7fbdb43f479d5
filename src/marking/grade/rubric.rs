//! An assignment's table of rules, and the one resolver that turns findings into marks.

use itertools::Itertools;
use serde::Serialize;

use super::finding::{Cause, Finding, Findings};
use crate::text::counted;

/// A person should look where one fault costs more than this, of 100 points.
const MOST_FOR_ONE_FAULT: f64 = 25.0;

/// A row of an assignment's table of rules.
#[derive(Debug, Clone, Copy)]
pub struct RuleSpec {
    pub name: &'static str,
    pub weight: f64,
    /// What a program does to keep the rule. The assignment's file shows this text.
    pub about: &'static str,
}

/// An assignment's rules, in the order that a student should mend them.
#[derive(Debug, Clone)]
pub struct Rubric {
    pub rules: Vec<RuleSpec>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fail,
    /// The rule is undecided, or another rule's fault hides it. The rule scores nothing.
    Blocked,
    /// The rule cannot be tested here, and is left out of the total.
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
    #[serde(skip)]
    pub cause: Option<Cause>,
}

impl RuleMark {
    pub fn lost(&self) -> f64 {
        self.max_points - self.points
    }
}

impl Rubric {
    /// Each row has a rule, its weight and its description.
    pub fn new<R: Into<&'static str>>(
        table: impl IntoIterator<Item = (R, f64, &'static str)>,
    ) -> Self {
        let spec = |(rule, weight, about): (R, _, _)| RuleSpec {
            name: rule.into(),
            weight,
            about,
        };
        Self {
            rules: table.into_iter().map(spec).collect(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rules.iter().map(|rule| rule.name)
    }

    /// A mark for each rule. The weights of the rules that were not skipped are scaled to total 100.
    pub fn resolve(&self, findings: &Findings) -> Vec<RuleMark> {
        let weight = |rule: &RuleSpec| match findings.get(rule.name) {
            Finding::Unavailable(_) => 0.0,
            _ => rule.weight,
        };
        let weights: Vec<_> = self.rules.iter().map(weight).collect();
        let mark = |(name, max_points): (&'static str, f64)| {
            let finding = findings.get(name);
            let (status, feedback) = status_and_feedback(finding);
            let witness = finding.witness().cloned().unwrap_or_default();
            RuleMark {
                name,
                status,
                points: hundredths(max_points * finding.share()),
                max_points,
                feedback,
                lines: witness.lines,
                input: witness.input,
                output: witness.output,
                cause: finding.fault().and_then(|fault| fault.cause.clone()),
            }
        };
        let max_points = scaled_to_100(&weights);
        self.names().zip(max_points).map(mark).collect()
    }

    /// Why a person should look at a submission. `marks` are what its findings resolve to.
    pub fn reasons_for_a_look(&self, findings: &Findings, marks: &[RuleMark]) -> Vec<String> {
        let is_undecided = |rule: &&RuleSpec| {
            let finding = findings.get(rule.name);
            rule.weight > 0.0 && matches!(finding, Finding::Untested | Finding::Undecided(_))
        };
        let undecided = self.rules.iter().filter(is_undecided);
        let undecided = undecided.map(|rule| rule.name).join(", ");
        let lost = |marks: &[&RuleMark]| hundredths(marks.iter().map(|mark| mark.lost()).sum());
        let costliest = self
            .names()
            .map(|name| (name, touched_by(name, findings, marks)))
            .min_by(|(_, left), (_, right)| lost(right).total_cmp(&lost(left)))
            .filter(|(_, touched)| lost(touched) > MOST_FOR_ONE_FAULT);
        let reasons = [
            (!undecided.is_empty()).then(|| format!("our runs could not decide {undecided}")),
            costliest.map(|(name, touched)| reach_of(name, &touched)),
        ];
        reasons.into_iter().flatten().collect()
    }
}

/// The rules that the fault under `name` touches: that rule, those that it hides, and those where it shows again.
fn touched_by<'m>(
    name: &'static str,
    findings: &Findings,
    marks: &'m [RuleMark],
) -> Vec<&'m RuleMark> {
    let Some(fault) = findings.get(name).fault() else {
        return Vec::new();
    };
    let is_due_to_fault = |mark: &&RuleMark| match findings.get(mark.name) {
        _ if mark.name == name => true,
        Finding::HiddenBy(cause) => cause == name,
        Finding::Fail(other) => (other.cause.as_ref())
            .is_some_and(|cause| *cause == Cause::rule(name) || other.cause == fault.cause),
        _ => false,
    };
    marks.iter().filter(is_due_to_fault).collect()
}

/// Says what a fault touches, and not what mending it would earn: a hidden rule may be broken too.
fn reach_of(name: &str, touched: &[&RuleMark]) -> String {
    let with = |status| touched.iter().filter(move |mark| mark.status == status);
    match (with(Outcome::Blocked).count(), with(Outcome::Fail).count()) {
        (0, 1) => format!("much of the grade rests on the fault under {name}"),
        (0, failed) => format!("the fault under {name} fails {failed} rules"),
        (hidden, _) => format!(
            "the fault under {name} hides {}",
            counted(hidden, "other rule")
        ),
    }
}

fn status_and_feedback(finding: &Finding) -> (Outcome, String) {
    match finding {
        Finding::Pass => (Outcome::Pass, String::new()),
        Finding::Fail(fault) => (Outcome::Fail, fault.feedback()),
        Finding::Undecided(doubt) => (Outcome::Blocked, doubt.feedback()),
        Finding::Unavailable(why) => (Outcome::Skipped, why.clone()),
        Finding::Untested => (Outcome::Blocked, "Our runs could not decide this.".into()),
        Finding::HiddenBy(cause) => (
            Outcome::Blocked,
            format!("This cannot be tested until you mend `{cause}`."),
        ),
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
    use crate::marking::{Doubt, Fault, Witness};

    const TABLE: [(&str, f64, &str); 4] = [
        ("a", 1.0, ""),
        ("b", 1.0, ""),
        ("c", 5.0, ""),
        ("d", 1.0, ""),
    ];

    fn findings(each: [Finding; 4]) -> Findings {
        TABLE.map(|row| row.0).into_iter().zip(each).collect()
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
        let points = marks.iter().map(|rule| (rule.points, rule.max_points));
        assert_eq!(
            points.collect_vec(),
            [(33.33, 33.33), (0.0, 33.34), (0.0, 0.0), (33.33, 33.33)]
        );
    }

    #[test]
    fn a_fault_that_costs_more_than_25_points_needs_a_look() {
        let rubric = Rubric::new(TABLE);
        let fault = |cause: Option<Cause>| Fault::new("", "").caused_by(cause).into();
        let follows_a = || fault(Some(Cause::rule("a")));
        let slip = || fault(Some(Cause::slip("slip")));
        let hidden = || Finding::hidden_by(Some("a"));
        let reasons = |a, b, d| {
            let found = findings([a, b, Finding::Pass, d]);
            rubric.reasons_for_a_look(&found, &rubric.resolve(&found))
        };
        // Each of a, b and d has 12.5 points.
        let costly = ["the fault under a hides 1 other rule"];
        assert_eq!(reasons(fault(None), hidden(), Finding::Pass), [""; 0]);
        assert_eq!(reasons(fault(None), fault(None), follows_a()), [""; 0]);
        assert_eq!(reasons(fault(None), hidden(), follows_a()), costly);
        assert_eq!(reasons(slip(), hidden(), slip()), costly);
        assert_eq!(
            reasons(fault(None), Finding::Untested, Finding::Pass),
            ["our runs could not decide b"]
        );
    }

    fn any_fault() -> impl Strategy<Value = Finding> {
        let fault = |quarters| Fault::new("text", "advice").earning(f64::from(quarters) / 4.0);
        (0..4).prop_map(move |quarters| fault(quarters).into())
    }

    fn any_finding() -> impl Strategy<Value = Finding> {
        prop_oneof![
            Just(Finding::Pass),
            Just(Finding::Untested),
            Just(Finding::hidden_by(Some("a"))),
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
