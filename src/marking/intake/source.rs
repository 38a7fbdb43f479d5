//! A source file, as a compiler needs it.

use super::entry::{Allowance, Entry, Unreadable};
use crate::marking::utf16::Utf16;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

pub struct Source {
    pub bytes: Vec<u8>,
    pub was_utf16: bool,
}

impl Source {
    pub fn read(entry: &Entry, allowance: &mut Allowance) -> Result<Self, Unreadable> {
        const DOCUMENTS: [(&[u8], &str); 4] = [
            (b"{\\rtf", "Rich Text"),
            (b"%PDF", "a PDF"),
            (b"PK\x03\x04", "a zip or a word processor's file"),
            (b"\xD0\xCF\x11\xE0", "a word processor's file"),
        ];
        let mut bytes = entry.read(allowance)?;
        if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(Unreadable::Document(kind));
        }
        let utf16 = Utf16::of(&bytes);
        if let Some(utf16) = utf16 {
            bytes = utf16.decode(&bytes).0.into_bytes();
        }
        if bytes.starts_with(UTF8_MARK) {
            bytes.drain(..UTF8_MARK.len());
        }
        let was_utf16 = utf16.is_some();
        Ok(Self { bytes, was_utf16 })
    }

    /// Whether it is text with a `main` function, and so could be the whole program.
    pub fn has_main(&self) -> bool {
        let text = String::from_utf8_lossy(&self.bytes);
        let is_function = |(at, main): (usize, &str)| {
            let (before, after) = (text[..at].trim_end(), text[at + main.len()..].trim_start());
            after.starts_with('(') && (before.ends_with("int") || before.ends_with("void"))
        };
        !text.contains('\0') && text.contains('{') && text.match_indices("main").any(is_function)
    }

    pub fn reads_as_program(entry: &Entry) -> bool {
        Self::read(entry, &mut Allowance::for_sources()).is_ok_and(|source| source.has_main())
    }
}
