//! Where results and messages go.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::text::{draft_of, printable, replace_file};

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Writes a result to stdout. A closed pipe is no error, so the command keeps its own status.
pub fn print<T: Default>(write: impl FnOnce(&mut Stdout) -> io::Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|value| out.flush().map(|()| value)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(T::default()),
        written => written.context("cannot write the output"),
    }
}

/// Writes a line to stderr. If even that fails, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// Warns that each flag that was given has no effect. `when` ends the sentence, as in "with --exact".
pub fn warn_if_given(flags: &[(&str, bool)], when: &str) {
    for (flag, _) in flags.iter().filter(|(_, given)| *given) {
        warn(format_args!("{flag} has no effect {when}"));
    }
}

/// True on a terminal, unless `NO_COLOR` is set. On Windows, asking turns escape codes on.
pub fn stdout_takes_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never
}

/// A file that is known to be writable before long work begins, and replaced only when whole.
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = format!("cannot write {}", path.display());
        if let Ok(existing) = fs::metadata(path) {
            ensure!(existing.is_file(), "{cannot}: it is not a plain file");
            let is_read_only = existing.permissions().readonly();
            ensure!(!is_read_only, "{cannot}: it is read-only");
        }
        // This trial draft is deleted at once, so that an interrupted run leaves nothing behind.
        draft_of(&fs::canonicalize(path).unwrap_or(path.into())).context(cannot)?;
        Ok(Self(path.into()))
    }

    pub fn write(
        self,
        content: impl FnOnce(&mut BufWriter<NamedTempFile>) -> io::Result<()>,
    ) -> Result<()> {
        replace_file(&self.0, content).with_context(|| format!("cannot write {}", self.0.display()))
    }
}
