//! The cells of one line.

use crate::island::Cell;
use crate::text::describe_char;

/// What `--lenient` allows between cells. A spreadsheet may put quotes round them.
pub fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | '\u{A0}' | '\u{202F}' | '\u{2007}' | ',' | ';' | '"'
    )
}

pub fn either_case(character: char) -> Option<Cell> {
    Cell::from_letter(character.to_ascii_uppercase())
}

/// Each cell with its column, or the column of a fault and its cause.
pub fn cells(
    line: &str,
    lenient: bool,
) -> impl Iterator<Item = Result<(usize, Cell), (usize, String)>> {
    line.char_indices()
        .zip(1..)
        .filter_map(move |((offset, character), column): (_, usize)| {
            let wants_cell = column % 2 == 1;
            let cell = if lenient {
                either_case(character)
            } else {
                Cell::from_letter(character).filter(|_| wants_cell)
            };
            if let Some(cell) = cell {
                return Some(Ok((column, cell)));
            }
            let is_last = offset + character.len_utf8() == line.len();
            let allowed = if lenient {
                is_separator(character)
            } else {
                character == ' ' && !wants_cell && !is_last
            };
            (!allowed).then(|| Err((column, fault(character, wants_cell, is_last))))
        })
}

fn fault(character: char, wants_cell: bool, is_last: bool) -> String {
    const LETTERS: &str = "cells are L, B, W, D or V";
    let found = describe_char(character);
    match (either_case(character), is_separator(character)) {
        (Some(_), _) if wants_cell => {
            format!("found {found}; {LETTERS} (--lenient accepts lower case)")
        }
        (Some(_), _) => {
            format!("found {found}; put one space between cells (--lenient accepts none)")
        }
        (None, true) if is_last => {
            format!("found {found} at the end of the row; delete it (--lenient ignores it)")
        }
        (None, true) => format!(
            "found {found}; put one space between cells and nothing else (--lenient ignores it)"
        ),
        (None, false) if matches!(character, '\0' | char::REPLACEMENT_CHARACTER) => {
            format!("found {found}; save the map as plain text in UTF-8")
        }
        (None, false) => format!("found {found}; {LETTERS}"),
    }
}
