//! What was found out about each rule. A finding holds no points, so it can be scored under any weights.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::witness::Witness;
use crate::marking::{Built, lines_named};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Pass,
    Fail(Fault),
    /// No run reached the rule. The resolver looks for a fault that was in the way.
    Untested,
    /// Something was seen that no run could explain. A person must decide.
    Undecided(Doubt),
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
    /// The rule whose fault this one follows from.
    pub cause: Option<String>,
    pub witness: Witness,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// What was seen, with no blame.
    pub text: String,
    pub witness: Witness,
}

impl Doubt {
    pub fn new(text: impl Into<String>, witness: Witness) -> Self {
        Self {
            text: text.into(),
            witness,
        }
    }

    pub fn feedback(&self) -> String {
        paragraphs([&self.text, &self.witness.excerpt])
    }
}

fn paragraphs<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts
        .into_iter()
        .map(|text| text.trim_end())
        .filter(|text| !text.is_empty())
        .join("\n")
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
            cause: None,
            witness: Witness::default(),
        }
    }

    pub fn earning(self, share: f64) -> Self {
        Self { share, ..self }
    }

    pub fn blocking(self, blocks: Blocks) -> Self {
        Self { blocks, ..self }
    }

    pub fn caused_by(self, rule: Option<impl Into<&'static str>>) -> Self {
        Self {
            cause: rule.map(|rule| rule.into().into()),
            ..self
        }
    }

    pub fn shown_by(self, witness: Witness) -> Self {
        Self { witness, ..self }
    }

    /// A fault is charged only if a second run confirmed it. Otherwise it is only something that was seen.
    pub fn if_confirmed(self, is_confirmed: bool) -> Finding {
        if is_confirmed {
            return Finding::Fail(self);
        }
        let text = format!(
            "{}\nOur runs did not confirm a cause, so this rule is undecided.",
            self.text
        );
        Doubt::new(text, self.witness).into()
    }

    /// The student's own line comes between what was seen and the advice.
    pub fn feedback(&self) -> String {
        let Self {
            text,
            advice,
            notes,
            witness,
            ..
        } = self;
        let ends_with_picture = text
            .lines()
            .last()
            .is_some_and(|line| line.starts_with(' '));
        match witness.excerpt.is_empty() && !ends_with_picture {
            true => paragraphs([&format!("{text} {advice}")].into_iter().chain(notes)),
            false => paragraphs([text, &witness.excerpt, advice].into_iter().chain(notes)),
        }
    }
}

impl From<Doubt> for Finding {
    fn from(doubt: Doubt) -> Self {
        Self::Undecided(doubt)
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self::Fail(fault)
    }
}

impl Finding {
    /// What every rule is found to be where nothing can be run. `why` is a phrase.
    pub fn no_program(why: &str, built: &Built, source_name: &str) -> Self {
        let witness = Witness::default().at_lines(lines_named(&built.errors, source_name));
        Doubt::new(format!("There is no program to test: {why}"), witness).into()
    }

    /// The weightier of two findings about one rule: a fault, then a doubt, then a lack of tests, then a pass.
    pub fn and(self, other: Self) -> Self {
        let weight = |finding: &Self| match finding {
            Self::Fail(_) => 3,
            Self::Undecided(_) => 2,
            Self::Untested | Self::Unavailable(_) => 1,
            Self::Pass => 0,
        };
        if weight(&other) > weight(&self) {
            other
        } else {
            self
        }
    }

    pub fn witness(&self) -> Option<&Witness> {
        match self {
            Self::Fail(Fault { witness, .. }) | Self::Undecided(Doubt { witness, .. }) => {
                Some(witness)
            }
            _ => None,
        }
    }

    pub fn witness_mut(&mut self) -> Option<&mut Witness> {
        match self {
            Self::Fail(Fault { witness, .. }) | Self::Undecided(Doubt { witness, .. }) => {
                Some(witness)
            }
            _ => None,
        }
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

    pub fn quote(&mut self, source: &[u8]) {
        self.0
            .values_mut()
            .filter_map(Finding::witness_mut)
            .for_each(|witness| witness.quote(source));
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
