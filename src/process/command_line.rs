use std::ffi::OsString;
use std::fmt;
use std::path::{self, Path};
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
    pub fn found_from(mut self, folder: &Path) -> Self {
        if Path::new(&self.program).components().count() > 1
            && let Ok(program) = path::absolute(folder.join(&self.program))
        {
            self.program = program.into();
        }
        self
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
        let mut words = shlex::split(text)
            .ok_or("a quote in the command is not closed")?
            .into_iter();
        Ok(Self::new(words.next().ok_or("the command is empty")?).with(words))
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
}
