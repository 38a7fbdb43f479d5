//! What staff decided: the rows of `adjustments.csv` and the copies in `mended/`, each tied to one student.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::adjustments::{self, ADJUSTMENTS, AdjustmentRow, MAX_BYTES};
use super::entry::absent_version;
use super::review::{Review, Shown};
use super::{LAST_READ, Notices, RecordError, Store, StudentRecord};
use crate::marking::gradebook::ids::{in_cell, loosely};
use crate::marking::intake::{Hash, MAX_SOURCE_BYTES, MOST_LISTED, Stem};
use crate::text::{decode, excerpt, listed, visible_entries};

/// The submission that a decision was made for.
#[derive(Serialize, Deserialize)]
pub struct DecidedFor {
    decision: Hash,
    submission: Hash,
}

pub struct MendedCopy {
    pub source: Vec<u8>,
    /// The submission has changed since staff made the copy.
    pub is_outdated: bool,
}

impl Store {
    /// Reads the decisions that staff made, and notes in the index what each was made for.
    pub(super) fn read_decisions(
        &mut self,
        class: &mut [StudentRecord],
        notices: &mut Notices,
    ) -> Result<(), RecordError> {
        let bytes = self.folder.read_up_to(ADJUSTMENTS, MAX_BYTES)?;
        let bytes = bytes.unwrap_or_default();
        let ids = class.iter().map(|own| own.entry.student.id.to_lowercase());
        let rows = adjustments::read(bytes.clone(), &ids.collect_vec())
            .and_then(|rows| by_student(rows, class))
            .map_err(|cause| self.refusal(cause, &bytes))?;
        let copies = self.read_mended(class, notices)?;
        let gone = self.update_reviews(class, rows);
        self.note_copies(class, copies);
        self.warn_of_unmended_members(class, notices);

        notices.warnings.extend(self.keep_gone_rows(&gone)?);
        self.folder.write(LAST_READ, &bytes)
    }

    /// The error for a file that is refused. Such a file may have lost rows too, as when `>` was typed for `>>`.
    fn refusal(&self, cause: String, bytes: &[u8]) -> RecordError {
        let text = decode(bytes);
        let known = self.index.reviews.values().flat_map(Review::in_file);
        let gone = known
            .map(|row| &row.text)
            .filter(|row| !text.contains(*row));
        match self.keep_gone_rows(&gone.cloned().collect_vec()) {
            Ok(also) => self
                .folder
                .error(ADJUSTMENTS, chain([cause], also).join("; ")),
            Err(error) => error,
        }
    }

    /// Keeps the earlier file if any rows have gone, and gives the words that say so.
    fn keep_gone_rows(&self, gone: &[String]) -> Result<Option<String>, RecordError> {
        if gone.is_empty() {
            return Ok(None);
        }
        let rows = listed(gone.iter().map(|row| format!("\"{row}\"")), MOST_LISTED);
        let mut words = format!("rows have gone from {ADJUSTMENTS}: {rows}");
        if let Some(earlier) = self.folder.read(LAST_READ)? {
            let copy = self.folder.keep_as(ADJUSTMENTS, &earlier)?;
            words += &format!("; the earlier file is kept as {copy}");
        }
        Ok(Some(words))
    }

    /// Gives each row that has gone since the last run.
    fn update_reviews(
        &mut self,
        class: &[StudentRecord],
        mut rows: HashMap<Stem, Vec<AdjustmentRow>>,
    ) -> Vec<String> {
        let (mut earlier, mut gone) = (std::mem::take(&mut self.index.reviews), Vec::new());
        let stems: HashSet<_> = class.iter().map(|own| &own.entry.stem).collect();
        for student in class {
            let stem = &student.entry.stem;
            let rows = rows.remove(stem).unwrap_or_default();
            // While the student was absent, the stem came from the book's spelling of the id.
            let as_absent = student.places.first();
            let as_absent = as_absent.map(|place| Stem::unique(&place.id, &mut HashSet::new()));
            let as_absent = as_absent.filter(|other| !stems.contains(other));
            let known = earlier.remove(stem).or_else(|| earlier.remove(&as_absent?));
            let mut review = known.unwrap_or_else(|| self.first_review(student, &rows, &mut gone));
            let decisions = review.decisions_ever();
            let version = student.entry.version();
            gone.extend(review.update(rows, version.as_ref()));
            if review.decisions_ever() > decisions {
                let columns = self.index.filled.iter_mut().flatten();
                let histories = columns.filter_map(|(_, column)| column.get_mut(stem));
                histories.for_each(|history| history.allow_overwriting());
            }
            self.index.reviews.insert(stem.clone(), review);
        }
        for (stem, mut review) in earlier {
            gone.extend(review.update(Vec::new(), None));
            self.index.reviews.insert(stem, review);
        }
        gone
    }

