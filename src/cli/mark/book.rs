//! The grade book's part in `mark`: all that can be checked is, before marking begins.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::cli::output::{warn, warn_if_given};
use crate::marking::ReportCard;
use crate::marking::gradebook::{BookError, GradeBook, MAX_BOOK_BYTES, Place, Plan};
use crate::marking::intake::{MOST_LISTED, Student};
use crate::text::{counted, listed, read_file};

#[derive(clap::Args)]
pub struct BookFlags {
    /// The learning system's grade book; a filled copy goes into the folder of --out
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// The header of the grade book's column to fill, or its first words
    #[arg(long, value_name = "TEXT")]
    column: Option<String>,
    /// The header of the column of ids, for a grade book in another language or layout
    #[arg(long, value_name = "TEXT")]
    id_column: Option<String>,
    /// The header of the grade book's column for comments, which then gets each student's feedback
    #[arg(long, value_name = "TEXT")]
    feedback_column: Option<String>,
    /// The scale of the grades, where the grade book states none [default: the assignment's, or 100]
    #[arg(long, value_name = "POINTS", value_parser = maximum)]
    pub out_of: Option<f64>,
}

fn maximum(text: &str) -> Result<f64, &'static str> {
    let points = text
        .parse()
        .ok()
        .filter(|points| (0.01..=1e6).contains(points));
    points.ok_or("give a number from 0.01 to 1000000, with a point before any decimals")
}

impl BookFlags {
    pub fn read(&self) -> Result<Option<GradeBook>> {
        let Some(path) = &self.gradebook else {
            let flags = [
                ("--column", self.column.is_some()),
                ("--id-column", self.id_column.is_some()),
                ("--feedback-column", self.feedback_column.is_some()),
            ];
            warn_if_given(&flags, "without --gradebook");
            return Ok(None);
        };
        let read = || {
            anyhow::Ok(GradeBook::read(
                read_file(path, MAX_BOOK_BYTES)?,
                self.id_column.as_deref(),
            )?)
        };
        read().map(Some).with_context(|| self.name())
    }

    /// The first `named` of the class are those of this download.
    pub fn plan(
        &self,
        book: GradeBook,
        class: &[&Student],
        named: usize,
        out_of: Option<f64>,
    ) -> Result<Plan> {
        let plan = || {
            let mut plan = book.plan(self.column.as_deref().unwrap_or_default(), class, out_of)?;
            self.feedback_column
                .iter()
                .try_for_each(|wanted| plan.set_comment_column(wanted))?;
            let mut found = plan
                .places
                .iter()
                .filter_map(|place| place.student)
                .chain(plan.doubts.keys().copied());
            ensure!(
                found.any(|index| index < named),
                BookError::NobodyMatches(class[0].id.clone(), "of ids".into())
            );
            Ok(plan)
        };
        let plan = plan().with_context(|| self.name())?;
        warn_of_rows(&plan, class);
        warn_of_scale(&plan, out_of);
        Ok(plan)
    }

    fn name(&self) -> String {
        self.gradebook.iter().map(|path| path.display()).join("")
    }
}

pub fn warn_of_students(ids: &[String], what: &str) {
    if !ids.is_empty() {
        warn(format_args!(
            "{} {what}: {}",
            counted(ids.len(), "student"),
            listed(ids, MOST_LISTED)
        ));
    }
}

fn warn_of_rows(plan: &Plan, class: &[&Student]) {
    let rows = plan.places.iter().counts_by(|place| place.student);
    let students = |has: fn(usize) -> bool| {
        let chosen =
            (0..class.len()).filter(|&index| has(rows.get(&Some(index)).copied().unwrap_or(0)));
        chosen.map(|index| class[index].id.clone()).collect_vec()
    };
    let places = |is: fn(&&Place) -> bool| {
        plan.places
            .iter()
            .filter(is)
            .map(|place| place.id.clone())
            .collect_vec()
    };
    warn_of_students(
        &places(|place| place.student.is_none()),
        "in the grade book with no submission",
    );
    let doubted = plan
        .doubts
        .keys()
        .sorted()
        .map(|&index| class[index].id.clone())
        .collect_vec();
    let mut unknown = students(|rows| rows == 0);
    unknown.retain(|id| !doubted.contains(id));
    warn_of_students(&unknown, "with a submission but not in the grade book");
    warn_of_students(&doubted, "whose row is in doubt, and was not filled");
    warn_of_students(
        &students(|rows| rows > 1),
        "with several rows, which all get the grade",
    );
    warn_of_students(
        &places(|place| place.is_excused),
        "excused (EX), whose cell is left as it is",
    );
    if plan.has_unread_states {
        warn(
            "the worksheet is not in English, so check it yourself for drafts, late work and locked grades",
        );
    }
}

/// Passes on what the book knows of a student. `place` is the student's row, and `doubt` says why there is none.
pub fn annotate(mark: &mut ReportCard, place: Option<&Place>, doubt: Option<&String>) {
    let Some(place) = place else {
        return mark.for_staff.push(match doubt {
            Some(doubt) => format!("no row was filled, because {doubt}"),
            None => "the grade book has no row with this id".into(),
        });
    };
    mark.receipt.is_late |= place.is_late;
    mark.for_staff.extend_from_slice(&place.needs_look);
    if place.is_excused {
        mark.receipt
            .notes
            .push("the grade book says EX (excused), and that was kept".into());
    }
}

fn warn_of_scale(plan: &Plan, out_of: Option<f64>) {
    match out_of {
        None if plan.places.iter().any(|place| !place.has_maximum) => {
            warn(
                "the grade book states no maximum, so grades are out of 100; --out-of sets another",
            );
        }
        None => {}
        Some(out_of) => {
            if let Some(place) = plan.places.iter().find(|place| place.out_of != out_of) {
                let stated = place.out_of;
                warn(format_args!(
                    "you gave a scale of {out_of}, but the grade book's maximum of {stated} is used"
                ));
            }
        }
    }
}
