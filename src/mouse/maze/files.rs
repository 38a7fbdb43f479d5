//! Finding maze files in folders.

use std::path::{Path, PathBuf};

use crate::text::{is_read_me, visible_entries};

/// `path` itself, or the files in and below it if it is a folder, in order of name.
/// A path that cannot be listed is kept, so that reading it reports why.
pub fn maze_files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = visible_entries(path) else {
        return vec![path.into()];
    };
    // A link to a folder could lead round in a circle, and a pipe could block.
    let is_wanted = |entry: &&PathBuf| {
        if entry.is_dir() {
            !entry.is_symlink()
        } else {
            entry.is_file() && !is_read_me(entry)
        }
    };
    entries
        .iter()
        .filter(is_wanted)
        .flat_map(|entry| maze_files(entry))
        .collect()
}
