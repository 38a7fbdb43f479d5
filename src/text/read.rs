//! Reading input whose size is not to be trusted.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read it: {0}")]
    Io(io::Error),
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
}

/// The file's bytes. A file known to be over `limit` is refused unread.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path).map_err(ReadError::Io)?;
    if file.metadata().is_ok_and(|file| file.len() > limit) {
        return Err(ReadError::TooLarge(limit));
    }
    read_limited(file, limit)
}

/// All of `source`, which may be endless.
pub fn read_limited(source: impl Read, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(1024);
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(ReadError::Io)?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge(limit));
    }
    Ok(bytes)
}

/// What a folder holds, in order of name, without what systems and archivers hide there.
pub fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX" {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// A README or a licence, which describes a folder and is not part of its content.
pub fn is_read_me(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| {
        ["README", "LICENSE", "LICENCE", "COPYING"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_itself_is_allowed() {
        let read = |length| read_limited(io::repeat(b'L').take(length), 1 << 20);
        assert_eq!(read(1 << 20).unwrap().len(), 1 << 20);
        assert!(matches!(read((1 << 20) + 1), Err(ReadError::TooLarge(_))));
        assert!(matches!(read(u64::MAX), Err(ReadError::TooLarge(_))));
    }
}
