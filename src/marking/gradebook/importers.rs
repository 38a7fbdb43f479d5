//! Which learning system a book came from, and the columns that the system's importer needs.

use itertools::{Itertools, chain};

use super::{GradeBook, Plan, StudentRow};
use crate::marking::intake::System;

/// Canvas ends an assignment's header with its number, as in `Island (7)`.
fn is_canvas_assignment(header: &str) -> bool {
    let number = header
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    number.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}

/// Blackboard ends an assignment's header with its number, as in `Island |77`.
fn is_blackboard_assignment(header: &str) -> bool {
    let number = header.rsplit_once('|');
    number.is_some_and(|(_, number)| number.trim().parse::<u64>().is_ok())
}

impl GradeBook {
    /// `None` for a book of staff's own. `download` is the system that the submissions came from.
    pub(super) fn system(
        &self,
        [key, column]: [usize; 2],
        students: &[StudentRow],
        download: Option<System>,
    ) -> Option<System> {
        let (sheet, header) = (&self.sheet, &self.headers[column]);
        let has_word_before_id = |own: &StudentRow| sheet.text(own.row, key) != own.id;
        let is_canvas = self.points_row().is_some()
            || (is_canvas_assignment(header)
                && (download == Some(System::Canvas) || sheet.column("Student") == Some(0)));
        match download {
            Some(_) if self.id_column.is_none() => download,
            Some(System::Moodle) if students.iter().any(has_word_before_id) => download,
            _ if sheet.column("Identifier") == Some(key) => Some(System::Moodle),
            _ if is_blackboard_assignment(header) => Some(System::Blackboard),
            _ => is_canvas.then_some(System::Canvas),
        }
    }
}

impl Plan {
    /// The columns that identify a student, those that the importer needs, and those that we fill.
    pub(super) fn uploaded_columns(&self, system: System) -> Vec<usize> {
        let (sheet, headers) = (&self.book.sheet, &self.book.headers);
        let needed = match system {
            System::Canvas => {
                let maximums = self.book.points_row();
                let has_maximum = |at| maximums.is_some_and(|row| !sheet.text(row, at).is_empty());
                let is_grades = |&at: &usize| has_maximum(at) || is_canvas_assignment(&headers[at]);
                let first_grades = (self.key + 1..self.column).find(is_grades);
                let after_section = sheet.column("Section").map(|at| at + 1);
                (0..after_section.or(first_grades).unwrap_or(self.column)).collect()
            }
            System::Moodle => match sheet.column("Last modified (grade)") {
                Some(column) => vec![column],
                // In other languages too, the header has brackets.
                None => (headers.iter().positions(|own| own.contains(['(', '（']))).collect_vec(),
            },
            System::Blackboard => {
                // A comment's format stands straight after the comment.
                let may_be_format =
                    |&at: &usize| at < headers.len() && !is_blackboard_assignment(&headers[at]);
                let format = self.comment_column.map(|at| at + 1).filter(may_be_format);
                chain(sheet.column("Student ID"), format).collect()
            }
        };
        let filled = chain([self.column], self.comment_column);
        let columns = chain!([self.key], self.book.name_columns(self.key), needed, filled);
        columns.sorted().dedup().collect()
    }
}
