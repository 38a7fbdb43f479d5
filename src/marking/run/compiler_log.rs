//! What a compiler said of a source.

use crate::text::{decode, lines, shortened};

use super::runner::Run;

const MOST_WARNINGS: usize = 50;
const MOST_ERRORS: usize = 5;
pub(super) const LONGEST_MESSAGE: usize = 300;

/// Some compilers give these warnings unasked, and others never do. Each counts only if the flags ask for it.
const UNASKED: [&str; 2] = ["format-security", "unterminated-string-initialization"];

/// What only Windows has, and what to do instead.
const WINDOWS_ONLY: [(&str, &str); 16] = [
    ("windows.h", "take it out, with the calls that need it"),
    ("conio.h", "take it out, with any call of getch"),
    ("direct.h", "take it out, with the calls that need it"),
    ("io.h", "use stdio.h"),
    ("tchar.h", "use char, and the functions of string.h"),
    ("stdafx.h", "take it out"),
    (
        "getch",
        "take it out: the program must end without a key being pressed",
    ),
    ("Sleep", "take it out"),
    ("errno_t", "use int"),
    ("fopen_s", "write file = fopen(name, \"r\")"),
    ("scanf_s", "use scanf, without the sizes"),
    ("fscanf_s", "use fscanf, without the sizes"),
    ("sscanf_s", "use sscanf, without the sizes"),
    ("printf_s", "use printf"),
    ("strcpy_s", "use strcpy"),
    ("strtok_s", "use strtok"),
];

pub struct CompilerLog(String);

impl CompilerLog {
    pub fn of(build: &Run) -> Self {
        Self(format!(
            "{}\n{}",
            decode(&build.stderr),
            decode(&build.stdout)
        ))
    }

    /// A warning with no line of source is the linker's or the driver's, and not the student's.
    pub fn warnings(&self, command: &str) -> Vec<String> {
        let is_at_a_line = |line: &&str| {
            let place = line.split_once(": warning:").map(|(place, _)| place);
            place.is_some_and(|place| {
                place.contains(':')
                    && place.ends_with(|c: char| c.is_ascii_digit())
                    && !place.starts_with('/')
            })
        };
        let is_unasked = |line: &str| {
            let mut flags = UNASKED.iter().map(|name| format!("-W{name}"));
            flags.any(|flag| line.ends_with(&format!("[{flag}]")) && !command.contains(&flag))
        };
        let warnings = lines(&self.0).filter(is_at_a_line);
        (warnings
            .filter(|line| !is_unasked(line))
            .take(MOST_WARNINGS))
        .map(|line| shortened(line, LONGEST_MESSAGE))
        .collect()
    }

    /// The first few errors, or failing that the first line. `javac` names a missing symbol on a later line.
    pub fn errors(&self) -> Vec<String> {
        let mut errors: Vec<String> = Vec::new();
        for line in lines(&self.0) {
            // A compiler indents the source that it quotes.
            let is_error = !line.starts_with([' ', '\t'])
                && (line.contains("error:") || line.contains("undefined reference"));
            let only_sums_up = !errors.is_empty()
                && (line.contains("ld returned") || line.contains("linker command"));
            // Apple's linker writes `"_name", referenced from:`.
            if let Some(name) = line.trim().strip_suffix("\", referenced from:") {
                let name = name.trim_start_matches("\"_");
                errors.push(format!("undefined reference to `{name}'"));
            }
            match (errors.last_mut(), line.trim().strip_prefix("symbol:")) {
                (Some(last), Some(symbol)) => *last += &format!(": {}", symbol.trim()),
                _ if is_error && !only_sums_up => errors.push(line.into()),
                _ => {}
            }
        }
        if errors.is_empty() {
            errors.extend(
                lines(&self.0)
                    .find(|line| !line.trim().is_empty())
                    .map(String::from),
            );
        }
        errors
            .iter()
            .take(MOST_ERRORS)
            .map(|error| shortened(error, LONGEST_MESSAGE))
            .collect()
    }
}

