//! The grade book's part in `mark`: all that can be checked is, before marking begins.

use std::path::PathBuf;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::cli::output::{warn, warn_if_given};
use crate::marking::gradebook::{GradeBook, MAX_BOOK_BYTES, Plan};
use crate::marking::intake::{MOST_LISTED, Submission};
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

    /// Lists those who are in only one of the two files, and passes on what the book knows of the rest.
    pub fn plan(
        &self,
        book: GradeBook,
        class: &mut [Submission],
        out_of: Option<f64>,
    ) -> Result<Plan> {
        let students = class.iter().map(|one| &one.student).collect_vec();
        let plan = book.plan(
            self.column.as_deref().unwrap_or_default(),
            &students,
            out_of,
        );
        let plan = plan.with_context(|| self.name())?;
        compare(&plan, class);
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

fn compare(plan: &Plan, class: &mut [Submission]) {
    let places = plan.places.iter().into_group_map_by(|place| place.student);
    let (mut unknown, mut repeated, mut excused) = (Vec::new(), Vec::new(), Vec::new());
    for (
        index,
        Submission {
            student, receipt, ..
        },
    ) in class.iter_mut().enumerate()
    {
        let id = || student.id.clone();
        let Some(places) = places.get(&Some(index)) else {
            unknown.push(id());
            receipt.needs_look.push(match plan.doubts.get(&index) {
                Some(doubt) => format!("no row was filled, because {doubt}"),
                None => "the grade book has no row with this id".into(),
            });
            continue;
        };
        repeated.extend((places.len() > 1).then(id));
        receipt.is_late |= places.iter().any(|place| place.is_late);
        receipt.needs_look.extend(
            places
                .iter()
                .flat_map(|place| place.needs_look.clone())
                .unique(),
        );
        if places.iter().any(|place| place.is_excused) {
            excused.push(id());
            receipt
                .notes
                .push("the grade book says EX (excused), and that was kept".into());
        }
    }
    let absent = places
        .get(&None)
        .into_iter()
        .flatten()
        .map(|place| place.id.clone())
        .collect_vec();
    warn_of_students(&absent, "in the grade book with no submission");
    warn_of_students(&unknown, "with a submission but not in the grade book");
    warn_of_students(&repeated, "with several rows, which all get the grade");
    warn_of_students(&excused, "excused (EX) in the grade book, which is kept");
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
