//! Where each student's grade goes.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::moodle::Worksheet;
use super::scale::Scale;
use super::{BookError, GradeBook, KEYS, StudentRow, ids};
use crate::marking::intake::{Stem, Student, System};

const EXCUSED: [&str; 3] = ["ex", "excused", "exempt"];
const PASS_OR_FAIL: [&str; 2] = ["complete", "incomplete"];

/// A student of the class, with the student's key.
pub type Keyed<'a> = (&'a Stem, &'a Student);

/// One student's row.
#[derive(Clone)]
pub struct Place {
    pub(super) row: usize,
    /// The id is spelt as in the book.
    pub id: String,
    pub name: String,
    /// The Moodle group that the student handed in with.
    pub group: Option<String>,
    /// The student whose grade goes here.
    pub student: Option<Stem>,
    pub out_of: f64,
    /// The book itself states `out_of`.
    pub has_maximum: bool,
    /// An excused student's cell is left as it is.
    pub is_excused: bool,
    pub is_late: bool,
    /// Why a person should look at this student.
    pub needs_look: Vec<String>,
}

pub struct Plan {
    pub(super) book: GradeBook,
    /// The column of ids.
    pub(super) key: usize,
    pub(super) column: usize,
    pub(super) comment_column: Option<usize>,
    /// The system that the book came from.
    pub(super) system: Option<System>,
    pub(super) scale: Scale,
    /// The book is a Moodle worksheet in a language whose words for drafts and lateness we do not know.
    pub has_unread_states: bool,
    /// The places are in the order of the rows.
    pub places: Vec<Place>,
    /// Why a student was not given the row that has the student's id.
    pub doubts: HashMap<Stem, String>,
}

impl GradeBook {
    /// Finds each student's cell. `out_of` is the scale where the book states no scale.
    pub fn plan(
        self,
        column: &str,
        class: &[Keyed],
        out_of: Option<f64>,
    ) -> Result<Plan, BookError> {
        let system = class.iter().find_map(|(_, student)| student.system);
        let (key, matches) = self.key_and_matches(class, system)?;
        let column = self.find_column(column, "--column")?;
        let students = self.students(key, system);
        let cell = |student: &StudentRow| self.sheet.text(student.row, column).to_lowercase();
        let is_pass_or_fail = |student| PASS_OR_FAIL.contains(&cell(student).as_str());
        if students.iter().any(is_pass_or_fail) {
            return Err(BookError::PassOrFail(self.headers[column].clone()));
        }
        let has_named_scale = |student: &StudentRow| !self.cell(student.row, "Scale").is_empty();
        if system == Some(System::Moodle) && students.iter().any(has_named_scale) {
            return Err(BookError::NamedScale);
        }
        let books_system = self.system([key, column], &students, system);
        let mut scale = Scale::of(&self, column, &students, system, out_of)?;
        if books_system == Some(System::Moodle) {
            scale.note_rounding(&self, column);
        }
        let worksheet = (system == Some(System::Moodle)).then(|| Worksheet::new(&self, key));
        let absent = students.iter().filter(|own| !matches.contains_key(&own.id));
        let absent: HashSet<_> = absent.map(|student| student.index).collect();

        let names = self.name_columns(key);
        if names.contains(&column) {
            let cause = format!("\"{}\" holds the students' names", self.headers[column]);
            return Err(self.wrong_column(cause, "--column"));
        }
        let (mut places, mut doubts) = (Vec::new(), HashMap::new());
        for own in &students {
            let name = self.joined(own.row, &names);
            let (mut found, mut needs_look) = (matches.get(&own.id), self.moodle_warnings(own));
            if let Some((&(stem, student), worksheet)) = found.zip(worksheet.as_ref())
                && student.system.is_some()
            {
                let mut members = worksheet.possible_members(student);
                if let Some(doubt) = worksheet.doubt(student, own) {
                    doubts.insert(stem.clone(), doubt);
                    found = None;
                } else if members.any(|row| absent.contains(&row)) {
                    let cause = "other rows have this name too; if it is a group's, rename the column of \
                        groups to Group";
                    needs_look.push(cause.into());
                } else if worksheet.has_other_name(student, own, &name) {
                    needs_look.push(format!("the row with this id has another name: {name}"));
                }
            }
            let (maximum, status) = (scale.maximum(own), self.cell(own.row, "Status"));
            places.push(Place {
                row: own.index,
                id: own.id.clone(),
                name,
                group: found
                    .and_then(|(_, student)| worksheet.as_ref()?.group_in_name(student, own)),
                student: found.map(|&(stem, _)| stem.clone()),
                out_of: maximum.or(out_of).unwrap_or(100.0),
                has_maximum: maximum.is_some(),
                is_excused: EXCUSED.contains(&cell(own).as_str()),
                // Moodle's status reads `Submitted for grading - 2 hours late`.
                is_late: status.split_whitespace().contains("late"),
                needs_look: found.map(|_| needs_look).unwrap_or_default(),
            });
        }
        let has_unread_states = worksheet.as_ref().is_some_and(Worksheet::is_translated);
        Ok(Plan {
            book: self,
            comment_column: None,
            key,
            system: books_system,
            has_unread_states,
            column,
            scale,
            places,
            doubts,
        })
    }

