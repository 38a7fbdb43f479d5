//! A learning system's grade book: checked against the class before marking, and filled after it.

mod scale;
mod sheet;

use std::collections::{BTreeMap, HashMap, HashSet};

use self::scale::{Scale, is_points_row};
use self::sheet::{Row, Sheet};
use super::intake::{Submission, System};
use super::{SubmissionMark, points};

pub const MAX_BOOK_BYTES: u64 = 32 << 20;

/// The header of each system's column of ids.
const KEYS: [(System, &str); 3] = [
    (System::Blackboard, "Username"),
    (System::Canvas, "ID"),
    (System::Moodle, "Identifier"),
];

/// What the systems write in a cell that waits for its grade.
const NO_GRADE: [&str; 4] = ["", "-", "Needs Grading", "In Progress"];

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error("it is an Excel or OpenDocument workbook; save it as CSV, or download it as CSV")]
    Workbook,
    #[error("it is not text in UTF-8, UTF-16 or a Windows encoding; save it as CSV in UTF-8")]
    Encoding,
    #[error(
        "found no header row with a column Username (Blackboard), ID (Canvas) or Identifier \
         (Moodle's grading worksheet), and commas, semicolons or tabs between its cells"
    )]
    NoHeader,
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(usize),
    #[error("line {0} has more cells than the header; put quotes round a cell that holds a '{1}'")]
    LongRow(usize, char),
    #[error("the download is from {0}, but there is no column {1}")]
    OtherSystem(System, &'static str),
    #[error("{0}; give --column one of these headers, or its beginning: {1}")]
    Column(String, String),
    #[error("line {0} gives the column's maximum as \"{1}\"; write a plain number above 0")]
    Maximum(usize, String),
    #[error(
        "line {0} has a number in the column, but no id; if it is the maximum, write Points Possible in its first cell"
    )]
    UnnamedRow(usize),
    #[error("none of the students who handed in, such as \"{0}\", is in its column {1}")]
    NobodyMatches(String, String),
}

pub struct GradeBook(Sheet);

impl GradeBook {
    pub fn read(bytes: Vec<u8>) -> Result<Self, BookError> {
        let is_key = |header: &str| KEYS.iter().any(|(_, key)| header.eq_ignore_ascii_case(key));
        let sheet = Sheet::read(bytes, is_key)?;
        // Its cells have moved, so the grade would land in another column.
        let is_long =
            |row: &&Row| (sheet.header.len()..row.len()).any(|at| !sheet.text(row, at).is_empty());
        match sheet.rows.iter().find(is_long) {
            Some(row) => Err(BookError::LongRow(
                sheet.line_of(row),
                sheet.separator.into(),
            )),
            None => Ok(Self(sheet)),
        }
    }

    /// In lower case, from every column that may be the key.
    pub fn ids(&self) -> HashSet<String> {
        let columns = KEYS.iter().filter_map(|(_, key)| self.column_named(key));
        let ids = columns.flat_map(|key| self.students(key));
        ids.map(|(_, id)| id.to_lowercase()).collect()
    }

    /// Finds each student's cell. `out_of` is the scale where the book states none.
    pub fn plan(
        self,
        column: Option<&str>,
        class: &[Submission],
        out_of: Option<f64>,
    ) -> Result<Plan, BookError> {
        let column = self.grade_column(column)?;
        let (key, matches) = self.key_and_matches(class)?;
        let (sheet, students) = (&self.0, self.students(key));
        let first_student = students.first().map_or(0, |&(place, _)| place);
        let scale = Scale::of(sheet, column, &sheet.rows[..first_student])?;
        let (mut cells, mut absent) = (BTreeMap::new(), Vec::new());
        for (place, id) in students {
            let Some(student) = matches.get(&id) else {
                absent.push(id);
                continue;
            };
            let row = &sheet.rows[place];
            let maximum = scale.maximum(sheet, row)?;
            let cell = Cell {
                student: student.name.clone(),
                out_of: maximum.or(out_of).unwrap_or(100.0),
                has_maximum: maximum.is_some(),
                is_filled: !NO_GRADE.contains(&sheet.text(row, column).as_str()),
                is_late: self.is_late(row),
            };
            cells.insert(place, cell);
        }
        Ok(Plan {
            sheet: self.0,
            column,
            scale,
            cells,
            absent,
        })
    }

    fn column_named(&self, name: &str) -> Option<usize> {
        let headers = self.0.headers();
        headers
            .iter()
            .position(|header| header.eq_ignore_ascii_case(name))
    }

    /// Moodle's status reads `Submitted for grading - 2 hours late`.
    fn is_late(&self, row: &Row) -> bool {
        let status = self.column_named("Status").map(|at| self.0.text(row, at));
        status.is_some_and(|status| status.split_whitespace().any(|word| word == "late"))
    }

