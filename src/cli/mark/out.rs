//! The folder of `--out`: the record joined with the grade book, and the files that are made from both.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::book::{self, BookFlags};
use super::feedback_zip::feedback_zip;
use crate::assignments::Kind;
use crate::cli::output::{OutputFile, tell, warn};
use crate::marking::gradebook::{GradeBook, Place, Plan};
use crate::marking::intake::Submission;
use crate::marking::record::{ADJUSTMENTS, FEEDBACK, INDEX, Marked, Record, SUBFOLDERS};
use crate::marking::report::summary::Line;
use crate::marking::report::{feedback, summary};
use crate::marking::{ReportCard, Rubric, Standing, Toolchain};
use crate::text::counted;

const FEEDBACK_ZIP: &str = "feedback.zip";

pub struct OutFolder {
    pub record: Record,
    summary_name: &'static str,
    book_name: Option<String>,
    plan: Option<Plan>,
    /// The scale for those whom no grade book gives one.
    out_of: Option<f64>,
}

impl OutFolder {
    /// Refuses a folder in which writing would replace one of `inputs`, or the grade book.
    pub fn open(
        folder: &Path,
        kind: Kind,
        toolchain: &Toolchain,
        book: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let book_name = book.map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut ours = SUBFOLDERS
                .into_iter()
                .chain([INDEX, ADJUSTMENTS, FEEDBACK_ZIP]);
            let prefix = if ours.any(|own| name.eq_ignore_ascii_case(own)) {
                "filled-"
            } else {
                ""
            };
            format!("{prefix}{name}")
        });
        let summary_name = match &book_name {
            Some(name) if name.eq_ignore_ascii_case("summary.csv") => "class-summary.csv",
            _ => "summary.csv",
        };
        let outputs = SUBFOLDERS
            .into_iter()
            .chain([summary_name, INDEX, FEEDBACK_ZIP])
            .chain(book_name.as_deref());
        let outputs = outputs
            .map(|name| resolved(&folder.join(name)))
            .collect_vec();
        for input in inputs.iter().map(PathBuf::as_path).chain(book) {
            let place = resolved(input);
            ensure!(
                !outputs.iter().any(|output| place.starts_with(output)),
                "--out {} would overwrite {}; choose another folder",
                folder.display(),
                input.display()
            );
        }
        let record = Record::open(folder, &kind.to_string(), &toolchain.source_name)?;
        for name in [summary_name, FEEDBACK_ZIP]
            .into_iter()
            .chain(book_name.as_deref())
        {
            OutputFile::open(&record.path(name))?;
        }
        Ok(Self {
            record,
            summary_name,
            book_name,
            plan: None,
            out_of: None,
        })
    }

    /// Checks the download, the book and staff's decisions against one another, and only then stores the download.
    pub fn take_in(
        &mut self,
        submissions: &[Submission],
        toolchain: &Toolchain,
        book: Option<(GradeBook, &BookFlags)>,
        out_of: Option<f64>,
    ) -> Result<()> {
        let record = &mut self.record;
        ensure!(
            book.is_some()
                || record
                    .entries()
                    .iter()
                    .all(|entry| entry.student.group.is_none()),
            "this record has groups, and needs --gradebook to know their members"
        );
        record.enrol(submissions, toolchain)?;
        let class = record
            .entries()
            .iter()
            .map(|entry| &entry.student)
            .collect_vec();
        self.plan = book
            .map(|(book, flags)| flags.plan(book, &class, submissions.len(), out_of))
            .transpose()?;
        self.out_of = out_of;
        let mut absentees = HashMap::new();
        for place in self.plan.iter_mut().flat_map(|plan| &mut plan.places) {
            let add = || record.add_absentee(&place.id, &place.name);
            place.student = place
                .student
                .or_else(|| Some(*absentees.entry(place.id.clone()).or_insert_with(add)));
        }
        let places = places(&self.plan);
        record.read_decisions(|index| places.contains_key(&index))?;
        record.save(submissions, toolchain)?;
        self.tell_news();
        Ok(())
    }

    /// Adds what the grade book says of each student, and then what staff decided.
    pub fn complete(&mut self, class: &mut Marked) -> Result<()> {
        self.tell_news();
        let places = places(&self.plan);
        if let Some(plan) = &self.plan {
            for (index, mark) in class.iter_mut() {
                book::annotate(mark, places.get(index).copied(), plan.doubts.get(index));
            }
        }
        Ok(self
            .record
            .apply_decisions(class, |index| places.get(&index)?.group.as_deref())?)
    }

    /// `class` has a mark for each of the record's entries.
    pub fn write(mut self, class: &[ReportCard], rubric: &Rubric) -> Result<()> {
        let (entries, places) = (self.record.entries(), places(&self.plan));
        let (mut lines, mut texts, mut files) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (index, (entry, submission)) in entries.iter().zip(class).enumerate() {
            let (place, file) = (places.get(&index), entry.feedback_file());
            let out_of = place
                .map(|place| place.out_of)
                .or(self.out_of)
                .unwrap_or(100.0);
            let is_decided = submission.adjustment.is_some();
            let has_none = submission.standing == Standing::Absent && !is_decided;
            // A carried grade has no findings to write feedback from, so its old feedback stays.
            let stays = entry.is_carried()
                && !is_decided
                && submission.mending.is_none()
                && !self.record.has_written(&file);
            let text = (!has_none && !stays).then(|| feedback::text(submission, out_of));
            files.extend(text.clone().map(|text| (file.clone(), text.into_bytes())));
            texts.push(text);
            let (feedback_file, book_name) = (
                if has_none { String::new() } else { file },
                place.map_or("", |place| &place.name),
            );
            lines.push(Line {
                submission,
                out_of,
                feedback_file,
                book_name,
            });
        }
        let mut told = vec![format!(
            "Wrote {} to {}, and {} with {} to look at",
            counted(files.len(), "file"),
            self.record.path(FEEDBACK).display(),
            self.record.path(self.summary_name).display(),
            counted(
                class
                    .iter()
                    .filter(|one| !one.needs_look().is_empty())
                    .count(),
                "student"
            )
        )];
        files.insert(FEEDBACK_ZIP.into(), feedback_zip(entries, &lines, &texts)?);
        summary::write(
            files.entry(self.summary_name.into()).or_default(),
            &lines,
            rubric,
        )?;
        if let Some((name, plan)) = self.book_name.as_ref().zip(self.plan.as_ref()) {
            let filled = plan.filled(
                |index| class[index].grade_for_record(),
                |index| texts[index].as_deref(),
            );
            book::warn_of_students(
                &filled.replaced,
                "with a filled cell, which a new grade replaces",
            );
            let (grades, path) = (counted(filled.grades, "grade"), self.record.path(name));
            told.insert(
                0,
                format!(
                    "Wrote {grades} to \"{}\" in {}",
                    plan.header(),
                    path.display()
                ),
            );
            files.insert(name.clone(), filled.bytes);
        }
        let published = self.record.publish(&files, class);
        self.tell_news();
        published?;
        told.into_iter().for_each(tell);
        Ok(())
    }

    fn tell_news(&mut self) {
        let news = std::mem::take(&mut self.record.news);
        news.warnings.into_iter().for_each(warn);
        news.facts.into_iter().for_each(tell);
    }
}

/// Each student's first row in the grade book, by the index of the student's entry.
fn places(plan: &Option<Plan>) -> HashMap<usize, &Place> {
    let places = plan.iter().flat_map(|plan| plan.places.iter().rev());
    places
        .filter_map(|place| Some((place.student?, place)))
        .collect()
}

/// Whether `inner` is `outer` or lies in it, through any links. Neither need exist yet.
pub fn is_within(inner: &Path, outer: &Path) -> bool {
    resolved(inner).starts_with(resolved(outer))
}

fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or(path.into())
        .components()
    {
        match part {
            std::path::Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}
