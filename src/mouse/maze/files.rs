use std::path::{Path, PathBuf};

use crate::text::visible_entries;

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
                        entry.is_file() && !is_about_the_mazes(entry)
                    }
                });
                files.extend(maze_files(&entries));
            }
            Err(_) => files.push(path.clone()),
        }
    }
    files
}

fn is_about_the_mazes(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| {
        ["README", "LICENSE", "LICENCE", "COPYING"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name))
    })
}
