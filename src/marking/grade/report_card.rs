//! All that is known of one student: the one type that every report of a class is written from.

use super::{Adjustment, Examination, MarkingState, Marks, Rubric};
use crate::marking::intake::{Receipt, Student};

#[derive(Debug, Clone)]
pub struct ReportCard {
    pub name: String,
    pub id: String,
    pub standing: MarkingState,
    /// The receipt's reasons for a look have moved to [`Marks::needs_look`].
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
                let why = format!("not marked, because this machine failed: {error}");
                needs_look.insert(0, why);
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
        marks.needs_look = needs_look;
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            standing,
            receipt,
            warnings,
            error,
            errors,
            compiler,
            marks,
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
        self.adjusted(self.automatic_grade())
    }

    fn adjusted(&self, grade: Option<f64>) -> Option<f64> {
        match &self.adjustment {
            Some(adjustment) => adjustment.applied_to(grade),
            None => grade,
        }
    }

    /// What the student may be told of the adjustment.
    pub fn shown_adjustment(&self) -> Option<Adjustment> {
        self.adjustment.as_ref()?.without_holds()
    }

    /// How this machine failed, if that kept the program from being marked.
    pub fn machine_failure(&self) -> Option<&str> {
        let is_unmarked = self.standing == MarkingState::Unmarked;
        self.error.as_deref().filter(|_| is_unmarked)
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
        let highest = self.carried_grade.unwrap_or(self.marks.highest_grade());
        self.adjusted(self.grade().and(Some(highest)))
    }

    /// The end of a sentence that gives the grade, where a person's look could raise it.
    pub fn range_note(&self) -> String {
        let is_open = self.error.is_none() && !self.marks.needs_look.is_empty();
        match self.highest_grade() {
            Some(highest) if is_open && Some(highest) > self.grade() => {
                format!("; up to {highest} if the undecided rules hold")
            }
            _ => String::new(),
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
