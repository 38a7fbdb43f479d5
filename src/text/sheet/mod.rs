//! A table of separated values that knows where each cell lies, so that one can be replaced and
//! every other byte kept. A CSV library gives the values, but not their places.

mod rows;

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use self::rows::Rows;
use super::utf16::Utf16;

const SEPARATORS: [u8; 4] = *b"\t,;|";
/// A title or notes may come before the header.
const LAST_HEADER_ROW: usize = 50;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("it is an Excel or OpenDocument workbook; save it as CSV, or download it as CSV")]
    Workbook,
    #[error("it is not text in UTF-8, UTF-16 or a Windows encoding; save it as CSV in UTF-8")]
    Encoding,
    #[error(
        "found no header row with a column {0}, and commas, semicolons or tabs between its cells"
    )]
    NoHeader(String),
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(usize),
    #[error("line {0} has more cells than the header; put quotes round a cell that holds a '{1}'")]
    LongRow(usize, char),
}

pub struct Sheet {
    /// The file's own bytes, or UTF-8 where the file is UTF-16.
    bytes: Vec<u8>,
    utf16: Option<Utf16>,
    pub separator: u8,
    pub header: Row,
    /// The rows below the header.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Where each cell lies, with its quotes.
    cells: Vec<Range<usize>>,
}

impl Row {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Where the row lies, without its line end.
    fn span(&self) -> Range<usize> {
        self.cells[0].start..self.cells[self.len() - 1].end
    }
}

/// The columns of one row that get new text, each with its text.
type NewCells = Vec<(usize, String)>;

impl Sheet {
    /// The header is the first row that has several cells, one of which is among `keys`.
    pub fn read(mut bytes: Vec<u8>, keys: &[&str]) -> Result<Self, SheetError> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(SheetError::Workbook);
        }
        let utf16 = Utf16::of(&bytes);
        if let Some(utf16) = utf16 {
            let (text, is_damaged) = utf16.decode(&bytes);
            if is_damaged {
                return Err(SheetError::Encoding);
            }
            bytes = text.into_bytes();
        }
        if bytes.iter().take(100).any(|&byte| byte == 0) {
            return Err(SheetError::Encoding);
        }

        let is_key = |cell: &Range<usize>| {
            let header = value(&bytes[cell.clone()]);
            keys.iter().any(|key| is_same_header(&header, key))
        };
        let is_header = |row: &Row| row.len() > 1 && row.cells.iter().any(is_key);
        let header_with = |separator| {
            let mut rows = Rows::new(&bytes, separator);
            let first_rows = rows.by_ref().take(LAST_HEADER_ROW).map_while(Result::ok);
            let (place, header) = first_rows.enumerate().find(|(_, row)| is_header(row))?;
            Some((place, header, rows))
        };
        let (_, header, rows) = SEPARATORS
            .into_iter()
            .filter_map(header_with)
            .min_by_key(|(place, header, _)| (*place, usize::MAX - header.len()))
            .ok_or_else(|| SheetError::NoHeader(keys.join(" or ")))?;
        Ok(Self {
            separator: rows.separator,
            rows: rows.collect::<Result<_, _>>()?,
            header,
            utf16,
            bytes,
        })
    }

    fn cell(&self, row: &Row, column: usize) -> &[u8] {
        &self.bytes[row.cells.get(column).cloned().unwrap_or_default()]
    }

    /// A cell is empty beyond the end of a short row.
    pub fn text(&self, row: &Row, column: usize) -> String {
        value(self.cell(row, column))
    }

    /// The row from this cell on, as it stands in the file.
    pub fn rest_of(&self, row: &Row, column: usize) -> String {
        let bytes = &self.bytes[row.cells[column].start..row.span().end];
        String::from_utf8_lossy(bytes).into()
    }

    pub fn texts(&self, row: &Row) -> impl Iterator<Item = String> {
        (0..row.len()).map(|column| self.text(row, column))
    }

    pub fn headers(&self) -> Vec<String> {
        self.texts(&self.header).collect()
    }

    pub fn column(&self, header: &str) -> Option<usize> {
        self.texts(&self.header)
            .position(|own| is_same_header(&own, header))
    }

    pub fn line_of(&self, row: &Row) -> usize {
        line_at(&self.bytes, row.cells[0].start)
    }

    /// A row with text beyond the header's end has had its cells moved.
    pub fn ensure_fits(&self, row: &Row) -> Result<(), SheetError> {
        match (self.header.len()..row.len()).all(|column| self.text(row, column).is_empty()) {
            true => Ok(()),
            false => Err(SheetError::LongRow(
                self.line_of(row),
                self.separator.into(),
            )),
        }
    }

    /// The file with new text in some cells. The key of `cells` is the index of a row.
    pub fn with_cells(&self, cells: &BTreeMap<usize, NewCells>) -> Vec<u8> {
        let encoding = self.encoding();
        let (mut bytes, mut copied) = (Vec::with_capacity(self.bytes.len()), 0);
        for (&index, new) in cells {
            let row = &self.rows[index];
            // A short row grows to reach its new cells.
            let width = new.iter().map(|(at, _)| at + 1).fold(row.len(), usize::max);
            bytes.extend(&self.bytes[copied..row.span().start]);
            self.write_row(&mut bytes, row, 0..width, new, encoding);
            copied = row.span().end;
        }
        bytes.extend(&self.bytes[copied..]);
        self.as_saved(bytes)
    }

    /// As [`Self::with_cells`], but with only these rows below the header, and only these columns.
    pub fn part_with_cells(
        &self,
        rows: impl Iterator<Item = usize>,
        columns: &[usize],
        cells: &BTreeMap<usize, NewCells>,
    ) -> Vec<u8> {
        let (header, encoding) = (self.header.span(), self.encoding());
        let has_crlf = self.bytes[header.end..].starts_with(b"\r");
        let mut bytes = self.bytes[..header.start].to_vec();
        let rows = rows.map(|index| (&self.rows[index], cells.get(&index)));
        for (row, new) in [(&self.header, None)].into_iter().chain(rows) {
            let new = new.map_or(&[][..], Vec::as_slice);
            self.write_row(&mut bytes, row, columns.iter().copied(), new, encoding);
            bytes.extend(if has_crlf { "\r\n" } else { "\n" }.as_bytes());
        }
        self.as_saved(bytes)
    }

    /// A new cell is quoted if it must be, or if the old cell was. Any other cell keeps its bytes.
    fn write_row(
        &self,
        out: &mut Vec<u8>,
        row: &Row,
        columns: impl Iterator<Item = usize>,
        new: &[(usize, String)],
        encoding: &'static Encoding,
    ) {
        for (place, column) in columns.enumerate() {
            if place > 0 {
                out.push(self.separator);
            }
            let old = self.cell(row, column);
            let Some((_, text)) = new.iter().find(|(at, _)| *at == column) else {
                out.extend(old);
                continue;
            };
            // A letter that the encoding lacks becomes `&#321;`, which may hold the separator.
            let text = text.replace('"', "\"\"");
            let (cell, ..) = encoding.encode(&text);
            let needs_quotes = |byte| [self.separator, b'"', b'\r', b'\n'].contains(byte);
            let is_quoted = old.starts_with(b"\"") || cell.iter().any(needs_quotes);
            let quote: &[u8] = if is_quoted { b"\"" } else { b"" };
            out.extend([quote, &cell, quote].concat());
        }
    }

    fn encoding(&self) -> &'static Encoding {
        str::from_utf8(&self.bytes).map_or(WINDOWS_1252, |_| UTF_8)
    }

    fn as_saved(&self, bytes: Vec<u8>) -> Vec<u8> {
        match self.utf16 {
            Some(utf16) => utf16.encode(&String::from_utf8_lossy(&bytes)),
            None => bytes,
        }
    }
}

