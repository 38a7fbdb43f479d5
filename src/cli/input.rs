//! A named file, or stdin.

use std::ffi::OsString;
use std::fmt;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::text::{ReadError, read_file, read_limited};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
    /// An error begins with the input's name.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>> {
        self.bytes(limit)
            .map_err(|error| anyhow!("{self}: {error}"))
    }

    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::Stdin => read_limited(io::stdin().lock(), limit),
            Self::File(path) => read_file(path, limit),
        }
    }
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::Stdin
        } else {
            Self::File(argument.into())
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("stdin"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
