//! How a mouse's attempt at a maze ended.

use super::ignored::IgnoredLines;
use super::record::Counts;
use super::scorecard::Scorecard;
use super::solver::Conclusion;

/// Why an attempt ended.
#[derive(Debug, Clone, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    #[strum(transparent)]
    Concluded(Conclusion),
    MoveLimit,
    /// For a program that was still moving, and had been to the goal.
    TimeLimit,
    Interrupted,
    Error(String),
}

impl Ending {
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Error(cause) => Some(cause),
            _ => None,
        }
    }
}

pub struct Outcome {
    pub ending: Ending,
    /// `None` if the mouse never started.
    pub counts: Option<Counts>,
    /// Only for a program.
    pub scorecard: Option<Scorecard>,
    /// Only for a program.
    pub ignored: Option<IgnoredLines>,
}

impl Outcome {
    pub fn not_started(cause: String) -> Self {
        Self {
            ending: Ending::Error(cause),
            counts: None,
            scorecard: None,
            ignored: None,
        }
    }
}

impl From<(Ending, Counts)> for Outcome {
    fn from((ending, counts): (Ending, Counts)) -> Self {
        Self {
            ending,
            counts: Some(counts),
            scorecard: None,
            ignored: None,
        }
    }
}
