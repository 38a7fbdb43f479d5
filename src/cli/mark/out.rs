//! The folder of `--out`: the filled grade book, each student's feedback, and the summary.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::output::{OutputFile, tell, warn};
use crate::marking::SubmissionMark;
use crate::marking::gradebook::Plan;
use crate::marking::report::summary::Line;
use crate::marking::report::{feedback, summary};
use crate::text::{counted, visible_entries};

const FEEDBACK: &str = "feedback";

pub struct OutFolder {
    feedback: PathBuf,
    summary: (PathBuf, OutputFile),
    book: Option<(PathBuf, OutputFile, Plan)>,
}

impl OutFolder {
    /// Refuses a folder in which writing would replace one of `inputs`, or the grade book.
    pub fn open(folder: &Path, book: Option<(&Path, Plan)>, inputs: &[PathBuf]) -> Result<Self> {
        let book_path = book.as_ref().map(|&(path, _)| path);
        let book_name = book_path.and_then(Path::file_name).unwrap_or_default();
        let summary = folder.join(match book_name.eq_ignore_ascii_case("summary.csv") {
            true => "class-summary.csv",
            false => "summary.csv",
        });
        let (filled, feedback) = (folder.join(book_name), folder.join(FEEDBACK));
        let outputs = [&summary, &feedback]
            .into_iter()
            .chain(book_path.map(|_| &filled));
        for output in outputs {
            for input in inputs.iter().map(PathBuf::as_path).chain(book_path) {
                ensure!(
                    !is_within(input, output),
                    "--out {} would overwrite {}; choose another folder",
                    folder.display(),
                    input.display()
                );
            }
        }
        fs::create_dir_all(&feedback)
            .and_then(|()| tempfile::tempfile_in(&feedback))
            .with_context(|| format!("cannot write {}", feedback.display()))?;
        let book = match book {
            Some((_, plan)) => Some((filled.clone(), OutputFile::open(&filled)?, plan)),
            None => None,
        };
        Ok(Self {
            feedback,
            summary: (summary.clone(), OutputFile::open(&summary)?),
            book,
        })
    }

    /// `out_of` is the scale for those whom no grade book gives one.
    pub fn write(self, class: &[SubmissionMark], out_of: f64) -> Result<()> {
        let places = self.book.iter().flat_map(|(_, _, plan)| &plan.places);
        let scales: HashMap<_, _> = places
            .filter_map(|place| Some((&class[place.student?].name, place.out_of)))
            .collect();
        let files = feedback::file_names(class);
        let lines = class.iter().zip(&files).map(|(submission, file)| Line {
            submission,
            out_of: scales.get(&submission.name).copied().unwrap_or(out_of),
            feedback_file: format!("{FEEDBACK}/{file}"),
        });
        let lines: Vec<_> = lines.collect();

        if let Some((path, file, plan)) = self.book {
            let filled = plan.filled(|index| class[index].grade_for_record());
            file.write(|out| out.write_all(&filled.bytes))?;
            super::book::warn_of_students(
                &filled.replaced,
                "with a filled cell, which a new grade replaces",
            );
            tell(format_args!(
                "Wrote {} to \"{}\" in {}",
                counted(filled.grades, "grade"),
                plan.header(),
                path.display()
            ));
        }
        let (summary, file) = self.summary;
        file.write(|out| summary::write(out, &lines))?;
        for (line, file) in lines.iter().zip(&files) {
            OutputFile::open(&self.feedback.join(file))?
                .write(|out| feedback::write(out, line.submission, line.out_of))?;
        }
        let unclear = class.iter().filter(|one| !one.marks.needs_look.is_empty());
        tell(format_args!(
            "Wrote {} to {}, and {} with {} to look at",
            counted(files.len(), "file"),
            self.feedback.display(),
            summary.display(),
            counted(unclear.count(), "student")
        ));
        warn_of_leftovers(&self.feedback, &files);
        Ok(())
    }
}

/// They are not deleted, since a person may have written them.
fn warn_of_leftovers(folder: &Path, written: &[String]) {
    let written: HashSet<_> = written.iter().map(|file| folder.join(file)).collect();
    let mut others = visible_entries(folder).unwrap_or_default();
    others.retain(|path| !written.contains(path));
    if let Some(first) = others.first() {
        warn(format_args!(
            "{} also holds {} from before this run, such as {}",
            folder.display(),
            counted(others.len(), "file"),
            first.display()
        ));
    }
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