    /// What Moodle says of a row that a person should know before the upload.
    fn moodle_warnings(&self, student: &StudentRow) -> Vec<String> {
        let cell = |header| self.cell(student.row, header).to_lowercase();
        let is_draft = cell("Status").starts_with("draft");
        let is_locked = cell("Grade can be changed") == "no";
        let draft = is_draft.then_some("it is a draft, which the student never submitted");
        let locked =
            is_locked.then_some("this grade cannot be changed, so Moodle will skip the row");
        draft.into_iter().chain(locked).map(String::from).collect()
    }

    /// Chooses the column of ids: the download's own, or for a plain class the column that matches most.
    /// Numbers from one system could match the numbers of another by chance.
    fn key_and_matches<'a>(
        &self,
        class: &[Keyed<'a>],
        system: Option<System>,
    ) -> Result<(usize, HashMap<String, Keyed<'a>>), BookError> {
        let own = class
            .iter()
            .filter(|(_, student)| student.system.is_none() || student.system == system)
            .map(|&keyed| (keyed, keyed.1.id.as_str()));
        let with_matches = |key| {
            let ids = self.students(key, system).into_iter().map(|row| row.id);
            (key, ids::matches(&ids.collect_vec(), own.clone().collect()))
        };
        let candidates = self.keys(system).into_iter().map(with_matches);
        let Some((key, matches)) = candidates.max_by_key(|(_, matches)| matches.len()) else {
            let own = KEYS.into_iter().find(|&(owner, _)| Some(owner) == system);
            let (owner, key) = own.unwrap_or(KEYS[0]);
            return Err(BookError::OtherSystem(owner, key));
        };
        // An anonymous id may be all digits by chance, and is still no student's own.
        let is_anonymous = system == Some(System::Canvas)
            && class.iter().all(|(_, student)| student.name == student.id);
        match class.first() {
            _ if is_anonymous && !matches.keys().any(|id| id.contains(char::is_alphabetic)) => {
                Err(BookError::Anonymous)
            }
            Some((_, first)) if matches.is_empty() => Err(BookError::NobodyMatches(
                first.id.clone(),
                self.headers[key].clone(),
            )),
            _ => Ok((key, matches)),
        }
    }
}

impl Plan {
    pub fn header(&self) -> &str {
        &self.book.headers[self.column]
    }

    pub fn set_comment_column(&mut self, wanted: &str) -> Result<(), BookError> {
        const FLAG: &str = "--feedback-column";
        let column = self.book.find_column(wanted, FLAG)?;
        if column == self.column {
            let cause = format!("\"{}\" gets the grades", self.header());
            return Err(self.book.wrong_column(cause, FLAG));
        }
        self.comment_column = Some(column);
        Ok(())
    }
}
