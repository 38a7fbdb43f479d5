//! A zip, whose files are read into memory one at a time. Nothing is ever unpacked to disk.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::read::{ZipArchiveMetadata, ZipFileEntry};
use zip::result::ZipError;
use zip::{CompressionMethod as Method, ZipArchive, ZipReadOptions};

use super::Unreadable;
use crate::text::read_limited;

pub struct Zip {
    directory: Arc<ZipArchiveMetadata>,
    stored: Stored,
}

enum Stored {
    /// The file is opened again for each read, so that threads share nothing and no file stays open.
    Disk(PathBuf),
    Memory(Vec<u8>),
}

impl Zip {
    pub fn on_disk(path: &Path, most_files: usize) -> Result<Self, Unreadable> {
        let directory = ZipArchive::new(BufReader::new(File::open(path)?))?.metadata();
        if directory.len() > most_files {
            return Err(Unreadable::TooManyFiles(most_files));
        }
        let stored = Stored::Disk(path.into());
        Ok(Self { directory, stored })
    }

    pub fn in_memory(bytes: Vec<u8>, most_files: usize) -> Result<Self, Unreadable> {
        // Counting first refuses a huge directory before that directory takes memory.
        const DIRECTORY_RECORD: &[u8] = b"PK\x01\x02";
        let mut records = bytes.windows(4).filter(|four| *four == DIRECTORY_RECORD);
        if records.nth(most_files).is_some() {
            return Err(Unreadable::TooManyFiles(most_files));
        }
        let directory = ZipArchive::new(Cursor::new(&bytes))?.metadata();
        let stored = Stored::Memory(bytes);
        Ok(Self { directory, stored })
    }

    pub fn len(&self) -> usize {
        self.directory.len()
    }

    /// Of two files with one name, only the last can be read.
    pub fn repeats_a_name(&self) -> bool {
        self.directory.has_duplicate_names()
    }

    pub fn file(&self, index: usize) -> Result<ZipFileEntry<'_>, Unreadable> {
        Ok(self.directory.entry(index)?)
    }

    pub fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        let file = self.file(index)?;
        if file.encrypted() {
            return Err(Unreadable::Password);
        }
        if ![Method::STORE, Method::DEFLATE, Method::DEFLATE64].contains(&file.compression()) {
            return Err(Unreadable::Compression(match file.compression() {
                Method::BZIP2 => "bzip2",
                Method::LZMA => "LZMA",
                Method::ZSTD => "Zstandard",
                Method::XZ => "XZ",
                Method::PPMD => "PPMd",
                _ => "a rare method",
            }));
        }
        match &self.stored {
            Stored::Disk(path) => inflate(file, BufReader::new(File::open(path)?)),
            Stored::Memory(bytes) => inflate(file, Cursor::new(bytes)),
        }
    }
}

/// A read gives no more than the size that the zip states, which is all that the caller has allowed for.
fn inflate(file: ZipFileEntry, mut zip: impl Read + Seek) -> Result<Vec<u8>, Unreadable> {
    let size = file.size();
    let content = file.with_reader(&mut zip, ZipReadOptions::new())?;
    read_limited(content, size).map_err(|error| match Unreadable::from(error) {
        Unreadable::Io(error) => ZipError::Io(error).into(),
        _ => Unreadable::Damaged,
    })
}

impl From<ZipError> for Unreadable {
    fn from(error: ZipError) -> Self {
        match error {
            // A damaged zip can ask for a seek that the system calls invalid.
            ZipError::Io(error)
                if error.raw_os_error().is_some()
                    && error.kind() != std::io::ErrorKind::InvalidInput =>
            {
                Self::Io(error)
            }
            ZipError::UnsupportedArchive(_) => Self::OtherZip,
            _ => Self::Damaged,
        }
    }
}

/// The folders and the name in a zipped file's path. No part leads out of the zip.
pub fn path_parts(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|byte| matches!(byte, b'/' | b'\\'))
        .filter(|part| !matches!(*part, b"" | b"." | b".."))
}
