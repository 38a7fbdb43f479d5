//! How an output's layout departs from the coursework's, a sentence for each fault.

use itertools::Itertools;

use super::line::Line;
use super::tables::{PrintedTable, Reading};
use crate::grid::Size;
use crate::island::Map;
use crate::text::{self, counted, describe_char, excerpt};

/// Whether the columns of the first table are ragged. The other tables are not judged, since a mean of 10.00 may stand out.
pub fn is_ragged(output: &str, size: Size) -> bool {
    let is_row = |line: &&str| {
        let numbers = line
            .split_whitespace()
            .map(|word| word.parse::<f64>().is_ok());
        !line.contains('\t') && numbers.eq(vec![true; size.cols])
    };
    let rows = text::lines(output).filter(is_row).take(size.rows);
    let ends = |row: &str| row.match_indices('.').map(|(at, _)| at).collect_vec();
    let starts = |row: &str| {
        let pairs = format!(" {row}").into_bytes().into_iter().tuple_windows();
        pairs
            .positions(|(before, next)| before == b' ' && next != b' ')
            .collect_vec()
    };
    !rows.clone().map(ends).all_equal() && !rows.map(starts).all_equal()
}

/// Field widths, spaces at the end of a line and blank lines at the very end are not faults.
pub fn layout_faults(reading: &Reading, map: &Map) -> Vec<String> {
    let mut review = Review {
        reading,
        faults: Vec::new(),
        expected_lines: vec![false; reading.lines.len()],
    };
    review.map_copy(map);
    for (title, table) in reading.coursework.headings[1..].iter().zip(&reading.tables) {
        review.table(title, table.as_ref(), map.size());
    }
    let tables = reading.tables.iter().flatten();
    if !tables.is_sorted_by_key(|table| table.lines[0]) {
        let fault = "the tables must come in the order probability, mean, standard deviation";
        review.faults.push(fault.into());
    }
    if reading.tables.iter().all(Option::is_some) {
        review.extra_lines();
    }
    review.faults
}

/// The first line that differs from the right output in any way but its line end.
pub fn exact_layout_fault(output: &str, right: &str) -> Option<String> {
    let is_row = |line: &str| line.contains('.');
    // Such as 037.40, +1.00 or -0.00.
    let is_padded = |field: &str| {
        field.starts_with('+')
            || field == "-0.00"
            || (field.starts_with('0') && !field.starts_with("0."))
    };
    let field_ends = |line: &str| {
        // Which digits a line has is a matter for the verdict on the numbers.
        let shape = line.replace(|character: char| character.is_ascii_digit(), "0");
        let points = shape.match_indices("0.").map(|(at, _)| at).collect_vec();
        (line.len(), points, line.contains('\t'))
    };
    let (mut found, mut wanted) = (text::lines(output), text::lines(right));
    for number in 1.. {
        match (found.next(), wanted.next()) {
            (None, None) => break,
            (Some(found), Some(wanted))
                if found == wanted
                    || (is_row(wanted)
                        && field_ends(found) == field_ends(wanted)
                        && !found.split_whitespace().any(is_padded)) => {}
            (_, Some(wanted)) => {
                return Some(format!(
                    "line {number} must have the field widths and spacing of \"{wanted}\""
                ));
            }
            (Some(_), None) => {
                return Some(format!(
                    "line {number} is one too many; nothing may follow the last table"
                ));
            }
        }
    }
    (!output.ends_with(['\n', '\r'])).then(|| "the last line must end with a newline".into())
}

struct Review<'a> {
    reading: &'a Reading<'a>,
    faults: Vec<String>,
    expected_lines: Vec<bool>,
}