    /// The review of a student who is new, or whom release 0.1.0 marked.
    fn first_review(
        &self,
        student: &StudentRecord,
        rows: &[AdjustmentRow],
        gone: &mut Vec<String>,
    ) -> Review {
        let stored = |kind| (self.index.decisions).get(&format!("{kind} {}", student.entry.stem));
        let earlier_grade = self.index.grades.get(&student.entry.stem);
        let shown = earlier_grade.map(|grade| Shown {
            submission: (student.earlier_work.clone()).or(grade.is_none().then(absent_version)),
            mended: stored("mended").map(|copy| copy.decision.clone()),
            findings: None,
        });
        let mut review = Review {
            shown,
            rows: Vec::new(),
        };
        if let Some(old) = stored("adjustment")
            && !review.recognize(rows, &old.decision, &old.submission)
        {
            gone.push(format!("{},...", student.entry.student.id));
        }
        review
    }

    fn note_copies(&mut self, class: &mut [StudentRecord], mut copies: HashMap<Stem, Vec<u8>>) {
        let mut earlier = std::mem::take(&mut self.index.decisions);
        for student in class {
            let Some(source) = copies.remove(&student.entry.stem) else {
                continue;
            };
            let (key, decision) = (format!("mended {}", student.entry.stem), Hash::of(&source));
            let mut is_outdated = false;
            if let Some(current) = student.entry.version() {
                // A new copy was made for the submission from before this run, if there was one.
                let submission = student.earlier_work.clone().unwrap_or(current.clone());
                let known = earlier
                    .remove(&key)
                    .filter(|known| known.decision == decision);
                let made_for = known.unwrap_or(DecidedFor {
                    decision,
                    submission,
                });
                is_outdated = made_for.submission != current;
                self.index.decisions.insert(key, made_for);
            }
            student.mended = Some(MendedCopy {
                source,
                is_outdated,
            });
        }
    }

    fn warn_of_unmended_members(&self, class: &[StudentRecord], notices: &mut Notices) {
        let group = |student: &StudentRecord| student.entry.student.group.clone();
        let mended = class.iter().filter(|student| student.mended.is_some());
        let groups: HashSet<_> = mended.filter_map(group).map(Some).collect();
        let files = class
            .iter()
            .filter(|student| student.mended.is_none() && groups.contains(&group(student)))
            .map(|student| format!("mended/{}{}", student.entry.stem, self.ending));
        let warning = "a mended copy counts for one student; for the rest of the group, copy it to";
        notices.warn_of(warning, &files.collect_vec(), "");
    }

    fn read_mended(
        &self,
        class: &[StudentRecord],
        notices: &mut Notices,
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
                None => notices.warnings.push(format!(
                    "{} is not marked, because no student has that id; name it ID{ending}, as in sources/",
                    path.display()
                )),
            }
        }
        Ok(found)
    }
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
        let in_book = students.iter().filter(|student| !student.places.is_empty());
        let student = match (&students[..], in_book.exactly_one()) {
            ([student], _) => student,
            (_, Ok(student)) if exact.contains_key(&row.id) => student,
            _ => return refuse("matches several students"),
        };
        // Brightspace's ids begin with a `#`.
        let has_hash = |id: &str| id.starts_with('#');
        let in_book = student.places.iter().map(|place| place.id.as_str());
        if has_hash(&row.id) && !in_book.chain([&*student.entry.student.id]).any(has_hash) {
            return refuse(
                "begins with #, but this file has no comments; delete the row, or the #",
            );
        }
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
