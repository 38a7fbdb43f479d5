//! A folder for one run: how full the program has made it, and its removal whatever is in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::system::unlock;

const MAX_ENTRIES: usize = 1000;
/// Windows keeps a program's file locked for a moment after the program has ended.
const REMOVAL_PAUSES_MS: [u64; 4] = [1, 10, 100, 1000];

/// A job's folder, inside an empty private one, so that `../name` reaches nobody's file. Both are removed when it is dropped.
pub struct ScratchFolder {
    parent: PathBuf,
    path: PathBuf,
}

impl ScratchFolder {
    pub fn new() -> io::Result<Self> {
        let parent = tempfile::Builder::new()
            .prefix("island-escape-")
            .tempdir()?;
        unlock(parent.path());
        let path = parent.path().join("run");
        fs::create_dir(&path)?;
        let parent = parent.keep();
        Ok(Self { parent, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn parent(&self) -> &Path {
        &self.parent
    }

    /// Nothing if the program has removed the folder.
    pub fn entries(&self) -> io::Result<Vec<fs::DirEntry>> {
        unlock(&self.parent);
        match entries(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries,
        }
    }

    /// Subfolders are moved to the top before they are emptied, so that no depth is too great.
    fn remove(&self) -> io::Result<()> {
        let (mut unread, mut moved) = (entries(&self.parent)?, 0_u64);
        unread.retain(|entry| remove_file(&entry.path()).is_err());
        let mut folders: Vec<_> = unread.iter().map(fs::DirEntry::path).collect();
        while let Some(folder) = folders.pop() {
            for entry in entries(&folder)? {
                if entry.file_type()?.is_dir() {
                    moved += 1;
                    let at_top = self.parent.join(format!("island-escape-{moved}"));
                    unlock(&entry.path());
                    fs::rename(entry.path(), &at_top)?;
                    folders.push(at_top);
                } else {
                    remove_file(&entry.path())?;
                }
            }
            fs::remove_dir(folder)?;
        }
        fs::remove_dir_all(&self.parent)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        for pause in REMOVAL_PAUSES_MS {
            if self.remove().is_ok() || !self.parent.exists() {
                return;
            }
            thread::sleep(Duration::from_millis(pause));
        }
    }
}

/// A link is never followed: it has no entries.
fn entries(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    if !fs::symlink_metadata(folder)?.is_dir() {
        return Ok(Vec::new());
    }
    unlock(folder);
    fs::read_dir(folder)?.collect()
}

fn remove_file(path: &Path) -> io::Result<()> {
    // Only on Windows does a file's own mode prevent its removal.
    if cfg!(windows) {
        unlock(path);
    }
    fs::remove_file(path)
}

/// Whether it holds more than `max_bytes`, or too many files, at any depth.
pub fn is_overfull(folder: &Path, max_bytes: u64) -> bool {
    let (mut unread, mut count, mut bytes) = (vec![folder.to_owned()], 0, 0_u64);
    while let Some(folder) = unread.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            // On Windows, an entry's own size is out of date while the file is open.
            match fs::symlink_metadata(entry.path()) {
                Ok(found) if found.is_dir() => unread.push(entry.path()),
                Ok(found) => bytes = bytes.saturating_add(found.len()),
                Err(_) => {}
            }
            count += 1;
            if count > MAX_ENTRIES || bytes > max_bytes {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_count_at_any_depth_and_read_only_ones_are_removed() {
        let folder = ScratchFolder::new().unwrap();
        let top = folder.path().to_owned();
        fs::create_dir_all(top.join("a/b")).unwrap();
        fs::write(top.join("one"), [0; 60]).unwrap();
        fs::write(top.join("a/b/two"), [0; 40]).unwrap();
        assert!(!is_overfull(&top, 100));
        assert!(is_overfull(&top, 99));

        for name in ["a/b/two", "a/b", "a", "one", ""] {
            let mut permissions = fs::metadata(top.join(name)).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(top.join(name), permissions).unwrap();
        }
        drop(folder);
        assert!(!top.exists());
    }

    #[cfg(unix)]
    #[test]
    fn removal_follows_no_link() {
        let (folder, outside) = (ScratchFolder::new().unwrap(), ScratchFolder::new().unwrap());
        let top = folder.path().to_owned();
        fs::write(outside.path().join("kept"), "").unwrap();
        fs::create_dir(top.join("a")).unwrap();
        for link in ["link", "a/link"] {
            std::os::unix::fs::symlink(outside.path(), top.join(link)).unwrap();
        }
        drop(folder);
        assert!(!top.exists() && outside.path().join("kept").exists());
    }
}
