//! The files of a record: held by one run at a time, replaced only when whole, and never lost.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{ADJUSTMENTS, FLAGS, INDEX, LAST_READ, RecordError, SUBFOLDERS};
use crate::marking::intake::Hash;
use crate::text::{ReadError, read_file, replace_file};

const LOCK: &str = ".lock";
const MAX_FILE_BYTES: u64 = 256 << 20;

/// The methods of a folder take the path of a file within the folder, with `/` between the parts.
pub struct Folder {
    root: PathBuf,
    /// The system releases this lock even if we are killed.
    lock: Option<File>,
    is_new: bool,
}

impl Folder {
    pub fn lock(root: &Path) -> Result<Self, RecordError> {
        let mut folder = Self {
            root: root.into(),
            lock: None,
            is_new: !root.exists(),
        };
        let mut options = File::options();
        options.create(true).append(true).read(true);
        let lock = fs::create_dir_all(root)
            .and_then(|()| options.open(root.join(LOCK)))
            .map_err(|error| folder.cannot_write("", error))?;
        // A file system that has no locks must not keep anyone from marking.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = "the folder is in use by another run; wait for it to end";
            return Err(folder.error("", cause));
        }
        folder.lock = Some(lock);
        Ok(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.iter().chain(Path::new(name)).collect()
    }

    pub fn error(&self, name: &str, cause: impl ToString) -> RecordError {
        let (path, cause) = (self.path(name), cause.to_string());
        RecordError { path, cause }
    }

    fn cannot_write(&self, name: &str, error: io::Error) -> RecordError {
        self.error(name, format!("cannot write it: {error}"))
    }

    /// Gives `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, RecordError> {
        self.read_up_to(name, MAX_FILE_BYTES)
    }

    pub fn read_up_to(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, RecordError> {
        match read_file(&self.path(name), limit) {
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.error(name, error)),
            Ok(bytes) => Ok(Some(bytes)),
        }
    }

    pub fn create_subfolder(&self, name: &str) -> Result<(), RecordError> {
        fs::create_dir_all(self.path(name)).map_err(|error| self.cannot_write(name, error))
    }

    /// A file that already has these bytes is left alone.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), RecordError> {
        if self.read(name)?.as_deref() == Some(bytes) {
            return Ok(());
        }
        let path = self.path(name);
        let replace = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            replace_file(&path, |out| out.write_all(bytes))
        };
        replace().map_err(|error| self.cannot_write(name, error))
    }

    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<(), RecordError> {
        let mut bytes = Vec::new();
        crate::text::write_json(&mut bytes, value)
            .map_err(|error| self.cannot_write(name, error))?;
        self.write(name, &bytes)
    }

    pub fn delete(&self, name: &str) -> Result<(), RecordError> {
        fs::remove_file(self.path(name))
            .map_err(|error| self.error(name, format!("cannot delete it: {error}")))
    }

    /// Deletes the drafts that a killed run left. `is_generated` tells which names at the top of the folder are ours.
    pub fn clear_drafts(&self, is_generated: &dyn Fn(&str) -> bool) {
        let kept = SUBFOLDERS.map(|name| format!("kept/{name}"));
        let ours = SUBFOLDERS.into_iter().filter(|&name| name != "mended");
        for folder in ours.chain(kept.iter().map(String::as_str)).chain([""]) {
            let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
            for entry in entries.flatten() {
                // The draft of NAME is `.NAME.` and six random characters.
                let name = entry.file_name().to_string_lossy().into_owned();
                let parts = name
                    .strip_prefix('.')
                    .and_then(|name| name.rsplit_once('.'));
                if let Some((of, random)) = parts
                    && random.len() == 6
                    && (!folder.is_empty()
                        || is_generated(of)
                        || [INDEX, FLAGS, ADJUSTMENTS, LAST_READ, ".gitattributes"].contains(&of))
                {
                    // A draft that stays does no harm.
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    /// Writes a file that is staff's from then on.
    pub fn write_if_missing(&self, name: &str, text: &str) -> Result<(), RecordError> {
        match self.path(name).symlink_metadata() {
            Ok(_) => Ok(()),
            Err(_) => self.write(name, text.as_bytes()),
        }
    }

    /// Copies a file into `kept/` if the file exists, and gives the copy's path for a message.
    /// The copy's name includes part of the hash, so no copy replaces another.
    pub fn keep(&self, name: &str) -> Result<Option<String>, RecordError> {
        self.keep_unless(name, &[])
    }

    /// As [`Self::keep`], but a file whose hash is among `ours` needs no copy.
    pub fn keep_unless(&self, name: &str, ours: &[Hash]) -> Result<Option<String>, RecordError> {
        let Some(bytes) = self.read(name)? else {
            return Ok(None);
        };
        let is_ours = ours.contains(&Hash::of(&bytes));
        (!is_ours).then(|| self.keep_as(name, &bytes)).transpose()
    }

    /// As [`Self::keep`], for what the file held earlier.
    pub fn keep_as(&self, name: &str, bytes: &[u8]) -> Result<String, RecordError> {
        let hash = Hash::of(bytes);
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let copy = format!("kept/{stem}-{}{ending}", &hash.0[..12]);
        self.write(&copy, bytes)?;
        Ok(self.path(&copy).display().to_string())
    }
}

impl Drop for Folder {
    /// A run that was refused leaves no new folder behind.
    fn drop(&mut self) {
        if self.is_new && self.lock.take().is_some() && !self.path(INDEX).exists() {
            let _ = fs::remove_file(self.path(LOCK)).and_then(|()| fs::remove_dir(&self.root));
        }
    }
}
