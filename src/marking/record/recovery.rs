//! Makes an index for a folder that is new, has lost its index, or is from before there were records.

use itertools::Itertools;

use super::entry::Work;
use super::folder::Folder;
use super::results::StoredResult;
use super::{Entry, FEEDBACK, Index, RecordError, VERSION};
use crate::marking::intake::{Receipt, Stem, Student};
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
    let paths = visible_entries(&folder.path("results")).unwrap_or_default();
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = format!("results/{}", path.file_name().unwrap_or_default().display());
        if let Some(result) = StoredResult::read(folder, &name)? {
            index.assignment = result.assignment;
            index.students.push(result.entry);
        }
    }
    for name in ["summary.csv", "class-summary.csv"] {
        let bytes = folder.read(name)?;
        let sheet = bytes.and_then(|bytes| Sheet::read(bytes, &["needs_look"]).ok());
        let Some(sheet) = sheet else { continue };
        for (entry, grade) in sheet.rows.iter().filter_map(|row| carried(&sheet, row)) {
            index.grades.insert(entry.stem.clone(), grade);
            index.students.push(entry);
        }
    }
    // A student's result comes before the student's row in a summary, and so wins.
    let entries = index.students.into_iter();
    index.students = entries
        .unique_by(|entry| entry.stem.clone())
        .filter(|entry| entry.stem.is_safe() && entry.work != Work::Absent)
        .collect();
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
        let grade = text.replace(',', ".").parse().ok();
        grade.filter(|grade| (0.0..=100.0).contains(grade))
    };
    let file = cell("feedback")?;
    let stem = file.strip_prefix(&format!("{FEEDBACK}/"))?;
    let stem = stem.strip_suffix(".txt")?;
    // A spreadsheet may have dropped the id's zeros, but not the zeros in the file's name.
    let id = filled("id")?;
    let lost_zeros = stem.trim_start_matches('0') == id;
    let mut student = Student::called(if lost_zeros { stem } else { &id });
    student.name = cell("name")?;
    let receipt = Receipt {
        file: filled("file"),
        other_files: list("other_files"),
        submitted: filled("submitted"),
        is_late: filled("late").is_some(),
        notes: [list("notes"), vec![CARRIED.into()]].concat(),
        needs_look: list("needs_look"),
        ..Receipt::default()
    };
    let work = Work::Carried(cell("automatic_grade").or(cell("grade")).and_then(number));
    let mut entry = Entry::new(student, work, receipt);
    entry.stem = Stem(stem.into());
    Some((entry, cell("grade").and_then(number)))
}
