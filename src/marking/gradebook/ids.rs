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

/// For each id in the book that has one, the index of its student. `class` has each index with its id.
///
/// Ids match as they are written, or else loosely. Either way, only if just one student on each side has that id.
pub fn matches<'a>(book: &[&'a str], class: &[(usize, &str)]) -> HashMap<&'a str, usize> {
    let mut matches = HashMap::new();
    let mut class = class.to_vec();
    for form in [str::to_owned, loosely] {
        let unmatched = book
            .iter()
            .copied()
            .filter(|id| !matches.contains_key(id))
            .unique();
        let rows = unmatched.into_group_map_by(|id| form(id));
        let students = class.iter().map(|(_, id)| form(id)).counts();
        class.retain(
            |&(index, id)| match rows.get(&form(id)).map(Vec::as_slice) {
                Some(&[in_book]) if students[&form(id)] == 1 => {
                    matches.insert(in_book, index);
                    false
                }
                _ => true,
            },
        );
    }
    matches
}