/// A sentence for each name in `errors` that exists only on Windows.
pub fn windows_advice(errors: &[String]) -> Vec<String> {
    let words = || {
        errors
            .iter()
            .flat_map(|error| error.split(|c: char| !(c.is_alphanumeric() || "_./".contains(c))))
    };
    // Windows ignores case in a file's name, and C never does in a function's.
    let is_named = |name: &str| {
        words().any(|word| match name.ends_with(".h") {
            true => word.eq_ignore_ascii_case(name),
            false => word.trim_start_matches('_') == name,
        })
    };
    let named = WINDOWS_ONLY
        .iter()
        .filter(|(name, _)| !cfg!(windows) && is_named(name));
    named
        .map(|(name, advice)| format!("{name} exists only on Windows; {advice}."))
        .collect()
}

/// Clang accepts, with a warning, an array whose size is a `const` variable.
pub fn refused_by_gcc(warnings: &[String]) -> Option<String> {
    let advice = "GCC refuses this program, because an array's size is a variable. \
        Use #define for the size.";
    let is_folded = |warning: &String| warning.contains("array folded to constant array");
    warnings.iter().any(is_folded).then(|| advice.into())
}

/// The 12 in `a.c:12`, as a compiler, a sanitizer, `addr2line` or a Java stack writes it.
pub fn line_named(text: &str, source_name: &str) -> Option<u32> {
    let (before, after) = text.split_once(&format!("{source_name}:"))?;
    let is_whole_name = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let digits = after.split(|c: char| !c.is_ascii_digit()).next();
    digits.filter(|_| is_whole_name)?.parse().ok()
}

pub fn lines_named(messages: &[String], source_name: &str) -> Vec<u32> {
    messages
        .iter()
        .filter_map(|message| line_named(message, source_name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_that_only_some_compilers_give_counts_only_if_it_was_asked_for() {
        let log = CompilerLog("a.c:1:2: warning: format not a literal [-Wformat-security]".into());
        assert_eq!(log.warnings("cc -Wall").len(), 0);
        assert_eq!(log.warnings("cc -Wformat-security").len(), 1);
    }

    #[test]
    fn only_warnings_at_a_line_of_source_count() {
        let log = CompilerLog(
            "cc1: warning: option '-fpermissive' is not for C\na.c:3:9: warning: unused\n\
             a.c:(.text+0x15): warning: the `gets' function is dangerous\n/tmp/x/a.c:7: warning: the `gets' function"
                .into(),
        );
        assert_eq!(log.warnings("cc"), ["a.c:3:9: warning: unused"]);
        assert_eq!(lines_named(&log.warnings("cc"), "a.c"), [3]);
    }

    #[test]
    fn javacs_errors_name_their_symbols() {
        let log = "P4.java:5: error: cannot find symbol\n  rwo++; // error: y\n  ^\n  symbol:   variable \
            rwo\nP4.java:9: error: x";
        let expected = [
            "P4.java:5: error: cannot find symbol: variable rwo",
            "P4.java:9: error: x",
        ];
        assert_eq!(CompilerLog(log.into()).errors(), expected);
    }

    #[test]
    fn apples_linker_names_a_missing_function() {
        let log = "Undefined symbols for architecture arm64:\n  \"_prinf\", referenced from:\n      \
            _main in a.o\nld: symbol(s) not found for architecture arm64\nclang: error: linker command failed";
        let errors = CompilerLog(log.into()).errors();
        assert_eq!(errors, ["undefined reference to `prinf'"]);
    }

    #[cfg(not(windows))]
    #[test]
    fn a_name_from_windows_is_matched_as_a_whole_word() {
        let advice = |error: &str| windows_advice(&[error.into()]);
        assert_eq!(
            advice("undefined reference to `fscanf_s'"),
            ["fscanf_s exists only on Windows; use fscanf, without the sizes."]
        );
        assert_eq!(
            advice("a.c:1:10: fatal error: Windows.h: No such file").len(),
            1
        );
        assert_eq!(
            advice("error: stdio.h, sys/io.h, sleep and getchar"),
            [""; 0]
        );
    }
}
