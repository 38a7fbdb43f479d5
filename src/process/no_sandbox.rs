//! Only 64-bit Linux can confine a child.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn has_sandbox() -> bool {
    false
}

pub fn confine(_: &mut Command, _: &Path, _: &[PathBuf], _: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
