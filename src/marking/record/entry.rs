//! A student's submission, as the record stores it.

use serde::{Deserialize, Serialize};

use super::FEEDBACK;
use crate::marking::intake::{Hash, Origin, Receipt, Stem, Student};

/// What `record.json` stores of one student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub stem: Stem,
    pub student: Student,
    pub(super) work: Work,
    pub(super) receipt: Receipt,
    pub(super) origin: Origin,
    /// The submissions that were replaced, each with the path where it was found.
    pub(super) replaced: Vec<(Hash, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Work {
    Source(Hash),
    Executable {
        name: String,
        hash: Hash,
    },
    /// Why there is nothing to run.
    Missing(String),
    /// The submission is lost. Only the grade from an old summary remains, if the summary had a grade.
    Carried(Option<f64>),
    /// The student is in the grade book, and handed in nothing.
    Absent,
}

impl Work {
    /// The hash of the file in `sources/`.
    pub fn hash(&self) -> Option<&Hash> {
        match self {
            Self::Source(hash) | Self::Executable { hash, .. } => Some(hash),
            _ => None,
        }
    }

    pub fn is_source(&self) -> bool {
        matches!(self, Self::Source(_))
    }

    /// The version changes when the submission does. A lost submission has no version.
    pub fn version(&self) -> Option<Hash> {
        match self {
            Self::Missing(why) => Some(Hash::of(why)),
            Self::Absent => Some(Hash::of("absent")),
            _ => self.hash().cloned(),
        }
    }
}

impl Entry {
    /// The caller gives the entry a stem.
    pub(super) fn new(student: Student, work: Work, receipt: Receipt) -> Self {
        Self {
            stem: Stem::default(),
            student,
            work,
            receipt,
            origin: Origin::default(),
            replaced: Vec::new(),
        }
    }

    pub fn is_carried(&self) -> bool {
        matches!(self.work, Work::Carried(_))
    }

    pub fn feedback_file(&self) -> String {
        format!("{FEEDBACK}/{}.txt", self.stem)
    }

    /// Where no system orders two attempts, work is older only if the same content has been replaced before.
    pub(super) fn is_older_than(&self, known: &Self) -> bool {
        if let (Some(own), Some(other)) = (&self.origin.attempt, &known.origin.attempt)
            && own != other
            && self.student.system == known.student.system
        {
            return own < other;
        }
        let mut replaced = known.replaced.iter().map(|(version, _)| version);
        self.work != known.work && replaced.any(|old| Some(old) == self.work.version().as_ref())
    }
}
