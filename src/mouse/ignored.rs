//! The lines of a program's output that were no valid command.

use crate::text::counted;

/// A line that is no valid command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidLine {
    /// Shortened, and safe to print.
    pub text: String,
    /// Why it is no command, or how to write it.
    pub advice: String,
}

impl std::fmt::Display for InvalidLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\" ({})", self.text, self.advice)
    }
}

#[derive(Default)]
pub struct IgnoredLines {
    pub count: u64,
    pub first: Option<InvalidLine>,
    /// The latest ignored line since the last reply, blank lines aside. The program may be waiting
    /// for a reply to that line.
    pub unanswered: Option<InvalidLine>,
}

impl IgnoredLines {
    pub fn add(&mut self, line: InvalidLine) {
        self.count += 1;
        self.first.get_or_insert_with(|| line.clone());
        if !line.text.trim().is_empty() {
            self.unanswered = Some(line);
        }
    }

    pub fn first_text(&self) -> Option<&str> {
        Some(&self.first.as_ref()?.text)
    }

    /// `None` if no line was ignored.
    pub fn summary(&self) -> Option<String> {
        let first = self.first.as_ref()?;
        Some(format!(
            "ignored {} on stdout, starting with {first}",
            counted(self.count, "line")
        ))
    }

    /// What to tell the author of a program that has fallen silent.
    pub fn advice_on_silence(&self) -> String {
        match &self.unanswered {
            Some(line) => format!(
                "it probably waits for a reply to the ignored line {line}, or does not flush stdout"
            ),
            None => "flush stdout after each command, and wait for no reply to a drawing".into(),
        }
    }
}
