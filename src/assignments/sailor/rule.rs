//! The sailor's rules, and what has been found about them so far.

use std::collections::BTreeMap;

use strum::{EnumMessage, VariantArray};

use crate::marking::{Finding, Marks, Outcome, Weights};

/// In the order that a student should mend them. Each doc comment is shown in the assignment's file.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::IntoStaticStr,
    EnumMessage,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    /// asks for the city's size, X then Y
    CityPrompt,
    /// asks for the start, X then Y
    StartPrompt,
    /// asks for the number of trials
    TrialsPrompt,
    /// accepts 2 to 10 blocks each way, and nothing else
    CityRange,
    /// accepts a start inside the border, and nothing else
    StartRange,
    /// accepts 1 to 10 trials, and nothing else
    TrialsRange,
    /// asks again after a line that is not numbers
    UnreadableInput,
    /// leaves rand() unseeded
    Seed,
    /// maps one draw, % 4, to West, East, North, South
    Directions,
    /// ends a trial on the border, and only there
    Border,
    /// begins every trial at the typed start
    Restart,
    /// runs that many trials, numbered from 1
    Trials,
    /// counts each trial's own steps
    StepCount,
    /// averages its own counts, to two decimals
    Average,
    /// ends by itself
    Exit,
    /// prints the assignment's lines, and no others
    Wording,
    /// has the assignment's spaces and line ends
    Layout,
}

use Rule::*;

impl Rule {
    pub fn all_with_weights() -> Vec<(&'static str, f64, &'static str)> {
        let entry = |&rule: &Self| {
            (
                rule.into(),
                rule.weight(),
                rule.get_documentation().unwrap_or_default(),
            )
        };
        Self::VARIANTS.iter().map(entry).collect()
    }

    /// A rule weighs at least as much as any whose fault it can mask, so mending it never lowers a grade.
    fn weight(self) -> f64 {
        match self {
            Layout => 2.0,
            Exit => 3.0,
            CityPrompt | StartPrompt | TrialsPrompt | Seed | Wording => 4.0,
            Trials => 5.0,
            TrialsRange | Restart | StepCount | Average => 6.0,
            CityRange | StartRange | UnreadableInput => 8.0,
            Border => 10.0,
            Directions => 12.0,
        }
    }
}

/// The first finding about a rule stands.
#[derive(Default)]
pub struct Findings {
    found: BTreeMap<Rule, Finding>,
    pub needs_look: Vec<String>,
}

impl Findings {
    pub fn set(&mut self, rule: Rule, finding: Finding) {
        self.found.entry(rule).or_insert(finding);
    }

    /// Replaces an earlier finding.
    pub fn overrule(&mut self, rule: Rule, finding: Finding) {
        self.found.insert(rule, finding);
    }

    pub fn fail_if(&mut self, rule: Rule, fault: Option<String>) {
        if let Some(fault) = fault {
            self.set(rule, Finding::fail(fault));
        }
    }

    /// A rule with no fault passes only if it was tested. One that was not is blocked in the end.
    pub fn judge(&mut self, rule: Rule, fault: Option<String>, was_tested: bool) {
        if was_tested || fault.is_some() {
            self.set(rule, Finding::unless(fault));
        }
    }

    pub fn has(&self, rule: Rule, outcome: Outcome) -> bool {
        self.found
            .get(&rule)
            .is_some_and(|found| found.outcome == outcome)
    }

    pub fn first_failed(&self, rules: &[Rule]) -> Option<Rule> {
        rules
            .iter()
            .copied()
            .find(|&rule| self.has(rule, Outcome::Fail))
    }

    pub fn any_failed(&self, rules: &[Rule]) -> bool {
        self.first_failed(rules).is_some()
    }

    /// Blocks every rule that has no finding yet.
    pub fn block_the_rest(&mut self, cause: Rule) {
        self.fill(Finding::blocked(format!(
            "We cannot test this until {cause} is mended."
        )));
    }

    pub fn fill(&mut self, finding: Finding) {
        for &rule in Rule::VARIANTS {
            self.set(rule, finding.clone());
        }
    }

    pub fn into_marks(mut self, weights: &Weights) -> Marks {
        if self.found.len() < Rule::VARIANTS.len() {
            self.needs_look
                .push("some rules could not be tested, and no fault explains why".into());
        }
        let mut by_name: BTreeMap<&str, _> = self
            .found
            .into_iter()
            .map(|(rule, found)| (rule.into(), found))
            .collect();
        let untested = || Finding::skipped("The program's output did not let us test this.");
        Marks {
            cases: Vec::new(),
            rules: weights.score(|name| by_name.remove(name).unwrap_or_else(untested)),
            needs_look: self.needs_look,
        }
    }
}
