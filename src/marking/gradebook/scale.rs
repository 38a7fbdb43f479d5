//! The maximum that a grade book states for a column, and how the book writes numbers.

use std::collections::HashMap;

use itertools::Itertools;

use super::{BookError, GradeBook, StudentRow};
use crate::marking::intake::System;
use crate::text::sheet::Row;

pub struct Scale {
    /// The column's maximum. For Moodle, the first row's maximum serves for rows that have no maximum.
    of_column: Option<f64>,
    /// Moodle states a maximum in each row. The key is the row's index.
    of_row: HashMap<usize, f64>,
    decimal_mark: char,
    /// The decimals that the system rounds a grade to in its export.
    decimals: usize,
}

impl Scale {
    /// `out_of` is the maximum that the user gave, which settles a doubt.
    pub(super) fn of(
        book: &GradeBook,
        column: usize,
        students: &[StudentRow],
        system: Option<System>,
        out_of: Option<f64>,
    ) -> Result<Self, BookError> {
        let (sheet, header) = (&book.sheet, &book.headers[column]);
        let maximum_column = sheet.column("Maximum grade");
        let mut marks = decimal_marks(book, [column].into_iter().chain(maximum_column));
        if marks.is_empty() {
            marks = decimal_marks(book, 0..book.headers.len());
        }
        let commonest = marks
            .iter()
            .max_by_key(|&(&mark, &count)| (count, mark == ','))
            .map(|(&mark, _)| mark);
        let mark = commonest.filter(|_| marks.len() == 1);
        let mut scale = Self {
            of_column: None,
            of_row: HashMap::new(),
            decimal_mark: commonest.unwrap_or('.'),
            decimals: 2,
        };
        let maximum = |row: &Row, text: String| match readings(&text)[..] {
            _ if text.is_empty() => Ok(None),
            [(value, _)] if value > 0.0 => Ok(Some(value)),
            [(small, small_mark), (large, _)] => match mark {
                _ if out_of == Some(small) || out_of == Some(large) => Ok(out_of),
                Some(_) if mark == small_mark => Ok(Some(small)),
                Some(_) => Ok(Some(large)),
                None => Err(BookError::DoubtfulMaximum(sheet.line_of(row), text)),
            },
            _ => Err(BookError::Maximum(sheet.line_of(row), text)),
        };

        let in_header = total_points(header).map(|text| (&sheet.header, text));
        let in_row = book.points_row().map(|row| (row, sheet.text(row, column)));
        if let Some((row, text)) = in_header.or(in_row) {
            scale.of_column = maximum(row, text)?;
        } else {
            let above_students = &sheet.rows[..students.first().map_or(0, |first| first.index)];
            let is_unnamed = |row: &&Row| {
                let text = sheet.text(row, column);
                !readings(&text).is_empty() && !out_of.is_some_and(|out_of| can_mean(&text, out_of))
            };
            if let Some(row) = above_students.iter().find(is_unnamed) {
                return Err(BookError::UnnamedRow(sheet.line_of(row)));
            }
        }
        if let (None, Some(column)) = (scale.of_column, maximum_column) {
            for student in students {
                let own = maximum(student.row, sheet.text(student.row, column))?;
                scale.of_row.extend(own.map(|own| (student.index, own)));
                scale.of_column = scale.of_column.or(own);
            }
        }
        if scale.of_column.is_none() {
            ensure_no_unread_maximum(book, column, students, system, out_of)?;
        }
        Ok(scale)
    }

    pub(super) fn maximum(&self, student: &StudentRow) -> Option<f64> {
        self.of_row.get(&student.index).copied().or(self.of_column)
    }

    /// Moodle exports each grade, and the maximum in the next column, with the decimals that the course chose.
    pub(super) fn note_rounding(&mut self, book: &GradeBook, column: usize) {
        let maximum = book.sheet.column("Maximum grade").unwrap_or(column + 1);
        let cells = book.sheet.rows.iter().cartesian_product([column, maximum]);
        let numbers = cells.map(|(row, at)| book.sheet.text(row, at));
        let decimals = |text: String| {
            text.rsplit_once(self.decimal_mark)
                .map_or(0, |(_, end)| end.len())
        };
        let decimals = numbers
            .filter(|text| !readings(text).is_empty())
            .map(decimals);
        self.decimals = decimals.max().unwrap_or(2).min(2);
    }

    pub fn exported(&self, points: f64) -> f64 {
        let unit = [100.0, 10.0, 1.0][self.decimals];
        ((points * 100.0).round() / unit).round() * unit / 100.0
    }

    pub fn written(&self, points: f64) -> String {
        let mark = self.decimal_mark.to_string();
        points.to_string().replace('.', &mark)
    }
}

