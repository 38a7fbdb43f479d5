//! A source file, in the form that a compiler needs.

use super::entry::{Allowance, Entry, Unreadable};
use crate::text::utf16::{UTF8_MARK, Utf16};

pub const MAX_SOURCE_BYTES: u64 = 4 << 20;

/// Converts UTF-16 to UTF-8, and removes a byte-order mark.
pub fn for_compiler(source: &[u8]) -> Vec<u8> {
    let converted = Utf16::of(source).map(|utf16| utf16.decode(source).0);
    let bytes = converted.as_ref().map_or(source, String::as_bytes);
    bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes).into()
}

/// Gives the bytes as the student handed them in.
pub fn read_source(entry: &Entry, allowance: &mut Allowance) -> Result<Vec<u8>, Unreadable> {
    const DOCUMENTS: [(&[u8], &str); 4] = [
        (b"{\\rtf", "Rich Text"),
        (b"%PDF", "a PDF"),
        (b"PK\x03\x04", "a zip or a word processor's file"),
        (b"\xD0\xCF\x11\xE0", "a word processor's file"),
    ];
    let bytes = entry.read(allowance)?;
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Unreadable::Document(kind));
    }
    Ok(bytes)
}

/// Whether the source is text with a `main` function, and so could be the whole program.
pub fn has_main(source: &[u8]) -> bool {
    let bytes = for_compiler(source);
    let text = String::from_utf8_lossy(&bytes);
    let is_function = |(at, main): (usize, &str)| {
        let (before, after) = (text[..at].trim_end(), text[at + main.len()..].trim_start());
        after.starts_with('(') && (before.ends_with("int") || before.ends_with("void"))
    };
    !text.contains('\0') && text.contains('{') && text.match_indices("main").any(is_function)
}

pub fn reads_as_program(entry: &Entry) -> bool {
    read_source(entry, &mut Allowance::for_sources()).is_ok_and(|source| has_main(&source))
}
