use std::ffi::OsString;
use std::fmt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

/// A command split as a shell would split it, to be run without one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CommandLine {
    program: OsString,
    arguments: Vec<OsString>,
}

impl CommandLine {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
        }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// This command, with all of `inner` as further arguments.
    pub fn around(self, inner: Self) -> Self {
        self.with([inner.program]).with(inner.arguments)
    }

    /// Fixes a program such as `./run` to its place in `folder`. A bare name is still sought on `PATH`.
    pub fn found_from(self, folder: &Path) -> Self {
        self.with_path(|program| path::absolute(folder.join(program)).unwrap_or(program.into()))
    }

    /// Changes the path of a program that is named by a path. A bare name stays.
    pub fn with_path(mut self, change: impl FnOnce(&Path) -> PathBuf) -> Self {
        if Path::new(&self.program).components().count() > 1 {
            self.program = change(Path::new(&self.program)).into();
        }
        self
    }

    pub fn words(&self) -> impl Iterator<Item = &OsString> {
        [&self.program].into_iter().chain(&self.arguments)
    }

    /// The whole command, as it would be typed.
    pub fn in_full(&self) -> String {
        let is_plain = |word: &str| {
            word.chars()
                .all(|c| c.is_alphanumeric() || "-_=,./".contains(c))
        };
        let typed = |word: &OsString| match word.to_string_lossy() {
            word if is_plain(&word) && !word.is_empty() => word.into_owned(),
            word => quoted_for_shell(&word),
        };
        self.words().map(typed).collect::<Vec<_>>().join(" ")
    }

    pub fn in_folder(&self, folder: &Path) -> Command {
        let Self { program, arguments } = self.clone().found_from(folder);
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder);
        command
    }
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = match cfg!(windows) {
            // The quotes round `--cc "C:\Program Files\gcc.exe"` never reach us.
            true if Path::new(text).is_file() => Some(vec![text.into()]),
            true => split_as_windows(text),
            false => shlex::split(text),
        };
        let mut words = words
            .ok_or("a quote in the command is not closed")?
            .into_iter();
        Ok(Self::new(words.next().ok_or("the command is empty")?).with(words))
    }
}

/// The rules of Microsoft's C library: double quotes group words, and a backslash is special only
/// before one. A word may also be wholly in single quotes, as in PowerShell.
fn split_as_windows(text: &str) -> Option<Vec<String>> {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (word, after) = match rest.strip_prefix('\'') {
            Some(quoted) => quoted
                .split_once('\'')
                .map(|(word, after)| (word.into(), after))?,
            None => first_windows_word(rest)?,
        };
        words.push(word);
        rest = after.trim_start();
    }
    Some(words)
}

/// The word, and the text after it.
fn first_windows_word(text: &str) -> Option<(String, &str)> {
    let (mut word, mut is_quoted, mut backslashes) = (String::new(), false, 0);
    let mut letters = text.char_indices().peekable();
    while let Some((place, letter)) = letters.next() {
        if letter == '"' {
            word.truncate(word.len() - usize::div_ceil(backslashes, 2));
            if backslashes % 2 == 1
                || is_quoted && letters.next_if(|&(_, next)| next == '"').is_some()
            {
                word.push('"');
            } else {
                is_quoted = !is_quoted;
            }
        } else if letter.is_whitespace() && !is_quoted {
            return Some((word, &text[place..]));
        } else {
            word.push(letter);
        }
        backslashes = if letter == '\\' { backslashes + 1 } else { 0 };
    }
    (!is_quoted).then_some((word, ""))
}

/// A file's name as the user must type it at this system's prompt.
pub fn quoted_for_shell(name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/:._-".contains(letter);
    match cfg!(windows) {
        true if name.chars().all(is_plain) => name.into(),
        // No name on Windows holds a double quote.
        true => format!("\"{name}\""),
        false => shlex::try_quote(name).unwrap_or_default().into_owned(),
    }
}

/// The program's name.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Path::new(&self.program).display().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_nothing_is_expanded() {
        assert_eq!(
            "python3 'my mice/a.py' $HOME *".parse(),
            Ok(CommandLine::new("python3").with(["my mice/a.py", "$HOME", "*"]))
        );
        assert!("'open".parse::<CommandLine>().is_err());
        assert!(" ".parse::<CommandLine>().is_err());
    }

    #[test]
    fn on_windows_a_backslash_is_special_only_before_a_quote() {
        for (text, words) in [
            (r#""a b c" d e"#, &["a b c", "d", "e"][..]),
            (r#""ab\"c" "\\" d"#, &[r#"ab"c"#, r"\", "d"]),
            (r#"a\\\b d"e f"g h"#, &[r"a\\\b", "de fg", "h"]),
            (r#"a\\\"b c d"#, &[r#"a\"b"#, "c", "d"]),
            (r#"a\\\\"b c" d e"#, &[r"a\\b c", "d", "e"]),
            (r#"a"b"" c d""#, &[r#"ab" c d"#]),
            (
                r"C:\O'Brien\gcc.exe 'my mice\' ",
                &[r"C:\O'Brien\gcc.exe", r"my mice\"],
            ),
            (r#"\\server\gcc "" -O2"#, &[r"\\server\gcc", "", "-O2"]),
        ] {
            assert_eq!(split_as_windows(text).unwrap(), words, "{text}");
        }
        assert_eq!(split_as_windows(r#"gcc "open"#), None);
    }
}
