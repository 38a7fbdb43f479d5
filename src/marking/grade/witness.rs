//! The run that showed something, and the lines of the student's source that it showed.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::{decode, escaped, lines, printable, shortened};

const LONGEST_TEXT: usize = 2500;
const LONGEST_LINE: usize = 110;
const MOST_LINES: usize = 5;

/// The lines that a trace led to, the likeliest first.
#[derive(Debug, Clone, Default)]
pub struct Place {
    pub lines: Vec<u32>,
    /// What the trace showed about the first line. It is empty where the fault's text says that.
    pub caption: &'static str,
}

impl From<Vec<u32>> for Place {
    fn from(lines: Vec<u32>) -> Self {
        Self { lines, caption: "" }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// Numbers of lines in the student's file, the likeliest first.
    pub lines: Vec<u32>,
    /// Those lines as feedback quotes them. [`Self::quote`] fills it in.
    pub excerpt: String,
    /// The excerpt begins with this sentence.
    #[serde(skip)]
    pub caption: &'static str,
    /// The map or the answers that the run was given.
    pub input: Option<String>,
    /// The beginning of what the program printed.
    pub output: Option<String>,
}

impl Witness {
    pub fn of_run(input: &[u8], output: &[u8]) -> Self {
        Self {
            input: Some(as_text(input)),
            output: Some(as_text(output)),
            ..Self::default()
        }
    }

    pub fn at_lines(self, lines: impl IntoIterator<Item = u32>) -> Self {
        Self {
            lines: lines.into_iter().collect(),
            ..self
        }
    }

    /// Puts the lines of `place` first.
    pub fn at(mut self, place: &Place) -> Self {
        if !place.lines.is_empty() {
            self.lines.splice(..0, place.lines.iter().copied());
            self.caption = place.caption;
        }
        self
    }

    /// Shows the likeliest line with its neighbours and an arrow, and then the others.
    /// A line that holds nothing but a brace says nothing, and is dropped.
    pub fn quote(&mut self, source: &[u8]) {
        if self.lines.is_empty() {
            return;
        }
        let source = decode(source);
        let source: Vec<_> = lines(&source).collect();
        let text = |number: u32| source.get((number as usize).checked_sub(1)?).copied();
        let has_code =
            |&number: &u32| text(number).is_some_and(|line| line.contains(char::is_alphanumeric));
        // The caption is about the first line alone.
        if !has_code(&self.lines[0]) {
            self.caption = "";
        }
        let with_code = self.lines.iter().copied().filter(has_code);
        self.lines = with_code.unique().take(MOST_LINES).collect();
        let Some((&first, others)) = self.lines.split_first() else {
            return;
        };
        let show = |number: u32| {
            let line = shortened(&text(number)?.replace('\t', "    "), LONGEST_LINE);
            let arrow = if number == first { "-->" } else { "   " };
            let row = format!("  {arrow}{number:>4} | {line}");
            Some(row.trim_end().to_owned())
        };
        let neighbours = first.saturating_sub(1)..=first + 1;
        let mut shown: Vec<_> = neighbours.clone().filter_map(show).collect();
        let elsewhere: Vec<_> = others
            .iter()
            .copied()
            .filter(|number| !neighbours.contains(number))
            .filter_map(show)
            .collect();
        if !elsewhere.is_empty() {
            shown.push("See also:".into());
        }
        let caption = (!self.caption.is_empty()).then(|| self.caption.into());
        self.excerpt = caption.into_iter().chain(shown).chain(elsewhere).join("\n");
    }
}

/// Keeps line ends, shows other control codes, and cuts a long text short.
fn as_text(bytes: &[u8]) -> String {
    let start = &bytes[..bytes.len().min(LONGEST_TEXT)];
    let text = String::from_utf8_lossy(start)
        .split('\n')
        .map(|line| printable(&escaped(line)))
        .join("\n");
    if start.len() < bytes.len() {
        text + "..."
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_line_has_an_arrow_and_its_neighbours() {
        let mut witness = Witness::default().at_lines([5, 4, 4, 1, 99, 0]);
        witness.quote(b"void fail(void);\r\n\r\nint main(void) {\r\n\tfail();\r\n}");
        assert_eq!(witness.lines, [4, 1]);
        let expected = [
            "        3 | int main(void) {",
            "  -->   4 |     fail();",
            "        5 | }",
            "See also:",
            "        1 | void fail(void);",
        ];
        assert_eq!(witness.excerpt, expected.join("\n"));
    }

    #[test]
    fn a_run_is_kept_as_harmless_text() {
        let witness = Witness::of_run(b"L\r\n\x1b[2J", &[b'x'; 9000]);
        assert_eq!(witness.input.unwrap(), "L\\r\n\\u{1b}[2J");
        assert_eq!(witness.output.unwrap().len(), LONGEST_TEXT + 3);
    }
}
