//! The grade book's part in `mark`: the book is checked as far as possible before marking begins.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::cli::output::{warn, warn_if_given};
use crate::marking::gradebook::{BookError, GradeBook, Keyed, MAX_BOOK_BYTES, Place, Plan};
use crate::marking::intake::{MOST_LISTED, Stem};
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
    /// Let the grades of students who need a look into the uploads too
    #[arg(long, requires = "out", overrides_with = "hold")]
    pub no_hold: bool,
    /// Undo --no-hold
    #[arg(long, requires = "out")]
    hold: bool,
}

fn maximum(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok();
    let points = points.filter(|points| (0.01..=1e6).contains(points));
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
        let bytes = read_file(path, MAX_BOOK_BYTES).with_context(|| self.name())?;
        let book = GradeBook::read(bytes, self.id_column.as_deref());
        book.map(Some).with_context(|| self.name())
    }

    /// The first `named` students of the class are this download's.
    pub fn plan(
        &self,
        book: GradeBook,
        class: &[Keyed],
        named: usize,
        out_of: Option<f64>,
    ) -> Result<Plan> {
        let plan = || {
            let mut plan = book.plan(self.column.as_deref().unwrap_or_default(), class, out_of)?;
            if let Some(wanted) = &self.feedback_column {
                plan.set_comment_column(wanted)?;
            }
            let found = plan.places.iter().flat_map(|place| &place.student);
            let found: HashSet<_> = found.chain(plan.doubts.keys()).collect();
            let mut download = class.iter().take(named);
            ensure!(
                named == 0 || download.any(|(stem, _)| found.contains(stem)),
                BookError::NobodyMatches(class[0].1.id.clone(), "of ids".into())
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
        let (count, ids) = (counted(ids.len(), "student"), listed(ids, MOST_LISTED));
        warn(format_args!("{count} {what}: {ids}"));
    }
}

fn warn_of_rows(plan: &Plan, class: &[Keyed]) {
    let rows = plan.places.iter().flat_map(|place| &place.student).counts();
    let students = |is: &dyn Fn(&Stem) -> bool| {
        let chosen = class.iter().filter(|(stem, _)| is(stem));
        chosen.map(|(_, student)| student.id.clone()).collect_vec()
    };
    let places = |is: fn(&&Place) -> bool| {
        let chosen = plan.places.iter().filter(is);
        chosen.map(|place| place.id.clone()).collect_vec()
    };
    let absent = places(|place| place.student.is_none());
    let doubted = students(&|stem| plan.doubts.contains_key(stem));
    let mut unknown = students(&|stem| !rows.contains_key(stem));
    unknown.retain(|id| !doubted.contains(id));
    let repeated = students(&|stem| rows.get(stem) > Some(&1));
    let excused = places(|place| place.is_excused);
    warn_of_students(&absent, "in the grade book with no submission");
    warn_of_students(&unknown, "with a submission but not in the grade book");
    warn_of_students(&doubted, "whose row is in doubt, and was not filled");
    warn_of_students(&repeated, "with several rows, which all get the grade");
    warn_of_students(&excused, "excused (EX), whose cell is left as it is");
    if plan.has_unread_states {
        warn(
            "the worksheet is not in English, so check it yourself for drafts, late work and locked grades",
        );
    }
}

fn warn_of_scale(plan: &Plan, out_of: Option<f64>) {
    let mut places = plan.places.iter();
    if let Some(out_of) = out_of {
        if let Some(place) = places.find(|place| place.out_of != out_of) {
            let stated = place.out_of;
            warn(format_args!(
                "you gave a scale of {out_of}, but the grade book's maximum of {stated} is used"
            ));
        }
    } else if places.any(|place| !place.has_maximum) {
        warn("the grade book states no maximum, so grades are out of 100; --out-of sets another");
    }
}
