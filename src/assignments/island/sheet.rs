//! What has been found out so far about each rule, for one program.

use std::collections::BTreeMap;

use enumset::EnumSet;

use super::rule::Rule;
use crate::marking::{Finding, Outcome};

#[derive(Debug, Default)]
pub struct Sheet {
    findings: BTreeMap<Rule, Finding>,
    pub needs_look: Vec<String>,
    /// A fault under `layout` puts the numbers in the wrong cells.
    pub layout_spoils_numbers: bool,
}

impl Sheet {
    /// The first finding stands, except that a failure replaces any other.
    pub fn record(&mut self, rule: Rule, finding: Finding) {
        let replaces =
            |old: &Finding| finding.outcome == Outcome::Fail && old.outcome != Outcome::Fail;
        if self.findings.get(&rule).is_none_or(replaces) {
            self.findings.insert(rule, finding);
        }
    }

    pub fn pass(&mut self, rule: Rule) {
        self.record(rule, Finding::PASS);
    }

    pub fn fail(&mut self, rule: Rule, feedback: impl Into<String>) {
        self.record(rule, Finding::fail(feedback));
    }

    pub fn block(&mut self, rules: impl Into<EnumSet<Rule>>, by: Rule) {
        self.record_all(
            rules.into(),
            &Finding::blocked(format!("This cannot be tested until you mend `{by}`.")),
        );
    }

    pub fn record_all(&mut self, rules: EnumSet<Rule>, finding: &Finding) {
        rules
            .iter()
            .for_each(|rule| self.record(rule, finding.clone()));
    }

    /// Adds a paragraph to the feedback of a rule that has a finding.
    pub fn add(&mut self, rule: Rule, paragraph: &str) {
        if let Some(finding) = self.findings.get_mut(&rule) {
            finding.feedback = format!("{}\n{paragraph}", finding.feedback)
                .trim_start()
                .into();
        }
    }

    pub fn get(&self, rule: Rule) -> Option<&Finding> {
        self.findings.get(&rule)
    }

    pub fn undecided(&self) -> EnumSet<Rule> {
        EnumSet::all()
            .iter()
            .filter(|rule| !self.findings.contains_key(rule))
            .collect()
    }

    pub fn failed(&self) -> EnumSet<Rule> {
        self.findings
            .iter()
            .filter(|(_, finding)| finding.outcome == Outcome::Fail)
            .map(|(&rule, _)| rule)
            .collect()
    }

    pub fn first_failed(&self, rules: impl IntoIterator<Item = Rule>) -> Option<Rule> {
        rules.into_iter().find(|&rule| self.failed().contains(rule))
    }
}
