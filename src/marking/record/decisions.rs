//! What staff decided: the rows of `adjustments.csv` and the copies in `mended/`, each tied to one student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::ErrorKind;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::adjustments::{self, ADJUSTMENTS};
use super::enrolment::Work;
use super::folder::Hash;
use super::{Entry, Record, RecordError};
use crate::marking::Adjustment;
use crate::marking::gradebook::ids::{in_cell, loosely};
use crate::marking::intake::{MAX_SOURCE_BYTES, MOST_LISTED};
use crate::text::{excerpt, listed, visible_entries};

/// The submission that a decision was made for.
#[derive(Clone, Serialize, Deserialize)]
pub struct DecidedFor {
    decision: Hash,
    submission: Hash,
}

pub struct Decision<T> {
    pub what: T,
    /// The submission has changed since this was decided.
    pub is_outdated: bool,
}

/// The key is the index of the student's entry.
#[derive(Default)]
pub struct Decisions {
    pub adjustments: HashMap<usize, Decision<Adjustment>>,
    pub mended: HashMap<usize, Decision<Vec<u8>>>,
}

impl Record {
    /// Call this when every student is in the record. `has_row` says whether an entry is in the grade book.
    pub fn read_decisions(&mut self, has_row: impl Fn(usize) -> bool) -> Result<(), RecordError> {
        self.give_stems();
        let earlier = std::mem::take(&mut self.index.decisions);
        for (index, adjustment) in self.read_adjustments(has_row)? {
            let decision = Hash::of(format!("{} {}", adjustment.change(), adjustment.reason));
            // A grade for a student who had handed in nothing was not meant for work that came later.
            let had_no_grade = self.index.grades.get(&self.entries[index].stem) == Some(&None);
            let instead = Work::Absent
                .version()
                .filter(|_| had_no_grade && adjustment.grade_percent.is_some());
            let is_outdated = self.note_decision("adjustment", index, decision, instead, &earlier);
            self.decisions.adjustments.insert(
                index,
                Decision {
                    what: adjustment,
                    is_outdated,
                },
            );
        }
        for (index, source) in self.read_mended()? {
            let is_outdated =
                self.note_decision("mended", index, Hash::of(&source), None, &earlier);
            self.decisions.mended.insert(
                index,
                Decision {
                    what: source,
                    is_outdated,
                },
            );
        }
        self.warn_of_unmended_members();
        Ok(())
    }

    /// Says whether the decision is outdated. A new decision was made for the submission from before this run.
    /// If the student had none, it was made for `instead`, or else for the current one.
    fn note_decision(
        &mut self,
        kind: &str,
        index: usize,
        decision: Hash,
        instead: Option<Hash>,
        earlier: &BTreeMap<String, DecidedFor>,
    ) -> bool {
        let Entry { stem, work, .. } = &self.entries[index];
        let (key, Some(current)) = (format!("{kind} {stem}"), work.version()) else {
            return false;
        };
        let known = earlier
            .get(&key)
            .filter(|known| known.decision == decision)
            .cloned();
        let submission = self
            .earlier_work
            .get(stem)
            .cloned()
            .or(instead)
            .unwrap_or(current.clone());
        let decided_for = known.unwrap_or(DecidedFor {
            decision,
            submission,
        });
        let is_outdated = decided_for.submission != current;
        self.index.decisions.insert(key, decided_for);
        is_outdated
    }

    fn warn_of_unmended_members(&mut self) {
        let group_of = |index: usize| self.entries[index].student.group.as_ref();
        let mended = &self.decisions.mended;
        let groups: HashSet<_> = mended.keys().filter_map(|&index| group_of(index)).collect();
        let others = (0..self.entries.len()).filter(|&index| {
            !mended.contains_key(&index)
                && group_of(index).is_some_and(|group| groups.contains(group))
        });
        let files = others
            .map(|index| format!("mended/{}{}", self.entries[index].stem, self.ending))
            .collect_vec();
        if !files.is_empty() {
            let files = listed(files, MOST_LISTED);
            self.news.warnings.push(format!(
                "a mended copy counts for one student; \
                 for the rest of the group, copy it to {files}"
            ));
        }
    }

    fn read_adjustments(
        &self,
        has_row: impl Fn(usize) -> bool,
    ) -> Result<Vec<(usize, Adjustment)>, RecordError> {
        let refuse = |cause| self.folder.error(ADJUSTMENTS, cause);
        let bytes = self
            .folder
            .read_up_to(ADJUSTMENTS, adjustments::MAX_BYTES)?
            .unwrap_or_default();
        let id_of = |&index: &usize| self.entries[index].student.id.as_str();
        let exact = (0..self.entries.len()).into_group_map_by(id_of);
        let loose = (0..self.entries.len()).into_group_map_by(|index| loosely(id_of(index)));
        let (mut found, mut first_lines) = (Vec::new(), HashMap::new());
        for adjustments::AdjustmentRow {
            number,
            id,
            adjustment,
        } in adjustments::read(bytes).map_err(refuse)?
        {
            let students = exact
                .get(id.as_str())
                .or(loose.get(&loosely(in_cell(&id, None))));
            let is_exact = exact.contains_key(id.as_str());
            let (students, id) = (students.map_or(&[][..], Vec::as_slice), excerpt(&id));
            let in_book = students
                .iter()
                .copied()
                .filter(|&index| has_row(index))
                .collect_vec();
            let index = match (students, &in_book[..]) {
                ([], _) => {
                    return Err(refuse(format!(
                        "line {number}: no student has the id \"{id}\" in the record, the download or the grade book"
                    )));
                }
                (&[index], _) => index,
                (_, &[index]) if is_exact => index,
                _ => {
                    return Err(refuse(format!(
                        "line {number}: the id \"{id}\" could be that of several students"
                    )));
                }
            };
            if let Some(first) = first_lines.insert(index, number) {
                return Err(refuse(format!(
                    "line {number}: the id \"{id}\" is on line {first} too; keep one row"
                )));
            }
            found.push((index, adjustment));
        }
        Ok(found)
    }

    fn read_mended(&mut self) -> Result<Vec<(usize, Vec<u8>)>, RecordError> {
        let file_name = |entry: &Entry| format!("{}{}", entry.stem, self.ending).to_lowercase();
        let mut owners: HashMap<_, _> = self.entries.iter().map(file_name).zip(0..).collect();
        let mut found = Vec::new();
        let paths = match visible_entries(&self.folder.path("mended")) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(|error| {
                self.folder
                    .error("mended", format!("cannot read it: {error}"))
            })?,
        };
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match owners.remove(&name.to_lowercase()) {
                Some(index) => {
                    let source = self
                        .folder
                        .read_up_to(&format!("mended/{name}"), MAX_SOURCE_BYTES)?;
                    found.extend(source.map(|source| (index, source)));
                }
                None => self.news.warnings.push(format!(
                    "{} is not marked, because no student has that id; name it ID{}, as in sources/",
                    path.display(),
                    self.ending
                )),
            }
        }
        Ok(found)
    }
}
