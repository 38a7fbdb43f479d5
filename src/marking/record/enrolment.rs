//! Who is in the record, and which submission of each student counts.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::folder::Hash;
use super::{FEEDBACK, Record, RecordError};
use crate::marking::Toolchain;
use crate::marking::intake::{
    HandedIn, MOST_LISTED, Origin, Receipt, Student, Submission, System, safe_file_name,
};
use crate::text::listed;

/// One student's place in the record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The name of this student's files, without their endings. It is the id, made safe and unique.
    pub stem: String,
    pub student: Student,
    pub(super) work: Work,
    pub(super) receipt: Receipt,
    origin: Origin,
    /// The submissions that later ones replaced, each with the path where it was found.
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
    /// Only the grade was stored, if there was one.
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

    /// This changes when the submission does. `None` where we do not know the submission.
    pub fn version(&self) -> Option<Hash> {
        match self {
            Self::Missing(why) => Some(Hash::of(why)),
            Self::Absent => Some(Hash::of("absent")),
            _ => self.hash().cloned(),
        }
    }
}

impl Entry {
    pub(super) fn new(student: Student, work: Work, receipt: Receipt) -> Self {
        Self {
            stem: String::new(),
            student,
            work,
            receipt,
            origin: Origin::default(),
            replaced: Vec::new(),
        }
    }

    pub fn is_absent(&self) -> bool {
        self.work == Work::Absent
    }

    pub fn is_carried(&self) -> bool {
        matches!(self.work, Work::Carried(_))
    }

    pub fn feedback_file(&self) -> String {
        format!("{FEEDBACK}/{}.txt", self.stem)
    }

    /// The record may have been edited, and must still lead to no file outside its folder.
    pub(super) fn has_safe_stem(&self) -> bool {
        !self.stem.is_empty() && !self.stem.contains(['/', '\\', ':'])
    }

    /// Moodle and plain classes do not order their attempts. There, a submission is older only if we have
    /// replaced that same file from that same path, by one from another path.
    fn is_older_than(&self, known: &Self) -> bool {
        match (&self.origin.attempt, &known.origin.attempt) {
            (Some(own), Some(other))
                if own != other && self.student.system == known.student.system =>
            {
                own < other
            }
            _ => {
                let was_replaced = self.work.version().is_some_and(|version| {
                    known
                        .replaced
                        .contains(&(version, self.origin.path.clone()))
                });
                was_replaced && self.work != known.work && self.origin.path != known.origin.path
            }
        }
    }
}

impl Record {
    /// Puts the students of a download first among the entries, in their order.
    pub fn enrol(
        &mut self,
        submissions: &[Submission],
        toolchain: &Toolchain,
    ) -> Result<(), RecordError> {
        let mut known = std::mem::take(&mut self.entries)
            .into_iter()
            .into_group_map_by(|entry| entry.student.id.clone());
        let (mut newer, mut older) = (Vec::new(), Vec::new());
        for submission in submissions {
            let (handed_in, receipt) = self.opened(submission, toolchain)?;
            let work = match handed_in {
                HandedIn::Source(bytes) => Work::Source(Hash::of(bytes)),
                HandedIn::Executable { name, bytes } => Work::Executable {
                    name,
                    hash: Hash::of(bytes),
                },
                HandedIn::Missing(why) => Work::Missing(why),
            };
            let mut entry = Entry {
                origin: submission.origin.clone(),
                ..Entry::new(submission.student.clone(), work, receipt)
            };
            // A lone coursework.c says nothing of its owner, so only its path tells it from another.
            let is_nameless = format!("{}{}", entry.student.id, self.ending)
                .eq_ignore_ascii_case(&toolchain.source_name);
            if is_nameless {
                self.news.warnings.push(format!(
                    "{} does not say whose it is; rename it to the student's id, with {}",
                    entry.origin.path, self.ending
                ));
            }
            let may_be_same =
                |other: &Entry| !is_nameless || other.origin.path == entry.origin.path;
            match take_same_student(&mut known, &entry.student, may_be_same) {
                Some(earlier) if entry.is_older_than(&earlier) => {
                    older.push(entry.student.id);
                    entry = earlier;
                }
                Some(earlier) => {
                    (entry.stem, entry.replaced) = (earlier.stem, earlier.replaced);
                    if let Some(version) = earlier
                        .work
                        .version()
                        .filter(|_| earlier.work != entry.work)
                    {
                        newer.push(entry.student.id.clone());
                        entry.replaced.push((version, earlier.origin.path));
                    }
                    if entry.student.system.is_none() {
                        entry.student = earlier.student;
                    }
                }
                None => {}
            }
            self.entries.push(entry);
        }
        self.keep_the_rest(known.into_values().flatten());
        self.give_stems();
        if !newer.is_empty() {
            self.news.facts.push(format!(
                "Replaced by a newer submission: {}",
                newer.join(", ")
            ));
        }
        if !older.is_empty() {
            let ids = listed(older, MOST_LISTED);
            self.news.warnings.push(format!(
                "the record has a newer submission than this download, and keeps it, for: {ids}"
            ));
        }
        Ok(())
    }

