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

/// What was found, and the advice on it.
type Fault = (String, &'static str);

/// Each cell or fault, with its column.
pub fn cells(line: &str, lenient: bool) -> impl Iterator<Item = (usize, Result<Cell, Fault>)> {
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
                return Some((column, Ok(cell)));
            }
            let is_last = offset + character.len_utf8() == line.len();
            let allowed = if lenient {
                is_separator(character)
            } else {
                character == ' ' && !wants_cell && !is_last
            };
            (!allowed).then(|| (column, Err(fault(character, wants_cell, is_last))))
        })
}

fn fault(character: char, wants_cell: bool, is_last: bool) -> Fault {
    let mut finding = format!("found {}", describe_char(character));
    let advice = match (either_case(character), is_separator(character)) {
        (Some(_), _) if wants_cell => "cells are L, B, W, D or V (--lenient accepts lower case)",
        (Some(_), _) => "put one space between cells (--lenient accepts none)",
        (None, true) if is_last => {
            finding += " at the end of the row";
            "delete it (--lenient ignores it)"
        }
        (None, true) => "put one space between cells and nothing else (--lenient ignores it)",
        (None, false) if matches!(character, '\0' | char::REPLACEMENT_CHARACTER) => {
            "save the map as plain text in UTF-8"
        }
        (None, false) => "cells are L, B, W, D or V",
    };
    (finding, advice)
}
