//! Which column the user means, and which columns must never be filled.

use itertools::Itertools;

use super::{BookError, GradeBook, KEYS};

/// The headers of a student's name, in lower case.
const NAMES: [&str; 5] = ["full name", "student", "name", "last name", "first name"];
/// Moodle and Canvas have these beside the grades.
const DETAILS: [&str; 6] = [
    "status",
    "group",
    "section",
    "email address",
    "grade can be changed",
    "last modified",
];

impl GradeBook {
    /// The one column that has `wanted` as its header, or else as its first words. `flag` named the column.
    pub(super) fn find_column(&self, wanted: &str, flag: &'static str) -> Result<usize, BookError> {
        let (wanted, lower) = (wanted.trim(), wanted.trim().to_lowercase());
        if wanted.is_empty() {
            return Err(self.wrong_column("no column was named".into(), flag));
        }
        let tests: [&dyn Fn(&String) -> bool; 4] = [
            &|header| header == wanted,
            &|header| header.to_lowercase() == lower,
            &|header| begins_with_words(header, wanted),
            &|header| begins_with_words(&header.to_lowercase(), &lower),
        ];
        let mut columns = tests
            .iter()
            .map(|fits| self.headers.iter().positions(fits).collect_vec());
        let cause = match columns.find(|columns| !columns.is_empty()).as_deref() {
            Some(&[column]) => match self.holds(column) {
                Some(what) => format!("\"{}\" holds {what}", self.headers[column]),
                None => return Ok(column),
            },
            Some(several) => format!("{} columns match \"{wanted}\"", several.len()),
            None => format!("no column matches \"{wanted}\""),
        };
        Err(self.wrong_column(cause, flag))
    }

    pub(super) fn wrong_column(&self, cause: String, flag: &'static str) -> BookError {
        let quoted = |header| format!("\"{header}\"");
        let headers = self.headers.iter().map(quoted).join(", ");
        BookError::Column {
            cause,
            flag,
            headers,
        }
    }

    /// What a column holds, if the column must not be overwritten.
    fn holds(&self, column: usize) -> Option<&'static str> {
        let header = self.headers[column].to_lowercase();
        let is_key = KEYS.iter().any(|(_, key)| header.eq_ignore_ascii_case(key));
        match header.as_str() {
            _ if is_key || self.id_column == Some(column) => Some("the students' ids"),
            _ if header.ends_with(" id") || header == "id number" => Some("the students' ids"),
            "maximum grade" => Some("the maximum"),
            name if NAMES.contains(&name) => Some("the students' names"),
            detail if DETAILS.contains(&detail.split(" (").next()?) => {
                Some("student details, not grades")
            }
            _ => None,
        }
    }

    /// A column of names has words in every row, and the rows differ.
    fn holds_names(&self, column: usize) -> bool {
        let rows = self.sheet.rows.iter();
        let mut cells = rows.map(|row| self.sheet.text(row, column));
        let is_name =
            |cell: String| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric);
        cells.clone().all(is_name) && !cells.all_equal()
    }

    /// In any language, Canvas and Blackboard put the name before the id, and Moodle puts the name after.
    pub(super) fn name_columns(&self, key: usize) -> Vec<usize> {
        let is_name = |header: &String| NAMES.contains(&header.to_lowercase().as_str());
        let known = self.headers.iter().positions(is_name).collect_vec();
        match key {
            _ if !known.is_empty() => known,
            0 if self.id_column.is_some() && self.holds_names(1) => vec![1],
            0..=2 => (0..key).collect(),
            _ => Vec::new(),
        }
    }
}

/// `Lab 1` begins `Lab 1 (77)` and `Lab 1: Islands`, but neither `Lab 10` nor `Lab 1.5`.
fn begins_with_words(header: &str, words: &str) -> bool {
    let Some(mut rest) = header.strip_prefix(words).map(str::chars) else {
        return false;
    };
    let last = words.chars().last().unwrap_or(' ');
    let next = rest.next().unwrap_or(' ');
    let is_in_word = last.is_alphanumeric() && next.is_alphanumeric();
    let is_in_number =
        last.is_numeric() && ".,-_/".contains(next) && rest.next().is_some_and(char::is_numeric);
    !is_in_word && !is_in_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beginning_ends_at_a_words_end() {
        for header in ["Lab 1 (7)", "Lab 1(7)", "Lab 1: Islands", "Lab 1. Islands"] {
            assert!(begins_with_words(header, "Lab 1"), "{header}");
        }
        for header in ["Lab 10", "Lab 1b", "Lab 1.5", "Lab 1-2", "Lab 01"] {
            assert!(!begins_with_words(header, "Lab 1"), "{header}");
        }
    }
}