    fn grade_column(&self, wanted: Option<&str>) -> Result<usize, BookError> {
        let headers = self.0.headers();
        let refuse = |why: String| {
            let quoted: Vec<_> = headers
                .iter()
                .map(|header| format!("\"{header}\""))
                .collect();
            Err(BookError::Column(why, quoted.join(", ")))
        };
        let Some(wanted) = wanted.map(str::trim).filter(|wanted| !wanted.is_empty()) else {
            return refuse("no column was named".into());
        };
        let lower = wanted.to_lowercase();
        let tests: [&dyn Fn(&str) -> bool; 4] = [
            &|header| header == wanted,
            &|header| header.to_lowercase() == lower,
            &|header| header.starts_with(wanted),
            &|header| header.to_lowercase().starts_with(&lower),
        ];
        for fits in tests {
            let columns: Vec<_> = (0..headers.len())
                .filter(|&at| fits(&headers[at]))
                .collect();
            match columns[..] {
                [] => {}
                [column]
                    if KEYS
                        .iter()
                        .any(|(_, key)| headers[column].eq_ignore_ascii_case(key)) =>
                {
                    return refuse(format!("\"{}\" holds the students' ids", headers[column]));
                }
                [column] => return Ok(column),
                _ => return refuse(format!("{} columns match \"{wanted}\"", columns.len())),
            }
        }
        refuse(format!("no column matches \"{wanted}\""))
    }

    /// The place of each student's row, and the id in it.
    fn students(&self, key: usize) -> Vec<(usize, String)> {
        let (sheet, header) = (&self.0, self.0.text(&self.0.header, key));
        let student = |(place, row)| {
            let text = sheet.text(row, key);
            let id = match text.split_once(char::is_whitespace) {
                Some((word, id)) if word.eq_ignore_ascii_case("Participant") => id.trim(),
                _ => &text,
            };
            (!id.is_empty() && id != header && !is_points_row(sheet, row))
                .then(|| (place, id.into()))
        };
        sheet.rows.iter().enumerate().filter_map(student).collect()
    }

    /// A download's own key, or for a plain class whichever matches most. Numbers from one system
    /// could match those of another by chance.
    fn key_and_matches<'a>(
        &self,
        class: &'a [Submission],
    ) -> Result<(usize, Matches<'a>), BookError> {
        let system = class.iter().find_map(|submission| submission.system);
        let mut keys = Vec::new();
        for (owner, name) in KEYS {
            match self.column_named(name) {
                None if system == Some(owner) => return Err(BookError::OtherSystem(owner, name)),
                Some(key) if system.is_none_or(|system| system == owner) => keys.push(key),
                _ => {}
            }
        }
        let with_matches = |key| (key, matches(&self.students(key), class));
        let best = keys
            .into_iter()
            .map(with_matches)
            .max_by_key(|(_, matches)| matches.len());
        match best.ok_or(BookError::NoHeader)? {
            (key, matches) if matches.is_empty() => Err(BookError::NobodyMatches(
                class
                    .first()
                    .map(|first| first.id.clone())
                    .unwrap_or_default(),
                self.0.text(&self.0.header, key),
            )),
            best => Ok(best),
        }
    }
}

/// The submission for each id in the book that has one.
type Matches<'a> = HashMap<String, &'a Submission>;

/// Ids match as they are written, or else as a spreadsheet may have changed them. Either way, only
/// if just one student on each side has that id.
fn matches<'a>(students: &[(usize, String)], class: &'a [Submission]) -> Matches<'a> {
    let forms: [fn(&str) -> String; 2] = [str::to_owned, |id| {
        let id = id.trim_matches(['=', '"', '\'']).trim_start_matches('0');
        id.strip_suffix(".0").unwrap_or(id).to_lowercase()
    }];
    let (mut matches, mut matched) = (Matches::new(), HashSet::new());
    for form in forms {
        let mut sides = HashMap::<_, (HashSet<_>, Vec<_>)>::new();
        for (_, id) in students.iter().filter(|(_, id)| !matches.contains_key(id)) {
            sides.entry(form(id)).or_default().0.insert(id);
        }
        for submission in class.iter().filter(|one| !matched.contains(&one.name)) {
            sides
                .entry(form(&submission.id))
                .or_default()
                .1
                .push(submission);
        }
        for (ids, submissions) in sides.into_values() {
            if let ([id], [submission]) = (&Vec::from_iter(ids)[..], &submissions[..]) {
                matches.insert(id.to_string(), *submission);
                matched.insert(&submission.name);
            }
        }
    }
    matches
}

/// Where one student's grade goes.
pub struct Cell {
    /// The submission's name.
    pub student: String,
    pub out_of: f64,
    /// The book itself states `out_of`.
    pub has_maximum: bool,
    /// It already holds a grade, or other text.
    pub is_filled: bool,
    pub is_late: bool,
}

pub struct Plan {
    sheet: Sheet,
    column: usize,
    scale: Scale,
    /// The key is the place of the row.
    cells: BTreeMap<usize, Cell>,
    /// The ids of those in the book who handed in nothing.
    pub absent: Vec<String>,
}

impl Plan {
    pub fn header(&self) -> String {
        self.sheet.text(&self.sheet.header, self.column)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.values()
    }

    /// The book, and how many grades went into it. A student whose program was not marked keeps the cell as it was.
    pub fn filled(&self, class: &[SubmissionMark]) -> (Vec<u8>, usize) {
        let by_name: HashMap<_, _> = class.iter().map(|mark| (&mark.name, mark)).collect();
        let numbers = self.cells.iter().filter_map(|(&row, cell)| {
            let grade = by_name.get(&cell.student)?.grade_for_record()?;
            Some((
                &self.sheet.rows[row],
                self.scale.written(points(grade, cell.out_of)),
            ))
        });
        let count = numbers.clone().count();
        (self.sheet.with_cells(self.column, numbers), count)
    }
}
