//! UTF-16 in both directions, since Windows saves sources and grade books in it.

/// The byte-order mark in UTF-8, which a converted text keeps.
pub const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Utf16 {
    LittleEndian,
    BigEndian,
}

impl Utf16 {
    /// Known by its byte-order mark, or by the zeros in two letters of ASCII.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(Self::LittleEndian),
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(Self::BigEndian),
            _ => None,
        }
    }

    /// The text with any byte-order mark, and whether some of it was damaged.
    pub fn decode(self, bytes: &[u8]) -> (String, bool) {
        let encoding = match self {
            Self::LittleEndian => encoding_rs::UTF_16LE,
            Self::BigEndian => encoding_rs::UTF_16BE,
        };
        let (text, is_damaged) = encoding.decode_without_bom_handling(bytes);
        (text.into_owned(), is_damaged)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let to_bytes = match self {
            Self::LittleEndian => u16::to_le_bytes,
            Self::BigEndian => u16::to_be_bytes,
        };
        text.encode_utf16().flat_map(to_bytes).collect()
    }
}
