//! All that is known of one student: the one type that every report of a class is written from.

use super::{Adjustment, Examination, MarkingState, Marks, Rubric};
use crate::marking::intake::{Receipt, Student};

#[derive(Debug, Clone)]
pub struct ReportCard {
    pub name: String,
    pub id: String,
    pub standing: MarkingState,
    /// Its reasons for a look have moved to [`Marks::needs_look`].
    pub receipt: Receipt,
    /// The compiler's warnings.
    pub warnings: Vec<String>,
    /// Why there was no program to run, or no mark.
    pub error: Option<String>,
    /// The compiler's first few errors, and then any advice on them.
    pub errors: Vec<String>,
    /// The compiler's version and command, if there was a source.
    pub compiler: Option<String>,
    pub marks: Marks,
    /// A grade whose findings were not stored.
    pub carried_grade: Option<f64>,
    /// Reasons for a look that the student is not shown.
    pub for_staff: Vec<String>,
    pub mending: Option<Mending>,
    pub adjustment: Option<Adjustment>,
    /// Why the grade and the feedback are kept out of the uploads, if they are.
    pub held_for: Option<Vec<String>>,
}

/// What staff put in `mended/`, to be marked in place of the student's program.
#[derive(Debug, Clone, PartialEq)]
pub enum Mending {
    /// How the copy differs from the student's file.
    Difference(String),
    /// The copy is another of the student's own files, which this phrase names.
    Chosen(String),
}

impl ReportCard {
    pub fn new(
        student: &Student,
        mut receipt: Receipt,
        examination: Examination,
        rubric: &Rubric,
    ) -> Self {
        let Examination {
            standing,
            warnings,
            error,
            errors,
            compiler,
            assessment,
            ..
        } = examination;
        let mut marks = assessment
            .map(|found| Marks::new(found, rubric))
            .unwrap_or_default();
        let mut needs_look = std::mem::take(&mut receipt.needs_look);
        match &error {
            None => needs_look.append(&mut marks.needs_look),
            Some(error) if standing == MarkingState::Unmarked => {
                needs_look.insert(
                    0,
                    format!("not marked, because this machine failed: {error}"),
                );
            }
            Some(_) if compiler.is_some() => {
                let is_usual = receipt.notes.is_empty() && receipt.other_files.is_empty();
                let how = if is_usual {
                    ""
                } else {
                    " alone and under the name that was asked for"
                };
                needs_look.push(format!("it does not compile{how}"));
            }
            Some(_) => {}
        }
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            standing,
            receipt,
            warnings,
            error,
            errors,
            compiler,
            marks: Marks {
                needs_look,
                ..marks
            },
            carried_grade: None,
            for_staff: Vec::new(),
            mending: None,
            adjustment: None,
            held_for: None,
        }
    }

    /// The grade before any adjustment.
    pub fn automatic_grade(&self) -> Option<f64> {
        (self.standing == MarkingState::Marked)
            .then(|| self.carried_grade.unwrap_or(self.marks.grade()))
    }

    pub fn grade_for_record(&self) -> Option<f64> {
        let automatic = self.automatic_grade();
        self.adjustment
            .as_ref()
            .map_or(automatic, |adjustment| adjustment.applied_to(automatic))
    }

    pub fn grade(&self) -> Option<f64> {
        self.grade_for_record()
            .or((self.standing == MarkingState::NoProgram).then_some(0.0))
    }

    pub fn score(&self) -> Option<(u32, u32)> {
        (self.standing != MarkingState::Unmarked).then(|| self.marks.score())
    }

    /// The grade if every blocked rule holds.
    pub fn highest_grade(&self) -> Option<f64> {
        let highest = self.grade().map(|_| self.marks.highest_grade());
        self.adjustment
            .as_ref()
            .map_or(highest, |adjustment| adjustment.applied_to(highest))
    }

    /// The end of a sentence that gives the grade, where a person's look could raise it.
    pub fn range_note(&self) -> String {
        let is_open = self.error.is_none() && !self.marks.needs_look.is_empty();
        match self
            .highest_grade()
            .filter(|&highest| is_open && Some(highest) > self.grade())
        {
            Some(highest) => format!("; up to {highest} if the undecided rules hold"),
            None => String::new(),
        }
    }

    pub fn is_held(&self) -> bool {
        self.held_for.is_some()
    }

    /// Every reason for a person to look.
    pub fn needs_look(&self) -> Vec<String> {
        [&self.marks.needs_look[..], &self.for_staff].concat()
    }
}