/// In another language or layout, the book may state a maximum in words that we cannot read.
fn ensure_no_unread_maximum(
    book: &GradeBook,
    column: usize,
    students: &[StudentRow],
    system: Option<System>,
    out_of: Option<f64>,
) -> Result<(), BookError> {
    let (header, is_other_layout) = (&book.headers[column], book.id_column.is_some());
    let cells = |at| students.iter().map(move |own| book.sheet.text(own.row, at));
    // Moodle's maximum is the same in every row, and comes straight after the grade.
    let constant = |at: usize| {
        let text = cells(at).all_equal_value().ok()?;
        (is_other_layout && system == Some(System::Moodle) && !readings(&text).is_empty())
            .then_some(text)
    };
    let is_grade = |at| cells(at).all(|text| !text.contains(char::is_alphabetic));
    let may_state_maximum = (is_other_layout && (system.is_some() || header.contains('[')))
        || (header.contains('<') && header.contains(':'));
    match (out_of, constant(column), constant(column + 1)) {
        (None, ..) if may_state_maximum => Err(BookError::NoMaximum(header.clone())),
        (Some(out_of), _, Some(stated)) if !can_mean(&stated, out_of) => Err(
            BookError::OtherMaximum(book.headers[column + 1].clone(), stated),
        ),
        (_, Some(_), None) if column.checked_sub(1).is_some_and(is_grade) => {
            Err(book.wrong_column(format!("\"{header}\" holds the maximum"), "--column"))
        }
        _ => Ok(()),
    }
}

pub fn can_mean(text: &str, points: f64) -> bool {
    readings(text).iter().any(|&(value, _)| value == points)
}

/// How many of the clear numbers in `columns` have each mark before their decimals.
fn decimal_marks(
    book: &GradeBook,
    columns: impl IntoIterator<Item = usize>,
) -> HashMap<char, usize> {
    let texts = columns.into_iter().flat_map(|column| {
        let rows = book.sheet.rows.iter();
        let cells = rows.map(move |row| book.sheet.text(row, column));
        cells.chain(total_points(&book.headers[column]))
    });
    // A spreadsheet writes a long id as 2.02E+11.
    let texts = texts.filter(|text| !text.contains(['e', 'E']));
    texts
        .filter_map(|text| readings(&text).into_iter().exactly_one().ok()?.1)
        .counts()
}

/// Reads the maximum from `Island [Total Pts: 40 Score] |77` or `[Total Pts: up to 1 000 Score]`. In another
/// language, the column's number after the bracket shows that the header is Blackboard's.
fn total_points(header: &str) -> Option<String> {
    let (inside, after) = header.rsplit_once('[')?.1.split_once(']')?;
    let (words, total) = inside.split_once(':')?;
    if !words.eq_ignore_ascii_case("Total Pts") && !after.trim_start().starts_with('|') {
        return None;
    }
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let number: String = total
        .split_whitespace()
        .skip_while(|word| !is_number(word))
        .take_while(is_number)
        .collect();
    Some(if number.is_empty() {
        total.trim().into()
    } else {
        number
    })
}

/// Each value that `text` may have, with its decimal mark. `1,000` has two, the smaller first.
fn readings(text: &str) -> Vec<(f64, Option<char>)> {
    let parse = |plain: String| plain.parse().ok().filter(|value: &f64| value.is_finite());
    if !text.bytes().all(|byte| b"0123456789.,eE+".contains(&byte)) {
        return Vec::new();
    }
    let (whole, fraction) = text.split_at(text.rfind(['.', ',']).unwrap_or(text.len()));
    let mark = fraction.chars().next();
    let thousands = if mark == Some(',') { '.' } else { ',' };
    let with_decimals = parse(whole.replace(thousands, "") + &fraction.replace(',', "."))
        .map(|value| (value, mark));
    let may_be_thousands = fraction.len() == 4
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && !text.contains(['e', 'E', thousands]);
    let with_thousands = parse(text.replace(['.', ','], ""))
        .filter(|_| may_be_thousands)
        .map(|value| (value, None));
    with_decimals.into_iter().chain(with_thousands).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_each_value_that_it_may_mean() {
        assert_eq!(readings("4.0E+01"), [(40.0, Some('.'))]);
        assert_eq!(readings("12,50"), [(12.5, Some(','))]);
        assert_eq!(readings("1,000.00"), [(1000.0, Some('.'))]);
        assert_eq!(readings("1.000,00"), [(1000.0, Some(','))]);
        assert_eq!(readings("1.000"), [(1.0, Some('.')), (1000.0, None)]);
        for text in ["", "inf", "-5", "(read only)", "1.2.3"] {
            assert_eq!(readings(text), [], "{text}");
        }
    }

    #[test]
    fn blackboards_maximum_is_read_in_any_language() {
        for (header, total) in [
            ("A [Total Pts: up to 40 Score]", Some("40")),
            ("A [Total des points : 1 000 Score] |7", Some("1000")),
            ("A [Due: 12 May]", None),
        ] {
            assert_eq!(total_points(header).as_deref(), total);
        }
    }
}
