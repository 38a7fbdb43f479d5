//! Typed whole numbers, read as `scanf("%d")` reads them, in constant memory.

use std::io::{self, BufRead};

/// No answer is this long, and a device could go on for ever without a newline.
const LONGEST_LINE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    #[error("the input ended before every question was answered")]
    Ended,
    #[error("a line of the input is over 1 MiB long")]
    EndlessLine,
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
}

pub struct Scanner<R> {
    input: R,
    line_length: usize,
    started: bool,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            line_length: 0,
            started: false,
        }
    }

    /// The next number, on this line or a later one. `None` if something else comes first, which
    /// is left unread. A number too large to hold becomes the largest.
    pub fn number(&mut self) -> Result<Option<i64>, ScanError> {
        if !std::mem::replace(&mut self.started, true)
            && self.input.fill_buf()?.starts_with("\u{FEFF}".as_bytes())
        {
            self.input.consume('\u{FEFF}'.len_utf8());
        }
        while self
            .take_if(|byte| byte.is_ascii_whitespace() || byte == b'\x0B')?
            .is_some()
        {}
        if self.input.fill_buf()?.is_empty() {
            return Err(ScanError::Ended);
        }
        let sign = if self.take_if(|byte| byte == b'+' || byte == b'-')? == Some(b'-') {
            -1
        } else {
            1
        };
        let mut value = None;
        while let Some(digit) = self.take_if(|byte| byte.is_ascii_digit())? {
            value = Some(
                value
                    .unwrap_or(0_i64)
                    .saturating_mul(10)
                    .saturating_add(i64::from(digit - b'0')),
            );
        }
        Ok(value.map(|value| sign * value))
    }

    /// Whether the last number was a whole word, unlike the 2 of `2.5`.
    pub fn at_end_of_word(&mut self) -> Result<bool, ScanError> {
        Ok(self
            .input
            .fill_buf()?
            .first()
            .is_none_or(u8::is_ascii_whitespace))
    }

    pub fn drop_rest_of_line(&mut self) -> Result<(), ScanError> {
        while self.take_if(|byte| !is_line_end(byte))?.is_some() {}
        Ok(())
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, ScanError> {
        let Some(byte) = self
            .input
            .fill_buf()?
            .first()
            .copied()
            .filter(|&byte| wanted(byte))
        else {
            return Ok(None);
        };
        self.input.consume(1);
        self.line_length = if is_line_end(byte) {
            0
        } else {
            self.line_length + 1
        };
        if self.line_length > LONGEST_LINE {
            Err(ScanError::EndlessLine)
        } else {
            Ok(Some(byte))
        }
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
        let mut scanner = Scanner::new(io::BufReader::new(io::repeat(0)));
        assert!(matches!(
            scanner.drop_rest_of_line(),
            Err(ScanError::EndlessLine)
        ));
    }
}
