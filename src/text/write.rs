//! Replacing a file only when the new one is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use tempfile::NamedTempFile;

/// An empty file beside `path`, named `.NAME.` and six random characters. It is deleted when dropped.
pub fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let name = path.file_name().unwrap_or_default().display();
    let mut builder = tempfile::Builder::new();
    let prefix = format!(".{name}.");
    builder
        .prefix(&prefix)
        .make_in(folder_of(path), |draft| File::create_new(draft))
}

/// If `path` is a link, this replaces its target and keeps the link.
pub fn replace_file(
    path: &Path,
    content: impl FnOnce(&mut BufWriter<NamedTempFile>) -> io::Result<()>,
) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or(path.into());
    let draft = draft_of(path)?;
    // A folder that is shared with a virtual machine may refuse to set a mode, or to sync a folder.
    let _ = fs::metadata(path).and_then(|old| draft.as_file().set_permissions(old.permissions()));
    let mut out = BufWriter::new(draft);
    content(&mut out)?;
    let draft = out.into_inner()?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}
