//! Where results and messages go.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::text::printable;

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Writes a result to stdout.
pub fn print<T>(write: impl FnOnce(&mut Stdout) -> io::Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)
        .and_then(|value| out.flush().map(|()| value))
        .context("cannot write the output")
}

/// Writes a line to stderr. If even that fails, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// True on a terminal, unless `NO_COLOR` is set. On Windows, asking turns escape codes on.
pub fn stdout_takes_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never
}

/// A file that is known to be writable before long work begins, and replaced only when whole.
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn open(path: &Path) -> Result<Self> {
        // Following a link replaces its target and keeps the link.
        let file = Self(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            bail!("cannot write {}: it is not a plain file", path.display());
        }
        // This trial draft is deleted at once, so that an interrupted run leaves nothing behind.
        file.draft()
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(file)
    }

    pub fn write(
        self,
        content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        let replace = || {
            let draft = self.draft()?;
            let mut out = BufWriter::new(draft.as_file());
            content(&mut out)?;
            out.into_inner()?.sync_all()?;
            draft.persist(&self.0).map_err(io::Error::from)
        };
        replace()
            .map(drop)
            .with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().unwrap_or(Path::new("."));
        // Made by `File`, it gets a user's usual permissions and not a temporary file's.
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }
}
