//! From bytes to text, and from text to lines.

use std::borrow::Cow;

/// UTF-8, or UTF-16 with a byte-order mark. Any other bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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
}
