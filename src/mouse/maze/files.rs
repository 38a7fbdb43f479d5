use std::path::PathBuf;

use crate::text::{is_read_me, visible_entries};

/// The files that `paths` name, in order, with each folder's own in order of name.
/// A path that cannot be listed is kept, so that reading it reports why.
pub fn maze_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        match visible_entries(path) {
            Ok(mut entries) => {
                // A link to a folder could lead round in a circle, and a pipe could block.
                entries.retain(|entry| {
                    if entry.is_dir() {
                        !entry.is_symlink()
                    } else {
                        entry.is_file() && !is_read_me(entry)
                    }
                });
                files.extend(maze_files(&entries));
            }
            Err(_) => files.push(path.clone()),
        }
    }
    files
}
