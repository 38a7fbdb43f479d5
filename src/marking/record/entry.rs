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
}

pub(super) fn absent_version() -> Hash {
    Hash::of("absent")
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

    /// The version changes when the submission does. A lost submission has no version.
    pub(super) fn version(&self) -> Option<Hash> {
        match &self.work {
            // An entry of release 0.1.0 has only the stored words.
            Work::Missing(why) => Some((self.receipt.files_hash.clone()).unwrap_or(Hash::of(why))),
            Work::Absent => Some(absent_version()),
            work => work.hash().cloned(),
        }
    }

    pub(super) fn has_same_work_as(&self, known: &Self) -> bool {
        match (&self.work, &known.work) {
            (Work::Missing(_), Work::Missing(_)) if known.receipt.files_hash.is_some() => {
                self.version() == known.version()
            }
            (own, known) => own == known,
        }
    }

    /// This entry, with what it inherits from the student's earlier one.
    pub(super) fn in_place_of(mut self, earlier: Self) -> Self {
        let replaced = earlier
            .version()
            .filter(|_| !self.has_same_work_as(&earlier));
        if replaced.is_none() && self.work == earlier.work {
            // An entry of release 0.1.0 has no such hash, and gaining one would look like new work.
            self.receipt.files_hash = earlier.receipt.files_hash;
        }
        (self.stem, self.replaced) = (earlier.stem, earlier.replaced);
        self.replaced
            .extend(replaced.map(|version| (version, earlier.origin.path)));
        if self.student.system.is_none() {
            // The system's attempt stays, so that an older download is still known to be older.
            self.origin.attempt = earlier.origin.attempt;
            self.student = earlier.student;
            // A group's feedback is not this member's any more.
            (self.student.upload_name).take_if(|_| self.student.group.is_some());
        }
        self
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
        !self.has_same_work_as(known) && replaced.any(|old| Some(old) == self.version().as_ref())
    }
}
