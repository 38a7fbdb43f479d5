//! The index of a folder that has none: a new one, one that has lost it, or one from before there were records.

use std::collections::HashSet;

use super::enrolment::Work;
use super::folder::Folder;
use super::results::StoredResult;
use super::{Entry, FEEDBACK, Index, RecordError, VERSION};
use crate::marking::intake::{Receipt, Student};
use crate::text::sheet::{Row, Sheet};
use crate::text::visible_entries;

const CARRIED: &str =
    "this grade is from before the folder kept sources; give the download again to mark it afresh";

pub fn index_of(folder: &Folder, assignment: &str) -> Result<Index, RecordError> {
    let mut index = Index {
        version: VERSION,
        assignment: assignment.into(),
        ..Index::default()
    };
    for path in visible_entries(&folder.path("results"))
        .unwrap_or_default()
        .iter()
        .filter(|path| path.is_file())
    {
        let name = format!(
            "results/{}",
            path.file_name().unwrap_or_default().to_string_lossy()
        );
        if let Some(result) = StoredResult::read(folder, &name)? {
            index.assignment = result.assignment;
            index.students.push(result.entry);
        }
    }
    let mut stems: HashSet<_> = index
        .students
        .iter()
        .map(|entry| entry.stem.clone())
        .collect();
    for name in ["summary.csv", "class-summary.csv"] {
        let sheet = folder
            .read(name)?
            .and_then(|bytes| Sheet::read(bytes, &["needs_look"]).ok());
        let Some(sheet) = sheet else { continue };
        for (entry, grade) in sheet.rows.iter().filter_map(|row| carried(&sheet, row)) {
            index.grades.insert(entry.stem.clone(), grade);
            index
                .students
                .extend(stems.insert(entry.stem.clone()).then_some(entry));
        }
    }
    index
        .students
        .retain(|entry| entry.has_safe_stem() && !entry.is_absent());
    Ok(index)
}

/// The student in a row of a summary, with the grade that the row gives.
fn carried(sheet: &Sheet, row: &Row) -> Option<(Entry, Option<f64>)> {
    let cell = |header| {
        let text = sheet.text(row, sheet.column(header)?);
        // A summary puts a quote before what a spreadsheet would take for a formula.
        let defused = text
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        Some(defused.unwrap_or(&text).to_owned())
    };
    let filled = |header| cell(header).filter(|text| !text.is_empty());
    let list = |header| Vec::from_iter(filled(header).filter(|text| text != CARRIED));
    let number = |text: String| {
        text.replace(',', ".")
            .parse()
            .ok()
            .filter(|grade| (0.0..=100.0).contains(grade))
    };
    let stem = cell("feedback")?
        .strip_prefix(FEEDBACK)?
        .strip_prefix('/')?
        .strip_suffix(".txt")?
        .to_owned();
    // A spreadsheet may have dropped the id's zeros, but not those in the file's name.
    let id = filled("id").map(|id| {
        if stem.trim_start_matches('0') == id {
            stem.clone()
        } else {
            id
        }
    })?;
    let receipt = Receipt {
        file: filled("file"),
        other_files: list("other_files"),
        submitted: filled("submitted"),
        is_late: filled("late").is_some(),
        notes: [list("notes"), vec![CARRIED.into()]].concat(),
        needs_look: list("needs_look"),
    };
    let work = Work::Carried(cell("automatic_grade").or(cell("grade")).and_then(number));
    let mut entry = Entry::new(
        Student {
            name: cell("name")?,
            ..Student::called(&id)
        },
        work,
        receipt,
    );
    entry.stem = stem;
    Some((entry, cell("grade").and_then(number)))
}
