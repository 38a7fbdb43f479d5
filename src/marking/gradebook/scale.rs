//! The maximum that a grade book states for a column, and how it writes numbers.

use super::BookError;
use super::sheet::{Row, Sheet};

/// Canvas's name for the row of maximums.
const POINTS_POSSIBLE: &str = "Points Possible";

pub struct Scale {
    /// Blackboard's, in the header, or Canvas's, in a row of its own.
    of_column: Option<f64>,
    /// Moodle states one in each row.
    maximum_column: Option<usize>,
    has_decimal_comma: bool,
}

impl Scale {
    /// `above_students` are the rows between the header and the first student.
    pub fn of(sheet: &Sheet, column: usize, above_students: &[Row]) -> Result<Self, BookError> {
        let headers = sheet.headers();
        let in_header = total_points(&headers[column]).map(|text| (&sheet.header, text));
        let in_row = sheet.rows.iter().find(|row| is_points_row(sheet, row));
        let stated = in_header.or(in_row.map(|row| (row, sheet.text(row, column))));
        let has_number = |row: &&Row| number(&sheet.text(row, column)).is_some();
        if let (None, Some(row)) = (&stated, above_students.iter().find(has_number)) {
            return Err(BookError::UnnamedRow(sheet.line_of(row)));
        }
        let maximum_column = headers
            .iter()
            .position(|header| header.eq_ignore_ascii_case("Maximum Grade"));

        let columns = [Some(column), maximum_column].into_iter().flatten();
        let mut numbers = columns
            .flat_map(|column| sheet.rows.iter().map(move |row| sheet.text(row, column)))
            .chain(stated.iter().map(|(_, text)| text.clone()));
        let has_decimal_comma = numbers.any(|text| number(&text).is_some_and(|(_, comma)| comma));
        Ok(Self {
            of_column: stated.map_or(Ok(None), |(row, text)| maximum(sheet, row, &text))?,
            maximum_column,
            has_decimal_comma,
        })
    }

    pub fn maximum(&self, sheet: &Sheet, row: &Row) -> Result<Option<f64>, BookError> {
        match (self.of_column, self.maximum_column) {
            (None, Some(column)) => {
                // Where a row's own is missing, that of the others stands in.
                let mut rows = [row].into_iter().chain(&sheet.rows);
                let row = rows
                    .find(|row| !sheet.text(row, column).is_empty())
                    .unwrap_or(row);
                maximum(sheet, row, &sheet.text(row, column))
            }
            (of_column, _) => Ok(of_column),
        }
    }

    pub fn written(&self, points: f64) -> String {
        let point = if self.has_decimal_comma { "," } else { "." };
        points.to_string().replace('.', point)
    }
}

pub fn is_points_row(sheet: &Sheet, row: &Row) -> bool {
    (0..row.len()).any(|column| {
        sheet
            .text(row, column)
            .eq_ignore_ascii_case(POINTS_POSSIBLE)
    })
}

/// Reads the maximum from `Island [Total Pts: 40 Score] |77`, or `[Total Pts: up to 40 Score]`.
fn total_points(header: &str) -> Option<String> {
    let header = header.to_lowercase();
    let (_, total) = header.rsplit_once("[total pts:")?;
    let total = total.split(']').next()?.trim();
    let mut words = total.split_whitespace();
    let number = words.find(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    Some(number.unwrap_or(total).into())
}

fn maximum(sheet: &Sheet, row: &Row, text: &str) -> Result<Option<f64>, BookError> {
    match number(text) {
        _ if text.is_empty() => Ok(None),
        Some((maximum, _)) if maximum > 0.0 => Ok(Some(maximum)),
        _ => Err(BookError::Maximum(sheet.line_of(row), text.into())),
    }
}

/// The value, and whether its decimal point is a comma. `None` for `1,000`, which could be either.
fn number(text: &str) -> Option<(f64, bool)> {
    if !text.bytes().all(|byte| b"0123456789.,eE+".contains(&byte)) {
        return None;
    }
    let last_mark = text.rfind(['.', ',']).unwrap_or(text.len());
    let (whole, fraction) = text.split_at(last_mark);
    let is_comma = fraction.starts_with(',');
    let thousands = if is_comma { '.' } else { ',' };
    if is_comma && fraction.len() == 4 && !whole.contains(thousands) {
        return None;
    }
    let plain = whole.replace(thousands, "") + &fraction.replace(',', ".");
    let value = plain.parse().ok().filter(|value: &f64| value.is_finite())?;
    Some((value, is_comma))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_unless_it_is_ambiguous() {
        assert_eq!(number("4.0E+01"), Some((40.0, false)));
        assert_eq!(number("12,50"), Some((12.5, true)));
        assert_eq!(number("1,000.00"), Some((1000.0, false)));
        assert_eq!(number("1.000,00"), Some((1000.0, true)));
        for text in ["1,000", "", "inf", "-5", "(read only)", "1.2.3"] {
            assert_eq!(number(text), None, "{text}");
        }
    }
}