    /// Keeps the students who are not in this download, but for those whose group's work now goes to others.
    fn keep_the_rest(&mut self, rest: impl Iterator<Item = Entry>) {
        let uploads: HashSet<_> = self
            .entries
            .iter()
            .filter_map(|entry| entry.student.upload_name.clone())
            .collect();
        let (moved, kept): (Vec<_>, Vec<_>) = rest
            .sorted_by(|one, other| one.stem.cmp(&other.stem))
            .partition(|entry| {
                entry
                    .student
                    .upload_name
                    .as_ref()
                    .is_some_and(|name| uploads.contains(name))
            });
        if !moved.is_empty() {
            let ids = listed(moved.iter().map(|entry| &entry.student.id), MOST_LISTED);
            self.news.warnings.push(format!(
                "removed from the record, because the grade book no longer has them in their group: {ids}"
            ));
        }
        self.entries.extend(kept);
    }

    /// Adds a student of the grade book who handed in nothing, and gives the entry's index.
    pub fn add_absentee(&mut self, id: &str, name: &str) -> usize {
        let name = if name.is_empty() { id } else { name };
        let receipt = Receipt {
            notes: vec!["nothing was handed in".into()],
            ..Receipt::default()
        };
        self.entries.push(Entry::new(
            Student {
                name: name.into(),
                ..Student::called(id)
            },
            Work::Absent,
            receipt,
        ));
        self.entries.len() - 1
    }

    /// Stems differ even where a file system ignores case, and a student's never changes.
    pub(super) fn give_stems(&mut self) {
        let mut taken: HashSet<_> = self
            .entries
            .iter()
            .map(|entry| entry.stem.to_lowercase())
            .collect();
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.stem.is_empty())
        {
            let id = safe_file_name(&entry.student.id);
            let (mut stem, mut number) = (id.clone(), 1);
            while !taken.insert(stem.to_lowercase()) {
                number += 1;
                stem = format!("{id}-{number}");
            }
            entry.stem = stem;
        }
    }

    pub(super) fn opened(
        &self,
        submission: &Submission,
        toolchain: &Toolchain,
    ) -> Result<(HandedIn, Receipt), RecordError> {
        submission.open(toolchain).map_err(|error| RecordError {
            path: (&submission.origin.path).into(),
            cause: error.0,
        })
    }
}

/// Two systems may give one id to different students.
fn take_same_student(
    known: &mut HashMap<String, Vec<Entry>>,
    student: &Student,
    may_be_same: impl Fn(&Entry) -> bool,
) -> Option<Entry> {
    let entries = known.get_mut(&student.id)?;
    let first_with = |fits: &dyn Fn(Option<System>) -> bool| {
        entries
            .iter()
            .position(|entry| fits(entry.student.system) && may_be_same(entry))
    };
    let place = first_with(&|system| system == student.system)
        .or_else(|| first_with(&|system| system.and(student.system).is_none()))?;
    Some(entries.remove(place))
}
