//! What was found out about each rule. A finding holds no points, so it can be scored under any weights.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Pass,
    Fail(Fault),
    /// No run reached the rule. The resolver looks for a fault that was in the way.
    Untested,
    /// The rule is neither kept nor broken, for this reason.
    Undecided(String),
    /// This machine or this kind of submission cannot test the rule, for this reason.
    Unavailable(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The share of the rule's points that is still earned, from 0 to 1.
    pub share: f64,
    /// What we did, what a right program does, and what this one did. Lines of a picture are indented.
    pub text: String,
    /// What to do about it.
    pub advice: String,
    /// Further paragraphs, such as what another tool said of the same fault.
    pub notes: Vec<String>,
    pub blocks: Blocks,
}

/// Which untested rules a fault accounts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocks {
    /// The fault was in the way of no test.
    Nothing,
    /// The fault blocks the rules that list its own under `blocked_by`.
    Listed,
    /// The fault kept the program from going on.
    Everything,
}

impl Fault {
    pub fn new(text: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            share: 0.0,
            text: text.into(),
            advice: advice.into(),
            notes: Vec::new(),
            blocks: Blocks::Listed,
        }
    }

    pub fn earning(self, share: f64) -> Self {
        Self { share, ..self }
    }

    pub fn blocking(self, blocks: Blocks) -> Self {
        Self { blocks, ..self }
    }

    pub fn feedback(&self) -> String {
        let first = format!("{} {}", self.text, self.advice);
        [first.trim_end()]
            .into_iter()
            .chain(self.notes.iter().map(String::as_str))
            .join("\n")
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self::Fail(fault)
    }
}

impl Finding {
    /// What every rule is found to be where nothing can be run. `why` is a phrase.
    pub fn no_program(why: &str) -> Self {
        Self::Undecided(format!("There is no program to test: {why}"))
    }

    /// A pass, unless there is a fault.
    pub fn unless(fault: Option<Fault>) -> Self {
        Self::of(fault, true)
    }

    /// A failure if there is a fault. Finding none proves nothing.
    pub fn fail_or_untested(fault: Option<Fault>) -> Self {
        Self::of(fault, false)
    }

    /// A rule with no fault passes only if it was tested.
    pub fn of(fault: Option<Fault>, was_tested: bool) -> Self {
        match fault {
            Some(fault) => Self::Fail(fault),
            None if was_tested => Self::Pass,
            None => Self::Untested,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Fail(fault) => Some(fault),
            _ => None,
        }
    }

    /// The share of the rule's points that is earned.
    pub fn share(&self) -> f64 {
        match self {
            Self::Pass => 1.0,
            Self::Fail(fault) => fault.share,
            _ => 0.0,
        }
    }
}

/// A finding for each rule, by the rule's name. A rule that has none is untested.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings(BTreeMap<String, Finding>);

impl Findings {
    /// The same finding for each of `rules`.
    pub fn all<R: Into<&'static str>>(
        rules: impl IntoIterator<Item = R>,
        finding: &Finding,
    ) -> Self {
        let mut findings = Self::default();
        findings.extend(rules.into_iter().map(|rule| (rule, finding.clone())));
        findings
    }

    pub fn set(&mut self, rule: impl Into<&'static str>, finding: impl Into<Finding>) {
        self.0.insert(rule.into().into(), finding.into());
    }

    /// Keeps an earlier finding about the rule.
    pub fn set_if_untested(
        &mut self,
        rule: impl Into<&'static str> + Copy,
        finding: impl Into<Finding>,
    ) {
        if *self.get(rule) == Finding::Untested {
            self.set(rule, finding);
        }
    }

    pub fn get(&self, rule: impl Into<&'static str>) -> &Finding {
        self.0.get(rule.into()).unwrap_or(&Finding::Untested)
    }

    pub fn fault_mut(&mut self, rule: impl Into<&'static str>) -> Option<&mut Fault> {
        match self.0.get_mut(rule.into())? {
            Finding::Fail(fault) => Some(fault),
            _ => None,
        }
    }

    pub fn first_failed<R: Into<&'static str> + Copy>(
        &self,
        rules: impl IntoIterator<Item = R>,
    ) -> Option<R> {
        rules
            .into_iter()
            .find(|&rule| self.get(rule).fault().is_some())
    }

    pub fn any_failed<R: Into<&'static str> + Copy>(
        &self,
        rules: impl IntoIterator<Item = R>,
    ) -> bool {
        self.first_failed(rules).is_some()
    }

    /// The rule whose fault left another untested, where that other lists `blocked_by`.
    pub fn blocking_rule<R: Into<&'static str> + Copy>(&self, blocked_by: &[R]) -> Option<&str> {
        let blocks =
            |finding: &Finding, reach| finding.fault().is_some_and(|fault| fault.blocks == reach);
        let stopper = self
            .0
            .iter()
            .find(|(_, finding)| blocks(finding, Blocks::Everything));
        let mut listed = blocked_by.iter().map(|&rule| rule.into());
        stopper
            .map(|(name, _)| name.as_str())
            .or_else(|| listed.find(|&name| blocks(self.get(name), Blocks::Listed)))
    }

    /// Records that the first of `rules` to have failed kept the program from going on.
    pub fn stopped_by<R: Into<&'static str> + Copy>(&mut self, rules: impl IntoIterator<Item = R>) {
        if let Some(fault) = self
            .first_failed(rules)
            .and_then(|rule| self.fault_mut(rule))
        {
            fault.blocks = Blocks::Everything;
        }
    }
}

impl<R: Into<&'static str>> Extend<(R, Finding)> for Findings {
    fn extend<I: IntoIterator<Item = (R, Finding)>>(&mut self, findings: I) {
        for (rule, finding) in findings {
            self.set(rule, finding);
        }
    }
}