impl Review<'_> {
    fn map_copy(&mut self, map: &Map) {
        let spaced = |(index, row): (usize, &str)| (index, row.split_whitespace().join(" "));
        let (lines, rows): (Vec<_>, Vec<_>) = self.reading.map_rows().map(spaced).unzip();
        let title = &self.reading.coursework.headings[0];
        if rows.is_empty() {
            return self.faults.push(format!(
                "the copy of the map, under the heading \"{title}\", is missing"
            ));
        }
        let text = map.to_string();
        let copies = rows.len() / map.size().rows;
        if copies > 1 && text.repeat(copies).lines().eq(&rows) {
            for (index, line) in self.reading.lines.iter().enumerate() {
                self.expected_lines[index] |=
                    matches!(line, Line::MapRow(_)) || *line == Line::Text(title);
            }
            return self.faults.push(format!(
                "the map is printed {copies} times; print it once, under \"{title}\""
            ));
        }
        self.block(title, &lines);
        if !text.lines().eq(&rows) {
            let fault = "the copy of the map differs from the map: it must have the same rows, with spaces \
                         between the letters";
            self.faults.push(fault.into());
        }
    }

    fn table(&mut self, title: &str, table: Option<&PrintedTable>, Size { rows, cols }: Size) {
        let Some(table) = table else {
            return self.faults.push(format!(
                "the table \"{title}\" is missing, or does not have {rows} rows of {cols} numbers"
            ));
        };
        self.block(title, &table.lines);
        let lines = || table.lines.iter().map(|&index| &self.reading.lines[index]);
        let is_row = |line: &Line| match line {
            Line::Numbers { values, tidy, .. } => *tidy && values.len() == cols,
            _ => false,
        };
        let runs_together = |line: &Line| {
            matches!(
                line,
                Line::Numbers {
                    runs_together: true,
                    ..
                }
            )
        };
        if lines().any(runs_together) {
            self.faults.push(format!(
                "numbers in \"{title}\" have nothing between them; print a space after each"
            ));
        } else if !lines().all(is_row) {
            self.faults.push(format!(
                "each row of \"{title}\" must be a line of {cols} numbers with only spaces between them"
            ));
        }
        if let Some(number) = table.values.iter().find(|number| number.decimals != 2) {
            self.faults.push(format!(
                "\"{title}\" has {} where there must be 2 decimals; print with %.2f",
                excerpt(&number.to_string())
            ));
        }
    }

    /// Checks the heading of the block on these lines, and the blank lines in and before the block.
    fn block(&mut self, title: &str, rows: &[usize]) {
        let (Some(&first_row), Some(&last_row)) = (rows.first(), rows.last()) else {
            return;
        };
        let heading = self.reading.heading_above(first_row);
        match heading {
            None => self
                .faults
                .push(format!("the heading \"{title}\" is missing")),
            Some((_, found)) if found == title => {}
            Some((_, found)) => {
                let unseen = found
                    .chars()
                    .find(|&character| character != ' ' && !character.is_ascii_graphic());
                let note = unseen
                    .map(|character| format!(", without {}", describe_char(character)))
                    .unwrap_or_default();
                self.faults.push(format!(
                    "the heading \"{}\" must be \"{title}\"{note}",
                    excerpt(found)
                ));
            }
        }
        let top = heading.map_or(first_row, |(index, _)| index);
        for &index in rows.iter().chain([&top]) {
            self.expected_lines[index] = true;
        }

        let lines = &self.reading.lines;
        let above = lines[..top].iter().rev();
        let blanks = above.take_while(|&line| *line == Line::Blank).count();
        let wanted = usize::from(blanks < top && title != self.reading.coursework.headings[0]);
        if blanks != wanted {
            self.faults.push(format!(
                "there must be {} before \"{title}\", not {blanks}",
                counted(wanted, "blank line")
            ));
        }
        if lines[top..last_row].contains(&Line::Blank) {
            self.faults
                .push(format!("there must be no blank line within \"{title}\""));
        }
    }

    fn extra_lines(&mut self) {
        let lines = self.reading.lines.iter().zip(&self.expected_lines);
        let extra: Vec<_> = lines
            .filter(|&(line, &expected)| !expected && *line != Line::Blank)
            .collect();
        let example = match extra.first() {
            None => return,
            Some((Line::Text(text), _)) => format!(", such as \"{}\"", excerpt(text)),
            Some(_) => String::new(),
        };
        self.faults.push(format!(
            "the output has {}{example}; print only the four blocks",
            counted(extra.len(), "extra line")
        ));
    }
}
