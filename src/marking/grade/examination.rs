//! What was found out about one program, before any weights are applied.

use serde::{Deserialize, Serialize};

use super::{CaseMark, Findings};
use crate::marking::MachineError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MarkingState {
    /// There is a grade, even if the program does not compile.
    Marked,
    /// No file is plainly the program. The grade is 0, but is not fit for a record.
    NoProgram,
    /// This machine failed, so there is no grade.
    Unmarked,
    /// The student is in the grade book, and handed in nothing.
    Absent,
}

/// What an assignment found out about one submission.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Assessment {
    /// Empty for an assignment that has only rules.
    pub cases: Vec<CaseMark>,
    pub findings: Findings,
    /// Why a person should look at this submission.
    pub needs_look: Vec<String>,
    /// Advice on things that cost no points.
    #[serde(default)]
    pub remarks: Vec<String>,
}

impl From<Findings> for Assessment {
    fn from(findings: Findings) -> Self {
        Self {
            findings,
            ..Self::default()
        }
    }
}

/// The build and the assessment of one program. The record stores this, and can score it again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Examination {
    pub standing: MarkingState,
    pub warnings: Vec<String>,
    pub error: Option<String>,
    pub errors: Vec<String>,
    pub compiler: Option<String>,
    /// This machine could not test every rule.
    pub lacked_tools: bool,
    pub assessment: Option<Assessment>,
}

impl Examination {
    /// For a student of whom nothing was run.
    pub fn none(standing: MarkingState) -> Self {
        Self {
            standing,
            warnings: Vec::new(),
            error: None,
            errors: Vec::new(),
            compiler: None,
            lacked_tools: false,
            assessment: None,
        }
    }
}

impl From<MachineError> for Examination {
    fn from(error: MachineError) -> Self {
        Self {
            error: Some(error.0),
            ..Self::none(MarkingState::Unmarked)
        }
    }
}
