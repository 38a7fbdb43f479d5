//! Finding the three tables among the lines.

use std::ops::Range;

use anstream::adapter::strip_str;

use super::line::{Line, classify};
use super::number::Printed;
use crate::grid::Grid;

use crate::island::Coursework;
use crate::text;

/// Something for each of the coursework's three tables, in their order.
pub type PerTable<T> = [T; 3];

/// The tables in an output. If a program prints its tables again as they fill up, the last ones count.
pub fn read_tables(output: &[u8], coursework: &Coursework) -> PerTable<Option<Grid<Printed>>> {
    let text = strip_str(&text::decode(output)).to_string();
    let repeats = text.match_indices(&*coursework.headings[1]).skip(3);
    let start = repeats.last().map_or(0, |(start, _)| start);
    let tables = Reading::new(&text[start..], coursework).tables;
    tables.map(|table| Grid::from_cells(coursework.size, table?.values))
}

pub struct PrintedTable {
    /// The values are in row-major order.
    pub values: Vec<Printed>,
    /// The indices of the lines that they came from.
    pub(super) lines: Vec<usize>,
}

pub struct Reading<'a> {
    pub(super) coursework: &'a Coursework,
    pub(super) lines: Vec<Line<'a>>,
    pub tables: PerTable<Option<PrintedTable>>,
}

impl<'a> Reading<'a> {
    pub fn new(output: &'a str, coursework: &'a Coursework) -> Self {
        let size = coursework.size;
        let mut reading = Self {
            coursework,
            lines: text::lines(output)
                .flat_map(|line| classify(line, size.cols))
                .collect(),
            tables: Default::default(),
        };
        let mut found = reading.tables_within(0..reading.lines.len());
        let is_complete = found.len() == reading.tables.len();
        if !is_complete {
            found = reading
                .blocks()
                .into_iter()
                .flat_map(|block| reading.tables_within(block))
                // Numbers in a form that we misread come apart into too many, and would make tables of nonsense.
                .filter(|table| [1, size.rows, size.cells()].contains(&table.lines.len()))
                .collect();
        }

        let named: Vec<_> = found
            .iter()
            .map(|table| reading.named_above(table.lines[0]))
            .collect();
        let names_all = (0..reading.tables.len()).all(|index| named.contains(&Some(index)));
        let mut next = 0;
        for (table, name) in found.into_iter().zip(named) {
            // Three tables with doubtful headings are taken to be in the coursework's order.
            let index = name.filter(|_| names_all || !is_complete).unwrap_or(next);
            if let Some(slot) = reading.tables.get_mut(index) {
                slot.get_or_insert(table);
            }
            next = index + 1;
        }
        reading
    }

    /// The stretches of lines that no text interrupts.
    fn blocks(&self) -> Vec<Range<usize>> {
        let breaks =
            (0..self.lines.len()).filter(|&index| matches!(self.lines[index], Line::Text(_)));
        let mut start = 0;
        breaks
            .chain([self.lines.len()])
            .map(|end| std::mem::replace(&mut start, end)..end)
            .collect()
    }

    /// Tries the lines that hold whole rows, and then all lines. Finds nothing unless their numbers make whole tables.
    fn tables_within(&self, lines: Range<usize>) -> Vec<PrintedTable> {
        let size = self.coursework.size;
        let numbers = |row_length: usize| -> Vec<(usize, Printed)> {
            let on_line = |index: usize| match &self.lines[index] {
                Line::Numbers { values, .. } if values.len().is_multiple_of(row_length) => {
                    values.as_slice()
                }
                _ => &[],
            };
            lines
                .clone()
                .flat_map(|index| on_line(index).iter().map(move |&value| (index, value)))
                .collect()
        };
        let whole = [size.cols, 1]
            .into_iter()
            .map(numbers)
            .find(|found| !found.is_empty() && found.len().is_multiple_of(size.cells()));
        let table = |cells: &[(usize, Printed)]| {
            let (mut lines, values): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
            lines.dedup();
            PrintedTable { values, lines }
        };
        whole
            .unwrap_or_default()
            .chunks(size.cells())
            .map(table)
            .collect()
    }

    /// The text just above a line, blank lines and decoration aside, and its index.
    pub(super) fn heading_above(&self, line: usize) -> Option<(usize, &'a str)> {
        let index = self.lines[..line]
            .iter()
            .rposition(|line| !matches!(line, Line::Blank | Line::Decoration))?;
        match self.lines[index] {
            Line::Text(heading) => Some((index, heading)),
            _ => None,
        }
    }

    /// Which table the heading above a line speaks of.
    fn named_above(&self, line: usize) -> Option<usize> {
        let heading = self.heading_above(line)?.1.to_lowercase();
        let exact = self.coursework.headings[1..]
            .iter()
            .position(|known| known.to_lowercase() == heading);
        let keywords = [
            ("deviation", 2),
            ("std", 2),
            ("mean", 1),
            ("average", 1),
            ("prob", 0),
        ];
        let keyword = keywords.iter().find(|(word, _)| heading.contains(word));
        exact.or(keyword.map(|&(_, index)| index))
    }

    /// The rows of the output's copy of the map, each with the index of its line.
    pub(super) fn map_rows(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = self.lines.iter().enumerate();
        lines.filter_map(|(index, line)| match *line {
            Line::MapRow(row) => Some((index, row)),
            _ => None,
        })
    }

    /// The letters in the output's copy of the map, in order.
    pub fn map_letters(&self) -> String {
        let characters = self.map_rows().flat_map(|(_, row)| row.chars());
        characters.filter(char::is_ascii_alphabetic).collect()
    }

    /// Each table's values, where it was found.
    pub fn values(&self) -> PerTable<Option<&[Printed]>> {
        self.tables
            .each_ref()
            .map(|table| table.as_ref().map(|table| table.values.as_slice()))
    }
}
