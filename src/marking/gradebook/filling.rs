//! Whose grade is in a student's cell, and the file that puts ours there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::comment::{self, Form};
use super::scale::can_mean;
use super::{Place, Plan};
use crate::marking::intake::{Stem, System};
use crate::marking::points;

/// What the systems write in a cell that waits for its grade.
const NO_GRADE: [&str; 5] = ["", "-", "n/a", "needs grading", "in progress"];

/// What goes into the book for one student.
#[derive(Default)]
pub struct Release<'a> {
    pub grade: Option<f64>,
    pub feedback: Option<&'a str>,
}

/// What earlier runs did with one student's cell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// Each grade of ours that the system may hold, the oldest first.
    pub grades: Vec<f64>,
    /// Each grade of a person's that we may write over.
    overwritten: Vec<String>,
    /// Each grade of a person's that the last run pointed out.
    #[serde(default)]
    pointed_out: Vec<String>,
}

#[derive(Default)]
pub struct Upload {
    pub bytes: Vec<u8>,
    /// How many rows we change.
    pub rows: usize,
    pub grades: usize,
    /// Each student whose cell had a person's grade, with both values.
    pub replaced: Vec<String>,
}

impl History {
    pub fn of(grade: f64) -> Self {
        Self {
            grades: vec![grade],
            ..Self::default()
        }
    }

    /// Lets our grade replace those that were pointed out.
    pub fn allow_overwriting(&mut self) {
        self.overwritten.append(&mut self.pointed_out);
    }
}

impl Plan {
    fn cell(&self, place: &Place) -> String {
        let sheet = &self.book.sheet;
        sheet.text(&sheet.rows[place.row], self.column)
    }

    /// Whether the cell is what the system would export after an upload of `grade`.
    fn shows(&self, place: &Place, grade: f64) -> bool {
        let (cell, points) = (self.cell(place), points(grade, place.out_of));
        can_mean(&cell, points) || can_mean(&cell, self.scale.exported(points))
    }

    /// Whether the cell has a grade that is neither `grade` nor an earlier one of ours.
    fn is_persons(&self, place: &Place, grade: Option<f64>, history: &History) -> bool {
        let mut ours = history.grades.iter().chain(&grade);
        !NO_GRADE.contains(&self.cell(place).to_lowercase().as_str())
            && !place.is_excused
            && !ours.any(|&own| self.shows(place, own))
    }

    /// Brings `history` up to date with a student's cells, and gives a person's grade that we may not replace.
    pub fn persons_grade(
        &self,
        places: &[Place],
        grade: Option<f64>,
        history: &mut History,
    ) -> Option<String> {
        for place in places {
            let shown = history
                .grades
                .iter()
                .position(|&own| self.shows(place, own));
            // The system has moved on from our earlier grades, so only a person could put one back.
            history.grades.drain(..shown.unwrap_or(0));
        }
        let persons = places
            .iter()
            .filter(|place| self.is_persons(place, grade, history));
        let persons = persons.map(|place| self.cell(place));
        (history.overwritten, history.pointed_out) =
            persons.partition(|cell| history.overwritten.contains(cell));
        history.pointed_out.first().cloned()
    }

    /// `release_of` gives `None` for a student who is held.
    pub fn upload<'a>(
        &self,
        release_of: impl Fn(&Stem) -> Option<Release<'a>>,
        histories: &mut BTreeMap<Stem, History>,
    ) -> Upload {
        let sheet = &self.book.sheet;
        let (mut cells, mut upload) = (BTreeMap::new(), Upload::default());
        for place in self.places.iter().filter(|place| !place.is_excused) {
            let Some(stem) = &place.student else { continue };
            let Some(release) = release_of(stem) else {
                continue;
            };
            let (row, old) = (&sheet.rows[place.row], self.cell(place));
            let (mut filled, mut changes) = (Vec::new(), false);
            if let Some(grade) = release.grade {
                let history = histories.entry(stem.clone()).or_default();
                let new = points(grade, place.out_of);
                // A rounded cell could also be an earlier grade of ours.
                let is_uploaded =
                    history.grades.iter().all(|&own| own == grade) && self.shows(place, grade);
                changes = !is_uploaded && !can_mean(&old, new);
                upload.grades += usize::from(changes);
                if history.grades.last() != Some(&grade) {
                    history.grades.push(grade);
                }
                if self.is_persons(place, release.grade, history) {
                    let both = format!("{} (the book has {old}, and the record {new})", place.id);
                    upload.replaced.push(both);
                }
                filled.push((self.column, self.scale.written(new)));
            }
            if let Some((column, feedback)) = self.comment_column.zip(release.feedback) {
                let form = match self.system {
                    Some(System::Moodle) => Form::HtmlExportedAsText,
                    // Blackboard gives each comment's format in a cell of its own.
                    _ if sheet.texts(row).any(|text| text == "HTML") => Form::Html,
                    _ => Form::Text,
                };
                let old = sheet.text(row, column);
                changes |= !comment::has_feedback(&old, feedback);
                filled.push((column, comment::with_feedback(&old, feedback, form)));
            }
            if changes {
                upload.rows += 1;
                cells.insert(place.row, filled);
            }
        }
        upload.bytes = match self.system {
            None => sheet.with_cells(&cells),
            Some(system) => {
                // Canvas's row of maximums stands above the students.
                let above = self.places.first().filter(|_| !cells.is_empty());
                let above = 0..above.map_or(0, |first| first.row);
                let rows = above.chain(cells.keys().copied());
                sheet.part_with_cells(rows, &self.uploaded_columns(system), &cells)
            }
        };
        upload
    }
}
