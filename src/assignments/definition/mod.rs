//! An assignment as staff set it: a kind, and the values that differ from its defaults.

mod island;
mod parse;
mod table;
mod template;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::kind::Kind;
use super::setup::Setup;
use crate::island::Coursework;

pub const MAX_DEFINITION_BYTES: u64 = 1 << 20;
const LINES_PER_COMMENT: u32 = 10;

#[derive(Debug, Clone)]
pub struct Definition {
    pub kind: Kind,
    pub setup: Setup,
    /// The grade book's scale.
    pub out_of: Option<f64>,
    /// Only the island uses this.
    pub coursework: Coursework,
    /// Only the island uses this.
    pub lines_per_comment: u32,
    /// Only the island uses this.
    pub exact_layout: bool,
    /// Only the island uses this.
    pub score_debatable: bool,
    /// The folder of the island's cases.
    pub suite: Option<PathBuf>,
    /// What the file allows, but was probably not meant.
    pub warnings: Vec<String>,
}

impl Definition {
    pub fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            setup: kind.defaults().setup(),
            out_of: None,
            coursework: Coursework::DEFAULT,
            lines_per_comment: LINES_PER_COMMENT,
            exact_layout: false,
            score_debatable: false,
            suite: None,
            warnings: Vec::new(),
        }
    }

    /// Each value that decides a grade, under its key in the file.
    pub fn values(&self) -> Vec<(String, String)> {
        let (setup, coursework) = (&self.setup, &self.coursework);
        let seconds = setup.limits.time.unwrap_or_default().as_secs_f64();
        let memory_mib = setup.limits.memory_bytes.map(|bytes| bytes >> 20);
        let values: [(_, &dyn ToString); _] = [
            ("source_file", &setup.source_name),
            ("compiler", &setup.compiler.in_full()),
            ("time_limit", &seconds),
            ("memory_limit", &setup.heap_mib.or(memory_mib).unwrap_or(0)),
            ("out_of", &self.out_of.unwrap_or(100.0)),
            ("rows", &coursework.size.rows),
            ("cols", &coursework.size.cols),
            ("walks", &coursework.walks),
            ("steps", &coursework.steps),
            ("seed", &coursework.seed),
            ("map_file", &coursework.map_file),
            ("error_text", &coursework.error_text),
            ("headings", &coursework.headings.join(" / ")),
            ("lines_per_comment", &self.lines_per_comment),
        ];
        let rules = setup.rubric.rules.iter();
        let points = rules.map(|rule| (format!("points.{}", rule.name), rule.weight.to_string()));
        let values = values.map(|(key, value)| (key.into(), value.to_string()));
        let switches = [
            ("exact_layout", self.exact_layout),
            ("score_debatable", self.score_debatable),
        ];
        let switches = switches.into_iter().filter(|&(_, is_on)| is_on);
        let switches = switches.map(|(key, _)| (key.into(), "true".into()));
        values.into_iter().chain(switches).chain(points).collect()
    }
}
