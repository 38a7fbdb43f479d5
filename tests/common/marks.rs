//! Reading the JSON of `mark`.

use serde_json::{Value, json};

use super::scratch::Scratch;

/// One submission in the JSON of `mark`.
pub struct Mark(pub Value);

impl Mark {
    pub fn all(scratch: &Scratch, arguments: &str) -> Vec<Self> {
        scratch.mark(arguments).into_iter().map(Self).collect()
    }

    pub fn named<'a>(marks: &'a [Self], name: &str) -> &'a Self {
        marks
            .iter()
            .find(|mark| mark.0["name"] == name)
            .expect(name)
    }

    pub fn grade(&self) -> f64 {
        self.0["grade"].as_f64().unwrap()
    }

    pub fn needs_look(&self) -> bool {
        self.0["needs_look"] != json!([])
    }

    /// The status and the points of each rule.
    pub fn verdicts(&self) -> Vec<String> {
        let verdict =
            |rule: &Value| format!("{} {} {}", rule["name"], rule["status"], rule["points"]);
        let rules = self.0["rules"].as_array().unwrap();
        rules.iter().map(verdict).collect()
    }

    pub fn rule(&self, name: &str) -> &Value {
        let mut rules = self.0["rules"].as_array().unwrap().iter();
        rules.find(|rule| rule["name"] == name).expect(name)
    }

    pub fn feedback(&self, rule: &str) -> &str {
        self.rule(rule)["feedback"].as_str().unwrap()
    }

    pub fn rules_with(&self, status: &str) -> Vec<&str> {
        let rules = self.0["rules"].as_array().unwrap().iter();
        rules
            .filter(|rule| rule["status"] == status)
            .map(|rule| rule["name"].as_str().unwrap())
            .collect()
    }

    /// The failed rules. The island's `numbers` fails with nearly any slip, and is left out.
    pub fn blamed(&self) -> Vec<&str> {
        let mut failed = self.rules_with("fail");
        failed.retain(|&name| name != "numbers");
        failed
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {:#}", self.0["name"], self.0["rules"])
    }
}

/// Each name with its score, from a report in JSON.
pub fn scores(report: &[u8]) -> Vec<String> {
    let report: Value = serde_json::from_slice(report).unwrap();
    let class = report["submissions"].as_array().unwrap().iter();
    class
        .map(|mark| format!("{} {}", mark["name"].as_str().unwrap(), mark["score"]))
        .collect()
}
