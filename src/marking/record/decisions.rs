//! What staff decided: the rows of `adjustments.csv` and the copies in `mended/`, each tied to one student.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::adjustments::{self, ADJUSTMENTS, AdjustmentRow};
use super::entry::Work;
use super::{News, RecordError, Store, StudentRecord};
use crate::marking::Adjustment;
use crate::marking::gradebook::ids::{in_cell, loosely};
use crate::marking::intake::{Hash, MAX_SOURCE_BYTES, Stem};
use crate::text::{excerpt, visible_entries};

/// The submission that a decision was made for.
#[derive(Clone, Serialize, Deserialize)]
pub struct DecidedFor {
    pub decision: Hash,
    submission: Hash,
}

pub struct Decision<T> {
    pub what: T,
    /// The submission has changed since staff made the decision.
    pub is_outdated: bool,
}

impl Store {
    /// Gives each student the decisions that staff made, and notes in the index what each was made for.
    pub(super) fn read_decisions(
        &mut self,
        class: &mut [StudentRecord],
        news: &mut News,
    ) -> Result<(), RecordError> {
        let bytes = self
            .folder
            .read_up_to(ADJUSTMENTS, adjustments::MAX_BYTES)?;
        let ids = class.iter().map(|own| own.entry.student.id.to_lowercase());
        let mut rows = adjustments::read(bytes.unwrap_or_default(), &ids.collect_vec())
            .and_then(|rows| by_student(rows, class))
            .map_err(|cause| self.folder.error(ADJUSTMENTS, cause))?;
        let mut copies = self.read_mended(class, news)?;
        let earlier = std::mem::take(&mut self.index.decisions);
        for student in class.iter_mut() {
            let stem = &student.entry.stem;
            // A new decision was made for the submission from before this run. If the student had no
            // submission then, the decision was made for `instead`, or else for the current submission.
            let mut is_outdated = |kind: &str, decision: Hash, instead: Option<Hash>| {
                let Some(current) = student.entry.work.version() else {
                    return false;
                };
                let key = format!("{kind} {stem}");
                let known = earlier.get(&key).filter(|known| known.decision == decision);
                let submission = student.earlier_work.clone().or(instead);
                let decided_for = known.cloned().unwrap_or(DecidedFor {
                    decision,
                    submission: submission.unwrap_or(current.clone()),
                });
                let is_outdated = decided_for.submission != current;
                self.index.decisions.insert(key, decided_for);
                is_outdated
            };
            student.adjustment = rows.remove(stem).map(|rows| {
                let what = Adjustment(rows.into_iter().map(|row| row.ruling).collect());
                let Some(decision) = hash_of(&what) else {
                    return Decision {
                        what,
                        is_outdated: false,
                    };
                };
                // A grade for a student who had handed in nothing was not meant for work that came later.
                let was_absent = student.earlier_grade == Some(None) && what.set_grade().is_some();
                let instead = Work::Absent.version().filter(|_| was_absent);
                let is_outdated = is_outdated("adjustment", decision, instead);
                Decision { what, is_outdated }
            });
            student.mended = copies.remove(stem).map(|what| Decision {
                is_outdated: is_outdated("mended", Hash::of(&what), None),
                what,
            });
        }
        self.warn_of_unmended_members(class, news);
        Ok(())
    }

    fn warn_of_unmended_members(&self, class: &[StudentRecord], news: &mut News) {
        let group = |student: &StudentRecord| student.entry.student.group.clone();
        let mended = class.iter().filter(|student| student.mended.is_some());
        let groups: HashSet<_> = mended.filter_map(group).map(Some).collect();
        let files = class
            .iter()
            .filter(|student| student.mended.is_none() && groups.contains(&group(student)))
            .map(|student| format!("mended/{}{}", student.entry.stem, self.ending));
        let warning = "a mended copy counts for one student; for the rest of the group, copy it to";
        news.warn_of(warning, &files.collect_vec(), "");
    }

    fn read_mended(
        &self,
        class: &[StudentRecord],
        news: &mut News,
    ) -> Result<HashMap<Stem, Vec<u8>>, RecordError> {
        let Self { folder, ending, .. } = self;
        let stems = class.iter().map(|student| &student.entry.stem);
        let owners = stems.map(|stem| (format!("{stem}{ending}").to_lowercase(), stem));
        let (mut owners, mut found) = (HashMap::<_, _>::from_iter(owners), HashMap::new());
        let paths = match visible_entries(&folder.path("mended")) {
            Ok(paths) => paths,
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(folder.error("mended", format!("cannot read it: {error}"))),
        };
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match owners.remove(&name.to_lowercase()) {
                Some(stem) => {
                    let source = folder.read_up_to(&format!("mended/{name}"), MAX_SOURCE_BYTES)?;
                    found.extend(source.map(|source| (stem.clone(), source)));
                }
                None => news.warnings.push(format!(
                    "{} is not marked, because no student has that id; name it ID{ending}, as in sources/",
                    path.display()
                )),
            }
        }
        Ok(found)
    }
}

/// The hash changes with any row that decides something. A hold decides nothing.
pub fn hash_of(adjustment: &Adjustment) -> Option<Hash> {
    let rows = adjustment.without_holds()?;
    Some(Hash::of(format!(
        "{} {}",
        rows.change(),
        rows.reasons().join("\n")
    )))
}

/// Finds the student of each row. The error is the cause, with its line.
fn by_student(
    rows: Vec<AdjustmentRow>,
    class: &[StudentRecord],
) -> Result<HashMap<Stem, Vec<AdjustmentRow>>, String> {
    let id_of = |student: &&StudentRecord| student.entry.student.id.clone();
    let exact = class.iter().into_group_map_by(id_of);
    let loose = class.iter().into_group_map_by(|own| loosely(&id_of(own)));
    let mut found = HashMap::<_, Vec<AdjustmentRow>>::new();
    for row in rows {
        let (line, id) = (row.number, excerpt(&row.id));
        let refuse = |cause: &str| Err(format!("line {line}: the id \"{id}\" {cause}"));
        let students = exact.get(&row.id);
        let Some(students) = students.or(loose.get(&loosely(in_cell(&row.id, None)))) else {
            return Err(format!(
                "line {line}: no student has the id \"{id}\" in the record, the download or the grade book"
            ));
        };
        let in_book = students.iter().filter(|student| student.place.is_some());
        let student = match (&students[..], in_book.exactly_one()) {
            ([student], _) => student,
            (_, Ok(student)) if exact.contains_key(&row.id) => student,
            _ => return refuse("matches several students"),
        };
        let own_rows = found.entry(student.entry.stem.clone()).or_default();
        if let Some(first) = own_rows.iter().find(|first| first.ruling == row.ruling) {
            return refuse(&format!(
                "has the same row on line {}; keep one, or give each its own reason",
                first.number
            ));
        }
        own_rows.push(row);
    }
    Ok(found)
}
