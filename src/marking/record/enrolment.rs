//! Who is in the record, and which submission of each student counts.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::adjustments::{ADJUSTMENTS, HEADER};
use super::folder::Hash;
use super::{FEEDBACK, INDEX, Record, RecordError};
use crate::marking::Toolchain;
use crate::marking::intake::{
    HandedIn, MOST_LISTED, Origin, Receipt, Student, Submission, safe_file_name,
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
    /// The submissions that later ones replaced.
    replaced: Vec<Hash>,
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

    /// Moodle and plain classes do not order their attempts. There, a file that was replaced once is older,
    /// unless it now stands in the very place of the one that replaced it.
    fn is_older_than(&self, known: &Self) -> bool {
        match (&self.origin.attempt, &known.origin.attempt) {
            (Some(own), Some(other))
                if own != other && self.student.system == known.student.system =>
            {
                own < other
            }
            _ => {
                let was_replaced = self
                    .work
                    .version()
                    .is_some_and(|version| known.replaced.contains(&version));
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
            match take_same_student(&mut known, &entry.student) {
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
                        entry.replaced.push(version);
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
                "A newer submission replaces the older one of: {}",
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

    /// A group's folder that is now given to other ids no longer counts for its former ones.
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
                "the grade book now gives other students the group work that was under: {ids}"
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

    /// Stores the class and its sources. `submissions` are those that were enrolled.
    pub fn save(
        &mut self,
        submissions: &[Submission],
        toolchain: &Toolchain,
    ) -> Result<(), RecordError> {
        if !self.had_index
            && let Some(copy) = self.folder.keep_unless(INDEX, &[])?
        {
            let copy = copy.display();
            self.news.warnings.push(format!(
                "{INDEX} was damaged, and is made again from results/; the old one is {copy}"
            ));
        }
        self.save_index()?;
        [FEEDBACK, "mended"]
            .into_iter()
            .try_for_each(|name| self.folder.create_subfolder(name))?;
        if self.folder.path(ADJUSTMENTS).symlink_metadata().is_err() {
            self.folder
                .write(ADJUSTMENTS, format!("{}\n", HEADER.join(",")).as_bytes())?;
        }
        let mut edited = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let (Some(hash), name) = (entry.work.hash(), self.source_file(entry)) else {
                continue;
            };
            let stored = self.folder.read(&name)?.map(Hash::of);
            if stored.as_ref() == Some(hash) {
                continue;
            }
            let copy = self.folder.keep_unless(&name, &[])?;
            edited.extend(
                copy.filter(|_| stored.is_some_and(|stored| !entry.replaced.contains(&stored))),
            );
            // The file is read again here, so that the class is never in memory all at once.
            let handed_in = submissions
                .get(index)
                .map(|one| self.opened(one, toolchain))
                .transpose()?;
            if let Some((HandedIn::Source(bytes) | HandedIn::Executable { bytes, .. }, _)) =
                handed_in
                && Hash::of(&bytes) == *hash
            {
                self.folder.write(&name, &bytes)?;
            }
        }
        if !edited.is_empty() {
            self.news.warnings.push(format!(
                "a file in sources/ was edited by hand, and is kept as {}; put a copy to mark in mended/, \
                 and a change of grade in {ADJUSTMENTS}",
                listed(edited.iter().map(|path| path.display()), MOST_LISTED)
            ));
        }
        Ok(())
    }

    pub(super) fn source_file(&self, entry: &Entry) -> String {
        let ending = if matches!(entry.work, Work::Executable { .. }) {
            ".bin"
        } else {
            &self.ending
        };
        format!("sources/{}{ending}", entry.stem)
    }

    fn opened(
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
fn take_same_student(known: &mut HashMap<String, Vec<Entry>>, student: &Student) -> Option<Entry> {
    let entries = known.get_mut(&student.id)?;
    let same_system = entries
        .iter()
        .position(|entry| entry.student.system == student.system);
    let unstated = || {
        entries
            .iter()
            .position(|entry| entry.student.system.and(student.system).is_none())
    };
    same_system
        .or_else(unstated)
        .map(|place| entries.remove(place))
}
