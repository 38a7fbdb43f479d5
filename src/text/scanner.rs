//! Typed whole numbers, read as `scanf("%d")` reads them, in constant memory.

use std::collections::VecDeque;
use std::io::{self, Read};

/// No answer is this long, and a device could go on for ever without a newline.
const LONGEST_LINE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    #[error("the input ended before every question was answered")]
    Ended,
    #[error("a line of the input is over 1 MiB long")]
    EndlessLine,
    #[error("cannot read the input: {0}")]
    Io(io::Error),
}

pub struct Scanner<R> {
    input: R,
    /// Not a decoding reader, which would wait for a third byte after an answer such as `2`.
    decoder: encoding_rs::Decoder,
    unread: VecDeque<u8>,
    line_length: usize,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Self {
        let decoder = encoding_rs::UTF_8.new_decoder();
        Self {
            input,
            decoder,
            unread: VecDeque::new(),
            line_length: 0,
        }
    }

    /// The next number, on this line or a later one. `None` if something else comes first, which
    /// is left unread. A number too large to hold becomes the largest.
    pub fn number(&mut self) -> Result<Option<i64>, ScanError> {
        let is_space = |byte: u8| byte.is_ascii_whitespace() || byte == b'\x0B';
        while self.take_if(is_space)?.is_some() {}
        self.peek()?.ok_or(ScanError::Ended)?;
        let sign = self.take_if(|byte| byte == b'+' || byte == b'-')?;
        let mut value = None;
        while let Some(digit) = self.take_if(|byte| byte.is_ascii_digit())? {
            let tens = value.unwrap_or(0_i64).saturating_mul(10);
            value = Some(tens.saturating_add(i64::from(digit - b'0')));
        }
        Ok(value.map(|value| if sign == Some(b'-') { -value } else { value }))
    }

    /// Whether the last number was a whole word, unlike the 2 of `2.5`.
    pub fn at_end_of_word(&mut self) -> Result<bool, ScanError> {
        Ok(self.peek()?.is_none_or(|byte| byte.is_ascii_whitespace()))
    }

    pub fn drop_rest_of_line(&mut self) -> Result<(), ScanError> {
        while self.take_if(|byte| !is_line_end(byte))?.is_some() {}
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>, ScanError> {
        while self.unread.is_empty() {
            let (mut bytes, mut text) = ([0; 256], String::with_capacity(1024));
            let length = self.input.read(&mut bytes).map_err(ScanError::Io)?;
            if length == 0 {
                break;
            }
            let _ = self
                .decoder
                .decode_to_string(&bytes[..length], &mut text, false);
            self.unread.extend(text.bytes());
        }
        Ok(self.unread.front().copied())
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, ScanError> {
        match self.peek()?.filter(|&byte| wanted(byte)) {
            None => return Ok(None),
            Some(byte) if is_line_end(byte) => self.line_length = 0,
            Some(_) if self.line_length == LONGEST_LINE => return Err(ScanError::EndlessLine),
            Some(_) => self.line_length += 1,
        }
        Ok(self.unread.pop_front())
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_scanf_does() {
        let mut scanner = Scanner::new(&b" +4\r\n\n-07-2 3.5 9\n99999999999999999999"[..]);
        for expected in [Some(4), Some(-7), Some(-2), Some(3), None, None] {
            assert_eq!(scanner.number().unwrap(), expected);
        }
        scanner.drop_rest_of_line().unwrap();
        assert_eq!(scanner.number().unwrap(), Some(i64::MAX));
        assert!(matches!(scanner.number(), Err(ScanError::Ended)));
    }

    #[test]
    fn an_endless_line_ends() {
        let mut scanner = Scanner::new(io::repeat(0));
        assert!(matches!(
            scanner.drop_rest_of_line(),
            Err(ScanError::EndlessLine)
        ));
    }
}
