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
            suite: None,
            warnings: Vec::new(),
        }
    }
}
