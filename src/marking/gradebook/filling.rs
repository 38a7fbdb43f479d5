//! The book with the grades in it. A grade that a person changed in the system stays.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::scale::can_mean;
use super::{Plan, comment};
use crate::marking::intake::{Hash, Stem};
use crate::marking::points;

/// What the systems write in a cell that waits for its grade.
const NO_GRADE: [&str; 5] = ["", "-", "n/a", "needs grading", "in progress"];

/// What goes into the book for one student.
#[derive(Default)]
pub struct Release<'a> {
    pub grade: Option<f64>,
    pub feedback: Option<&'a str>,
    /// The hash of the student's rows of adjustments.
    pub rows: Option<Hash>,
}

/// What earlier runs did with one student's cell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// Each grade of ours that the system may hold, the oldest first.
    pub grades: Vec<f64>,
    /// Each text of a person's that we have written over.
    pub overwritten: Vec<String>,
    /// The hash of the student's rows at the last run.
    pub rows: Option<Hash>,
}

#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    pub grades: usize,
    /// Each student whose cell had a person's grade, with both values.
    pub replaced: Vec<String>,
    pub kept: Vec<String>,
}

impl History {
    /// Adds `grade`, and says whether the book shows one of ours. Grades from before that one are forgotten.
    fn note(&mut self, grade: f64, is_in_book: impl Fn(f64) -> bool) -> bool {
        if self.grades.last() != Some(&grade) {
            self.grades.push(grade);
        }
        let shown = self.grades.iter().position(|&own| is_in_book(own));
        self.grades.drain(..shown.unwrap_or(0));
        shown.is_some()
    }
}

impl Plan {
    /// `release_of` gives `None` for a student who is held.
    pub fn filled<'a>(
        &self,
        release_of: impl Fn(&Stem) -> Option<Release<'a>>,
        histories: &mut BTreeMap<Stem, History>,
    ) -> Filled {
        let (sheet, earlier) = (&self.book.sheet, histories.clone());
        let (mut cells, mut filled) = (BTreeMap::new(), Filled::default());
        for place in self.places.iter().filter(|place| !place.is_excused) {
            let Some(stem) = &place.student else { continue };
            let Some(release) = release_of(stem) else {
                // A grade that a person enters meanwhile will then be kept.
                histories.entry(stem.clone()).or_default();
                continue;
            };
            let row = &sheet.rows[place.row];
            if let Some(grade) = release.grade {
                let (old, new) = (sheet.text(row, self.column), points(grade, place.out_of));
                let history = histories.entry(stem.clone()).or_default();
                let is_ours = history.note(grade, |own| can_mean(&old, points(own, place.out_of)));
                history.rows.clone_from(&release.rows);
                if !is_ours && !NO_GRADE.contains(&old.to_lowercase().as_str()) {
                    let both = format!("{} (the book has {old}, and the record {new})", place.id);
                    let has_no_new_row =
                        |before: &History| release.rows.is_none() || release.rows == before.rows;
                    if !history.overwritten.contains(&old) {
                        if earlier.get(stem).is_some_and(has_no_new_row) {
                            filled.kept.push(both);
                            continue;
                        }
                        history.overwritten.push(old);
                    }
                    filled.replaced.push(both);
                }
                cells.insert((place.row, self.column), self.scale.written(new));
                filled.grades += 1;
            }
            if let Some((column, feedback)) = self.comment_column.zip(release.feedback) {
                // Blackboard gives each comment's format in a cell of its own.
                let is_html =
                    self.is_moodles || (0..row.len()).any(|at| sheet.text(row, at) == "HTML");
                let cell = comment::with_feedback(&sheet.text(row, column), feedback, is_html);
                cells.insert((place.row, column), cell);
            }
        }
        filled.bytes = sheet.with_cells(&cells);
        filled
    }
}