fn is_same_header(left: &str, right: &str) -> bool {
    left.to_lowercase() == right.to_lowercase()
}

/// A cell's text, without quotes or surrounding space. What is not UTF-8 is read as Windows' Western encoding.
fn value(cell: &[u8]) -> String {
    let text = match str::from_utf8(cell) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(cell).0,
    };
    let text = text.trim().replace('\u{A0}', " ");
    match text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
    {
        Some(quoted) => quoted.trim().replace("\"\"", "\""),
        None => text,
    }
}

fn line_at(bytes: &[u8], at: usize) -> usize {
    let before = String::from_utf8_lossy(&bytes[..at]) + ".";
    crate::text::lines(&before).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parsed_by_library(bytes: &[u8], separator: u8) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .from_reader(bytes);
        reader.deserialize().map(Result::unwrap).collect()
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_does_not_split_its_cell() {
        let sheet = Sheet::read(b"ID;Note\nZo\xEB;\n".into(), &["ID"]).unwrap();
        let filled = sheet.with_cells(&[(0, vec![(1, "\u{141}".into())])].into());
        assert_eq!(filled, b"ID;Note\nZo\xEB;\"&#321;\"\n");
    }

    #[test]
    fn a_short_row_grows_to_reach_its_new_cells() {
        let sheet = Sheet::read(b"ID,a,b,c,d\n7\n8,x\n".into(), &["ID"]).unwrap();
        let filled = sheet.with_cells(&[(0, vec![(4, "4".into()), (2, "2".into())])].into());
        assert_eq!(filled, b"ID,a,b,c,d\n7,,2,,4\n8,x\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn only_the_chosen_cells_change(
            mut rows in prop::collection::vec(prop::collection::vec("[a0é,;\t \"\r\n]{0,5}", 3), 0..5),
            separator in prop::sample::select(SEPARATORS.to_vec()),
            column in 0..3usize,
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            writer.write_record(["a", "ID", "b"]).unwrap();
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let bytes = writer.into_inner().unwrap();
            let sheet = Sheet::read(bytes.clone(), &["ID"]).unwrap();
            prop_assert_eq!(sheet.with_cells(&BTreeMap::new()), bytes);

            let cells = (0..rows.len()).map(|row| (row, vec![(column, "1,\"5\n".into())]));
            let filled = sheet.with_cells(&cells.collect());
            rows.iter_mut().for_each(|row| row[column] = "1,\"5\n".into());
            prop_assert_eq!(parsed_by_library(&filled, separator), rows);
        }
    }
}
