//! What was found out about each rule. A finding holds no points, so it can be scored under any weights.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::witness::Witness;
use crate::marking::{Built, lines_named};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Pass,
    Fail(Fault),
    /// No run reached the rule, and no fault that we found explains that. A person must decide.
    Untested,
    /// The fault under this other rule kept the runs from reaching the rule.
    HiddenBy(String),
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
    /// The fault keeps no other rule from being tested.
    #[serde(default)]
    pub hides_nothing: bool,
    pub cause: Option<Cause>,
    pub witness: Witness,
}

/// What a run showed a fault to follow from. Faults with one cause count as one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cause {
    /// A known slip, by its name.
    Slip(String),
    /// The fault under another rule.
    Rule { rule: String },
}

impl Cause {
    pub fn slip(slip: impl Into<&'static str>) -> Self {
        Self::Slip(slip.into().into())
    }

    pub fn rule(rule: impl Into<&'static str>) -> Self {
        let rule = rule.into().into();
        Self::Rule { rule }
    }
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

impl Fault {
    pub fn new(text: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            share: 0.0,
            text: text.into(),
            advice: advice.into(),
            notes: Vec::new(),
            hides_nothing: false,
            cause: None,
            witness: Witness::default(),
        }
    }

    pub fn earning(self, share: f64) -> Self {
        Self { share, ..self }
    }

    pub fn hiding_nothing_if(self, hides_nothing: bool) -> Self {
        Self {
            hides_nothing,
            ..self
        }
    }

    pub fn caused_by(self, cause: impl Into<Option<Cause>>) -> Self {
        Self {
            cause: cause.into(),
            ..self
        }
    }

    pub fn shown_by(self, witness: Witness) -> Self {
        Self { witness, ..self }
    }

    /// A fault that no second run confirmed becomes a doubt, and is not charged.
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
        let (text, excerpt, advice) = (&self.text, &self.witness.excerpt, &self.advice);
        let last_line = text.lines().last().unwrap_or_default();
        let ends_with_picture = last_line.starts_with(' ');
        match excerpt.is_empty() && !ends_with_picture {
            true => paragraphs(chain([&format!("{text} {advice}")], &self.notes)),
            false => paragraphs(chain([text, excerpt, advice], &self.notes)),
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
    /// Every rule gets this finding when there is no program to run. `why` is a phrase.
    pub fn no_program(why: &str, built: &Built, source_name: &str) -> Self {
        let witness = Witness::default().at_lines(lines_named(&built.errors, source_name));
        Doubt::new(format!("There is no program to test: {why}"), witness).into()
    }

    /// The weightier of two findings about one rule: a fault, then a doubt, then a lack of tests, then a pass.
    pub fn and(self, other: Self) -> Self {
        let weight = |finding: &Self| match finding {
            Self::Fail(_) => 3,
            Self::Undecided(_) => 2,
            Self::Untested | Self::HiddenBy(_) | Self::Unavailable(_) => 1,
            Self::Pass => 0,
        };
        if weight(&other) > weight(&self) {
            other
        } else {
            self
        }
    }

    /// This finding, or `other` if this finding is untested.
    pub fn or(self, other: impl Into<Self>) -> Self {
        match self {
            Self::Untested => other.into(),
            found => found,
        }
    }

    /// Gives `HiddenBy(cause)`, or `Untested` if there is no cause.
    pub fn hidden_by(cause: Option<impl Into<&'static str>>) -> Self {
        cause.map_or(Self::Untested, |rule| Self::HiddenBy(rule.into().into()))
    }

    pub fn witness(&self) -> Option<&Witness> {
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

/// A finding for each rule, by the rule's name. A rule that has no entry is untested.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings(BTreeMap<String, Finding>);

impl Findings {
    /// The same finding for each of `rules`.
    pub fn all<R: Into<&'static str>>(
        rules: impl IntoIterator<Item = R>,
        finding: &Finding,
    ) -> Self {
        Self::from_iter(rules.into_iter().map(|rule| (rule, finding.clone())))
    }

    /// Adds the findings of further rules.
    pub fn with<R: Into<&'static str>>(self, more: impl IntoIterator<Item = (R, Finding)>) -> Self {
        Self(self.0.into_iter().chain(Self::from_iter(more).0).collect())
    }

    pub fn get(&self, rule: impl Into<&'static str>) -> &Finding {
        self.0.get(rule.into()).unwrap_or(&Finding::Untested)
    }

    pub fn quote(&mut self, source: &[u8]) {
        for finding in self.0.values_mut() {
            if let Finding::Fail(Fault { witness, .. })
            | Finding::Undecided(Doubt { witness, .. }) = finding
            {
                witness.quote(source);
            }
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
}

impl<R: Into<&'static str>> FromIterator<(R, Finding)> for Findings {
    fn from_iter<I: IntoIterator<Item = (R, Finding)>>(findings: I) -> Self {
        let named = |(rule, finding): (R, _)| (rule.into().into(), finding);
        Self(findings.into_iter().map(named).collect())
    }
}
