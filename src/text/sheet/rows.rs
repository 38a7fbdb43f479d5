//! Splits a sheet's bytes into rows, and each row into the places of its cells.

use std::ops::Range;

use super::{Row, SheetError, line_at};
use crate::text::utf16::UTF8_MARK;

pub struct Rows<'a> {
    bytes: &'a [u8],
    pub separator: u8,
    at: usize,
}

impl<'a> Rows<'a> {
    pub fn new(bytes: &'a [u8], separator: u8) -> Self {
        let at = if bytes.starts_with(UTF8_MARK) {
            UTF8_MARK.len()
        } else {
            0
        };
        Self {
            bytes,
            separator,
            at,
        }
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = self.bytes[self.at..].iter();
        self.at += rest.take_while(|&&byte| is_skipped(byte)).count();
    }

    fn take_byte(&mut self, byte: u8) -> bool {
        let is_next = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn cell(&mut self) -> Result<Range<usize>, SheetError> {
        let (start, separator) = (self.at, self.separator);
        self.skip_while(|byte| byte == b' ');
        // A doubled quote reads as one quoted piece after another.
        while self.take_byte(b'"') {
            self.skip_while(|byte| byte != b'"');
            if !self.take_byte(b'"') {
                return Err(SheetError::OpenQuote(line_at(self.bytes, start)));
            }
        }
        self.skip_while(|byte| ![separator, b'\r', b'\n'].contains(&byte));
        Ok(start..self.at)
    }

    fn row(&mut self) -> Result<Row, SheetError> {
        let mut cells = vec![self.cell()?];
        while self.take_byte(self.separator) {
            cells.push(self.cell()?);
        }
        Ok(Row { cells })
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, SheetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_while(|byte| matches!(byte, b'\r' | b'\n'));
        (self.at < self.bytes.len()).then(|| self.row())
    }
}
