//! Undoes what an editor does unseen: encodings, byte-order marks and line ends.

use std::borrow::Cow;
use std::fmt;

/// A place in a text, counted in lines and characters from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    fn after(text: &str) -> Self {
        let (line, last) = lines(text).fold((0, ""), |(count, _), line| (count + 1, line));
        if text.is_empty() || text.ends_with(['\n', '\r']) {
            Self::new(line + 1, 1)
        } else {
            Self::new(line, last.chars().count() + 1)
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// The bytes at this place belong to no encoding that we read.
#[derive(Debug, PartialEq, Eq)]
pub struct NotText(pub Place);

impl NotText {
    pub const ADVICE: &str =
        "found bytes that are not UTF-8 or UTF-16 text; save the file as UTF-8";
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    if is_utf16(bytes) {
        let mut text = String::new();
        for character in utf16_characters(bytes) {
            text.push(character.ok_or_else(|| NotText(Place::after(&text)))?);
        }
        return Ok(text.into());
    }
    let bytes = without_utf8_mark(bytes);
    std::str::from_utf8(bytes).map(Cow::from).map_err(|error| {
        NotText(Place::after(&String::from_utf8_lossy(
            &bytes[..error.valid_up_to()],
        )))
    })
}

/// As [`decode`], with U+FFFD for whatever is not text.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    if is_utf16(bytes) {
        utf16_characters(bytes)
            .map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    } else {
        String::from_utf8_lossy(without_utf8_mark(bytes))
    }
}

fn without_utf8_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

fn utf16_characters(marked: &[u8]) -> impl Iterator<Item = Option<char>> {
    let unit = if marked[0] == 0xFF {
        u16::from_le_bytes
    } else {
        u16::from_be_bytes
    };
    let (pairs, odd_byte) = marked[2..].as_chunks();
    char::decode_utf16(pairs.iter().map(move |&pair| unit(pair)))
        .map(Result::ok)
        .chain(odd_byte.iter().map(|_| None))
}

/// The lines of `text`, each ended by LF, CRLF, CR or the end of the text.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = text
            .bytes()
            .position(|byte| matches!(byte, b'\n' | b'\r'))
            .unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        Some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mix_of_line_ends_splits_alike() {
        assert_eq!(
            lines("a\nb\r\nc\rd\n\ne").collect::<Vec<_>>(),
            ["a", "b", "c", "d", "", "e"]
        );
        assert_eq!(lines("a\r\n").collect::<Vec<_>>(), ["a"]);
    }

    #[test]
    fn byte_order_marks_choose_the_encoding() {
        for bytes in [
            &b"\xEF\xBB\xBFL\xC3\xA9"[..],
            b"\xFF\xFEL\0\xE9\0",
            b"\xFE\xFF\0L\0\xE9",
        ] {
            assert_eq!(decode(bytes).unwrap(), "Lé");
        }
    }

    #[test]
    fn bad_bytes_are_located() {
        assert_eq!(decode(b"ab\r\nc\xFF"), Err(NotText(Place::new(2, 2))));
        assert_eq!(decode(b"\xFF\xFEL\0\n\0L"), Err(NotText(Place::new(2, 1))));
        assert_eq!(decode_lossy(b"c\xFF"), "c\u{FFFD}");
    }
}
