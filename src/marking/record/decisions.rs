//! What staff decided: the rows of `adjustments.csv` and the copies in `mended/`, each tied to one student.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::adjustments::{self, ADJUSTMENTS};
use super::folder::Hash;
use super::{Entry, Record, RecordError};
use crate::marking::gradebook::ids::{in_cell, loosely};
use crate::marking::intake::{MAX_SOURCE_BYTES, for_compiler};
use crate::marking::{Adjustment, Standing, SubmissionMark};
use crate::text::{decode, excerpt, first_few, lines, visible_entries};

const MOST_LINES_OF_DIFFERENCE: usize = 200;
const MOST_TWINS_NAMED: usize = 10;

/// The submission that a decision was made for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Made {
    decision: Hash,
    submission: Hash,
}

pub struct Decision<T> {
    pub what: T,
    /// The submission has changed since this was decided.
    is_outdated: bool,
}

/// The key is the index of the student's entry.
#[derive(Default)]
pub struct Decisions {
    adjustments: HashMap<usize, Decision<Adjustment>>,
    pub mended: HashMap<usize, Decision<Vec<u8>>>,
}

impl Record {
    /// Call this when every student is in the record. `has_row` says whether an entry is in the grade book.
    pub fn read_decisions(&mut self, has_row: impl Fn(usize) -> bool) -> Result<(), RecordError> {
        self.give_stems();
        let earlier = std::mem::take(&mut self.index.decisions);
        for (index, adjustment) in self.read_adjustments(has_row)? {
            let decision = Hash::of(format!("{} {}", adjustment.change(), adjustment.reason));
            let is_outdated = self.note_decision("adjustment", index, decision, &earlier);
            self.decisions.adjustments.insert(
                index,
                Decision {
                    what: adjustment,
                    is_outdated,
                },
            );
        }
        for (index, source) in self.read_mended()? {
            let is_outdated = self.note_decision("mended", index, Hash::of(&source), &earlier);
            self.decisions.mended.insert(
                index,
                Decision {
                    what: source,
                    is_outdated,
                },
            );
        }
        Ok(())
    }

    /// Says whether the decision is outdated. A new one was made for the submission that staff could see,
    /// which is the one from before this run.
    fn note_decision(
        &mut self,
        kind: &str,
        index: usize,
        decision: Hash,
        earlier: &BTreeMap<String, Made>,
    ) -> bool {
        let Entry { stem, work, .. } = &self.entries[index];
        let (key, Some(current)) = (format!("{kind} {stem}"), work.version()) else {
            return false;
        };
        let made = earlier
            .get(&key)
            .filter(|made| made.decision == decision)
            .cloned();
        let submission = self.earlier_work.get(stem).unwrap_or(&current).clone();
        let made = made.unwrap_or(Made {
            decision,
            submission,
        });
        let is_outdated = made.submission != current;
        self.index.decisions.insert(key, made);
        is_outdated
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
        for adjustments::Line {
            number,
            id,
            adjustment,
        } in adjustments::read(bytes).map_err(refuse)?
        {
            let students = exact
                .get(id.as_str())
                .or(loose.get(&loosely(in_cell(&id, None))));
            let (students, id) = (students.map_or(&[][..], Vec::as_slice), excerpt(&id));
            let in_book = students
                .iter()
                .copied()
                .filter(|&index| has_row(index))
                .collect_vec();
            let index = match (students, &in_book[..]) {
                ([], _) => {
                    return Err(refuse(format!(
                        "line {number}: no student has the id \"{id}\""
                    )));
                }
                (&[index], _) => index,
                (_, &[index]) if exact.contains_key(id.as_str()) => index,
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
        for path in visible_entries(&self.folder.path("mended")).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match owners.remove(&name.to_lowercase()) {
                Some(index) => {
                    let source = self
                        .folder
                        .read_up_to(&format!("mended/{name}"), MAX_SOURCE_BYTES)?;
                    found.extend(source.map(|source| (index, source)));
                }
                None => self.news.warnings.push(format!(
                    "{} is not marked, because it is no student's; name it ID{}, as in sources/",
                    path.display(),
                    self.ending
                )),
            }
        }
        Ok(found)
    }

    /// `class` has a mark for each entry, or for those that were finished. `group_of` gives an entry's group.
    pub fn apply_decisions<'a>(
        &'a self,
        class: &mut [(usize, SubmissionMark)],
        group_of: impl Fn(usize) -> Option<&'a str>,
    ) -> Result<(), RecordError> {
        let group_of = |index: usize| {
            self.entries[index]
                .student
                .group
                .as_deref()
                .or(group_of(index))
        };
        let by_file =
            (0..self.entries.len()).into_group_map_by(|&index| self.entries[index].work.hash());
        for (index, mark) in class {
            let (entry, group) = (&self.entries[*index], group_of(*index));
            let same_file = entry
                .work
                .hash()
                .map_or(&[][..], |hash| &by_file[&Some(hash)]);
            let twins = same_file
                .iter()
                .filter(|&other| other != index && (group.is_none() || group != group_of(*other)));
            let twins = first_few(
                twins.map(|&other| &self.entries[other].student),
                MOST_TWINS_NAMED,
            );
            if !twins.is_empty() {
                mark.for_staff.push(format!(
                    "the same file was handed in by {}",
                    twins.join(", ")
                ));
            }
            let adjustment = self.decisions.adjustments.get(index);
            if let Some(Decision { what, is_outdated }) = adjustment {
                mark.adjustment = Some(what.clone());
                if *is_outdated {
                    mark.for_staff.push(format!(
                        "the submission has changed since its row in {ADJUSTMENTS} was written"
                    ));
                } else if mark.standing != Standing::Unmarked || what.grade_percent.is_some() {
                    mark.for_staff.clear();
                    mark.marks.needs_look.clear();
                }
            }
            if let Some(Decision { what, is_outdated }) = self.decisions.mended.get(index) {
                let original = self
                    .folder
                    .read(&self.source_file(entry))?
                    .filter(|_| entry.work.is_source());
                mark.mending = Some(difference(&original.unwrap_or_default(), what));
                if *is_outdated {
                    mark.for_staff.push(
                        "the submission has changed since its copy in mended/ was made".into(),
                    );
                }
            }
        }
        Ok(())
    }
}

/// A unified diff that ignores encodings and line ends, which an editor may have changed.
fn difference(original: &[u8], mended: &[u8]) -> String {
    let [original, mended] = [original, mended].map(|source| {
        lines(&decode(&for_compiler(source)))
            .map(|line| line.replace('\t', "    ") + "\n")
            .join("")
    });
    let difference = TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(&original, &mended);
    match difference.unified_diff().context_radius(2).to_string() {
        text if text.is_empty() => "(no line differs)".into(),
        text => first_few(text.lines(), MOST_LINES_OF_DIFFERENCE).join("\n"),
    }
}
