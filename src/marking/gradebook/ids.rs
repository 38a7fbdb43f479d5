//! When an id in a table is that of a student.

use std::collections::HashMap;

use itertools::Itertools;

use crate::marking::intake::System;

/// Moodle puts a word before each id, as in `Participant 7` or `Teilnehmer/in7`.
pub fn in_cell(text: &str, system: Option<System>) -> &str {
    let number = text.trim_matches(|c: char| !c.is_ascii_digit());
    let is_moodles =
        system == Some(System::Moodle) || text.to_lowercase().starts_with("participant");
    if is_moodles && !number.is_empty() {
        number
    } else {
        text
    }
}

/// An id without what a spreadsheet may have changed, or Brightspace may have added.
pub fn loosely(id: &str) -> String {
    let id = id
        .trim_matches(['=', '"', '\'', '#'])
        .trim_start_matches('0');
    id.strip_suffix(".0").unwrap_or(id).to_lowercase()
}

/// Gives the student for each id in the book that has a student. `class` has each student with an id.
///
/// Ids match as they are written, or else loosely. In both cases, the id must be unique on each side.
pub fn matches<T: Copy>(book: &[String], mut class: Vec<(T, &str)>) -> HashMap<String, T> {
    let mut matches = HashMap::new();
    for form in [str::to_owned, loosely] {
        let unmatched = book.iter().filter(|id| !matches.contains_key(*id));
        let rows = unmatched.unique().into_group_map_by(|id| form(id));
        let students = class.iter().map(|(_, id)| form(id)).counts();
        class.retain(|&(student, id)| {
            let row = rows.get(&form(id)).filter(|rows| rows.len() == 1);
            let row = row.filter(|_| students[&form(id)] == 1);
            matches.extend(row.map(|rows| (rows[0].clone(), student)));
            row.is_none()
        });
    }
    matches
}
