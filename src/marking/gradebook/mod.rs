//! A learning system's grade book: checked against the class before marking, and filled afterwards.

mod columns;
mod comment;
mod filling;
pub mod ids;
mod importers;
mod moodle;
mod plan;
mod scale;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use itertools::Itertools;

pub use self::filling::{History, Release, Upload};
pub use self::plan::{Keyed, Place, Plan};
use super::intake::{Roster, System};
use crate::text::sheet::{Row, Sheet, SheetError};

pub const MAX_BOOK_BYTES: u64 = 32 << 20;

/// The header of each system's column of ids.
const KEYS: [(System, &str); 3] = [
    (System::Blackboard, "Username"),
    (System::Canvas, "ID"),
    (System::Moodle, "Identifier"),
];
/// Canvas's name for the row of maximums.
const POINTS_POSSIBLE: &str = "Points Possible";
const FLAGS_FOR_OTHER_BOOKS: &str = "for a book in another language or layout, name its column of ids with \
    --id-column, and its maximum with --out-of";

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("{0}; {FLAGS_FOR_OTHER_BOOKS}")]
    NoHeader(SheetError),
    #[error("the download is from {0}, but there is no column {1}; {FLAGS_FOR_OTHER_BOOKS}")]
    OtherSystem(System, &'static str),
    #[error("{cause}; give {flag} one of these headers, or its first words: {headers}")]
    Column {
        cause: String,
        flag: &'static str,
        headers: String,
    },
    #[error(
        "\"{0}\" holds complete and incomplete, and takes no partial grade; set the assignment to show \
         points, and download the book again"
    )]
    PassOrFail(String),
    #[error(
        "the worksheet is for a scale of named grades; set the assignment to points, and download it again"
    )]
    NamedScale,
    #[error("line {0} gives the column's maximum as \"{1}\"; write a plain number above 0")]
    Maximum(usize, String),
    #[error(
        "line {0} gives the column's maximum as \"{1}\", which may have decimals or thousands; say which \
         with --out-of"
    )]
    DoubtfulMaximum(usize, String),
    #[error("found no maximum for the column \"{0}\"; give it with --out-of")]
    NoMaximum(String),
    #[error(
        "the column \"{0}\" has {1} in every row, and looks like the maximum; give that with --out-of"
    )]
    OtherMaximum(String, String),
    #[error(
        "line {0} has a number in the column, but no id; if it is the maximum, give it with --out-of, or \
         write Points Possible in its first cell"
    )]
    UnnamedRow(usize),
    #[error(
        "none of the students who handed in, such as \"{0}\", is in its column {1}; \
         a file or folder that you named yourself must be named by an id that the book has"
    )]
    NobodyMatches(String, String),
    #[error(
        "the download is anonymous, and Canvas takes no grades from a file until they are posted; mark \
         without --gradebook"
    )]
    Anonymous,
}

pub struct GradeBook {
    sheet: Sheet,
    headers: Vec<String>,
    /// The column of ids, if the user named that column.
    id_column: Option<usize>,
}

/// A row of the book that is a student's.
struct StudentRow<'a> {
    /// The row's place among all the rows.
    index: usize,
    row: &'a Row,
    id: String,
}

impl GradeBook {
    pub fn read(bytes: Vec<u8>, id_column: Option<&str>) -> Result<Self, BookError> {
        let keys = id_column.map_or(KEYS.map(|(_, key)| key).into(), |key| vec![key.trim()]);
        let sheet = Sheet::read(bytes, &keys).map_err(|error| match error {
            SheetError::NoHeader(_) if id_column.is_none() => BookError::NoHeader(error),
            _ => error.into(),
        })?;
        for row in &sheet.rows {
            sheet.ensure_fits(row)?;
        }
        Ok(Self {
            headers: sheet.headers(),
            id_column: id_column.and_then(|key| sheet.column(key.trim())),
            sheet,
        })
    }

    /// The roster has everyone in any column that may hold the ids.
    pub fn roster(&self) -> Roster {
        let mut roster = Roster::default();
        for key in self.keys(None) {
            let names = self.name_columns(key);
            for student in self.students(key, None) {
                roster.add(&student.id, &self.joined(student.row, &names));
            }
        }
        roster
    }

    /// Every id, as the book spells it.
    pub fn ids(&self) -> HashSet<String> {
        let keys = self.keys(None).into_iter();
        let students = keys.flat_map(|key| self.students(key, None));
        students.map(|student| student.id).collect()
    }

    /// The columns that may hold the ids of a download from `system`, or of a plain class.
    fn keys(&self, system: Option<System>) -> Vec<usize> {
        let own = KEYS
            .iter()
            .filter(|&&(owner, _)| system.is_none_or(|system| system == owner));
        match self.id_column {
            Some(column) => vec![column],
            None => own.filter_map(|(_, key)| self.sheet.column(key)).collect(),
        }
    }

    fn students(&self, key: usize, system: Option<System>) -> Vec<StudentRow<'_>> {
        let student = |(index, row)| {
            let text = self.sheet.text(row, key);
            let is_student =
                !text.is_empty() && text != self.headers[key] && !self.is_points_row(row);
            is_student.then(|| StudentRow {
                index,
                row,
                id: ids::in_cell(&text, system).into(),
            })
        };
        let rows = self.sheet.rows.iter().enumerate();
        rows.filter_map(student).collect()
    }

    fn is_points_row(&self, row: &Row) -> bool {
        let mut texts = self.sheet.texts(row);
        texts.any(|text| text.eq_ignore_ascii_case(POINTS_POSSIBLE))
    }

    fn points_row(&self) -> Option<&Row> {
        self.sheet.rows.iter().find(|row| self.is_points_row(row))
    }

    /// The text is empty if the book has no such column.
    fn cell(&self, row: &Row, header: &str) -> String {
        let mut headers = self.headers.iter();
        let column = headers.position(|own| own.eq_ignore_ascii_case(header));
        column.map_or_else(String::new, |column| self.sheet.text(row, column))
    }

    fn joined(&self, row: &Row, columns: &[usize]) -> String {
        let cells = columns.iter().map(|&column| self.sheet.text(row, column));
        cells.filter(|cell| !cell.is_empty()).join(", ")
    }
}
