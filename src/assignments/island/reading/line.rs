//! What each line of an output is.

use itertools::chain;

use super::number::Printed;
use crate::island::Cell;

#[derive(Debug, Clone, PartialEq)]
pub enum Line<'a> {
    Blank,
    /// A rule, or the numbers of the columns.
    Decoration,
    MapRow(&'a str),
    Numbers {
        values: Vec<Printed>,
        /// Nothing but spaces is between them.
        tidy: bool,
        /// Some have nothing at all between them.
        runs_together: bool,
    },
    Text(&'a str),
}

/// A heading that lacks its newline becomes a line of its own, and the numbers beside it are untidy.
pub fn classify(line: &str, cols: usize) -> Vec<Line<'_>> {
    let line = line.trim();
    if line.is_empty() {
        return vec![Line::Blank];
    }
    if is_decoration(line, cols) {
        return vec![Line::Decoration];
    }
    if is_map_row(line, cols) {
        return vec![Line::MapRow(line)];
    }

    let (mut values, mut rest) = (Vec::new(), line);
    let (mut before, mut after, mut runs_together) = (line, "", false);
    while let Some(character) = rest.chars().next() {
        if let Some((value, remainder)) = Printed::split_off(rest) {
            if values.is_empty() {
                before = line[..line.len() - rest.len()].trim();
            }
            values.push(value);
            runs_together |= remainder.starts_with(|c: char| c.is_ascii_digit());
            (rest, after) = (remainder, remainder.trim());
        } else {
            rest = &rest[character.len_utf8()..];
        }
    }
    let tidy = line
        .split_whitespace()
        .all(|word| Printed::split_off(word).is_some_and(|(_, rest)| rest.is_empty()));
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    if values.is_empty() || (values.len() < cols && (has_words(before) || has_words(after))) {
        return vec![Line::Text(line)];
    }
    // A row's label, such as "Row 3:", is no heading, and its number is not in the table.
    if values.len() == cols + 1 && values[0].decimals == 0 && values[1].decimals > 0 {
        values.remove(0);
        before = "";
    }
    let heading = |text| has_words(text).then_some(Line::Text(text));
    let numbers = Line::Numbers {
        values,
        tidy,
        runs_together,
    };
    chain!(heading(before), [numbers], heading(after)).collect()
}

pub fn reads_as_heading(line: &str, cols: usize) -> bool {
    classify(line, cols) == [Line::Text(line)]
}

fn is_decoration(line: &str, cols: usize) -> bool {
    let symbols = || {
        line.chars()
            .filter(|&character| character.is_alphanumeric() || character == '.')
    };
    let counts_from = |first: usize| {
        symbols().eq((first..first + cols)
            .flat_map(|col| col.to_string().into_bytes())
            .map(char::from))
    };
    symbols().next().is_none() || (!line.contains('.') && (counts_from(0) || counts_from(1)))
}

/// Only most of the letters must be those of cells, so that a miscopied row still counts as a row.
fn is_map_row(line: &str, cols: usize) -> bool {
    let is_cell = |letter: char| Cell::from_letter(letter.to_ascii_uppercase()).is_some();
    let letters = line.matches(is_cell).count();
    letters > cols / 2 && 3 * letters > 2 * line.matches(char::is_alphanumeric).count()
}
