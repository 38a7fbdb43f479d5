//! The folder of `--out`: the files that are made from the record and the grade book.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};

use super::book;
use super::feedback_zip::feedback_zip;
use super::marker::Marker;
use super::paths::resolved;
use crate::cli::output::{OutputFile, tell, warn};
use crate::marking::intake::MOST_LISTED;
use crate::marking::record::{
    ADJUSTMENTS, FEEDBACK, FLAGS, INDEX, Marked, Notices, Opened, SUBFOLDERS,
};
use crate::marking::report::summary::Line;
use crate::marking::report::{board, feedback, summary};
use crate::marking::{MarkingState, ReportCard};
use crate::text::{counted, listed};

const FEEDBACK_ZIP: &str = "feedback.zip";
const REPORT: &str = "report.txt";

/// The names of the generated files that depend on the grade book's name.
pub struct OutFiles {
    summary_name: &'static str,
    book_name: Option<String>,
}

impl OutFiles {
    /// Refuses a folder in which writing would replace a submission, or the grade book.
    pub fn open(folder: &Path, marker: &mut Marker) -> Result<(Self, Opened)> {
        let (inputs, book) = (&marker.args.paths, marker.args.book.gradebook.as_deref());
        let book_name = book.map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut ours = chain(
                SUBFOLDERS,
                [INDEX, FLAGS, ADJUSTMENTS, FEEDBACK_ZIP, REPORT],
            );
            match ours.any(|own| name.eq_ignore_ascii_case(own)) {
                true => format!("filled-{name}"),
                false => name.into(),
            }
        });
        let summary_name = match &book_name {
            Some(name) if name.eq_ignore_ascii_case("summary.csv") => "class-summary.csv",
            _ => "summary.csv",
        };
        let generated = chain([summary_name, FEEDBACK_ZIP, REPORT], book_name.as_deref());
        let outputs = chain(SUBFOLDERS, [INDEX, FLAGS]).chain(generated.clone());
        let outputs = Vec::from_iter(outputs.map(|name| resolved(&folder.join(name))));
        for input in inputs.iter().map(PathBuf::as_path).chain(book) {
            let place = resolved(input);
            ensure!(
                !outputs.iter().any(|output| place.starts_with(output)),
                "--out {} would overwrite {}; choose another folder",
                folder.display(),
                input.display()
            );
        }
        let record = marker.open_record(folder)?;
        for name in generated {
            OutputFile::open(&folder.join(name))?;
        }
        let files = Self {
            summary_name,
            book_name,
        };
        Ok((files, record))
    }

    /// `cards` are in the order of the record's students.
    pub fn publish(self, mut record: Marked, cards: &[ReportCard], marker: &Marker) -> Result<()> {
        let (mut lines, mut texts) = (Vec::new(), HashMap::new());
        let (mut to_look_at, mut held) = (0, Vec::new());
        for (student, card) in record.students.iter().zip(cards) {
            let (entry, place) = (&student.entry, student.places.first());
            let out_of = place.map_or(marker.out_of().unwrap_or(100.0), |place| place.out_of);
            let file = entry.feedback_file();
            let is_decided = card.shown_adjustment().is_some();
            let has_none = card.standing == MarkingState::Absent && !is_decided;
            // A carried grade has no findings to write feedback from, so the old feedback stays.
            let is_untouched = entry.is_carried() && !is_decided && card.mending.is_none();
            let stays = is_untouched && !record.has_written(&file);
            if !has_none && !stays {
                texts.insert(entry.stem.clone(), feedback::text(card, out_of));
            }
            held.extend(card.is_held().then(|| card.id.clone()));
            to_look_at += usize::from(!card.needs_look().is_empty());
            lines.push(Line {
                card,
                out_of,
                feedback_file: if has_none { String::new() } else { file },
                book_name: place.map_or("", |place| &place.name),
            });
        }
        let (feedback_files, mut files) = (counted(texts.len(), "file"), BTreeMap::new());
        let class = record.students.iter().zip(&lines);
        let class = class.map(|(own, line)| (&own.entry, line, texts.get(&own.entry.stem)));
        files.insert(FEEDBACK_ZIP.into(), feedback_zip(&class.collect_vec())?);
        let summary = files.entry(self.summary_name.into()).or_default();
        summary::write(summary, &lines, &marker.definition.setup.rubric)?;
        let report = files.entry(REPORT.into()).or_default();
        board::write(report, cards, record.knows_lateness())?;
        let header = record.plan.as_ref().map(|plan| plan.header().to_owned());
        let book = self.book_name.zip(record.upload(cards, &texts)).zip(header);
        let book = book.map(|((name, upload), header)| {
            book::warn_of_students(&upload.replaced, "whose grade in the book is replaced");
            files.insert(name.clone(), upload.bytes);
            let grades = counted(upload.grades, "grade");
            match upload.rows {
                0 => ("There is nothing to upload in".into(), name),
                _ => (format!("Wrote {grades} to \"{header}\" in"), name),
            }
        });
        for entry in record.students.iter().map(|student| &student.entry) {
            let text = texts.remove(&entry.stem);
            files.extend(text.map(|text| (entry.feedback_file(), text.into_bytes())));
        }

        let mut notices = Notices::default();
        let published = record.publish(&files, cards, &mut notices);
        tell_notices(notices);
        let published = published?;
        let path = |name: &str| published.path(name).display().to_string();
        if let Some((what, name)) = book {
            tell(format_args!("{what} {}", path(&name)));
        }
        tell(format_args!(
            "Wrote {feedback_files} to {}, and {} with {} to look at",
            path(FEEDBACK),
            path(self.summary_name),
            counted(to_look_at, "student")
        ));
        if !held.is_empty() {
            let ids = listed(&held, MOST_LISTED);
            tell(format_args!("Held, and so not in the uploads: {ids}"));
        }
        Ok(())
    }
}

pub fn tell_notices(notices: Notices) {
    notices.warnings.into_iter().for_each(warn);
    notices.facts.into_iter().for_each(tell);
}
