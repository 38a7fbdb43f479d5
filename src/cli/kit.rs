//! Writes the files that a student starts from.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::Status;
use super::output::print;
use crate::text::printable;

/// `dir` must be new or empty, so that no student's work is overwritten.
pub fn write(dir: &Path, files: &[(&str, impl AsRef<[u8]>)], how_to_run: &str) -> Result<Status> {
    let name = dir.display();
    ensure!(!dir.is_file(), "{name}: this is a file; name a new folder");
    let mut entries = fs::create_dir_all(dir)
        .and_then(|()| fs::read_dir(dir))
        .with_context(|| format!("cannot make the folder {name}"))?;
    ensure!(
        entries.next().is_none(),
        "{name}: the folder is not empty; name a new one"
    );
    for (file, content) in files {
        let path = dir.join(file);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
    }
    print(|out| {
        let names = files.iter().map(|(file, _)| file).join(", ");
        writeln!(out, "Wrote {names} to {}", printable(&name.to_string()))?;
        writeln!(out, "In that folder, {how_to_run}.")
    })?;
    Ok(Status::Success)
}
