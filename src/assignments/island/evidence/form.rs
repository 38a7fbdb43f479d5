//! The ways to write a map's file. A program that cannot read the right one may be tested with another.

use itertools::Itertools;

use crate::island::Map;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileForm {
    between_letters: &'static str,
    between_rows: &'static str,
    at_end: &'static str,
    /// How this form differs from the right form, as the end of "It reads the map only if ...".
    pub difference: &'static str,
}

const fn form(
    between_letters: &'static str,
    between_rows: &'static str,
    at_end: &'static str,
    difference: &'static str,
) -> FileForm {
    FileForm {
        between_letters,
        between_rows,
        at_end,
        difference,
    }
}

impl FileForm {
    pub const RIGHT: Self = form(" ", "\n", "", "");

    const CRLF: &str = "its lines end in \\r\\n, as on Windows, but they end in \\n alone";
    const NO_SPACES: &str = "the spaces are taken out, but there is one between each two letters";

    #[rustfmt::skip]
    pub const OTHERS: [Self; 8] = [
        form(" ", "\n",   "\n",   "a newline follows the last row, but the last line needs none"),
        form(" ", "\r\n", "",     Self::CRLF),
        form(" ", "\r\n", "\r\n", Self::CRLF),
        form(" ", " \n",  " \n",  "a space follows the last letter of each row, but there is none"),
        form(" ", "",     "",     "the newlines are taken out, but one follows each row except the last"),
        form(" ", " ",    "",     "all its rows are on one line, but each has a line of its own"),
        form("",  "\n",   "\n",   Self::NO_SPACES),
        form("",  "",     "",     "the spaces and newlines are taken out, but they separate the letters"),
    ];

    pub fn file(self, map: &Map) -> Vec<u8> {
        let mut rows = map.cells().rows().map(|row| {
            row.iter()
                .map(|cell| cell.letter())
                .join(self.between_letters)
        });
        (rows.join(self.between_rows) + self.at_end).into()
    }
}

impl Default for FileForm {
    fn default() -> Self {
        Self::RIGHT
    }
}
