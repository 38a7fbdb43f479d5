//! What `--format gradescope` does differently: a student is waiting, so there are always results.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::cli::wrong_flags;
use crate::marking::intake::{Found, Intake, MOST_LISTED};
use crate::marking::report::gradescope::Visibility;
use crate::text::{listed, printable, visible_entries};

pub fn visibility() -> impl TypedValueParser<Value = Visibility> {
    PossibleValuesParser::new(Visibility::VARIANTS).try_map(|name| name.parse::<Visibility>())
}

/// Gives the message for a student whose upload lacks the file.
/// A missing folder is a mistake in the command, which is the staff's.
pub fn missing_file(paths: &[PathBuf]) -> Option<String> {
    let [path] = paths else { return None };
    if path.symlink_metadata().err()?.kind() != io::ErrorKind::NotFound {
        return None;
    }
    let name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let folder = Path::new(".").join(path.parent()?);
    let files = visible_entries(&folder)
        .ok()
        .filter(|_| path.extension().is_some())?;
    let found = if files.is_empty() {
        "nothing".into()
    } else {
        listed(files.iter().map(|file| name(file)), MOST_LISTED)
    };
    Some(format!(
        "There is no file named {}. You handed in {found}. Give your program exactly that name, \
         and hand it in again, outside any folder.",
        name(path)
    ))
}

/// A folder with nothing to mark, or with the file that was asked for, is one student's upload.
pub fn one_submission(intake: &Intake, paths: &[PathBuf], is_each: bool) -> Result<Found> {
    let as_class = (!is_each).then(|| intake.classes(paths));
    let holds_source = |path: &Path| path.join(&intake.toolchain.source_name).exists();
    let found = match (as_class, paths) {
        (Some(Ok(found)), [path]) if !found.submissions.is_empty() && !holds_source(path) => found,
        (Some(found), [_, _, ..]) => found?,
        _ => intake.each(paths)?,
    };
    match found.submissions.len() {
        count @ 2.. => Err(wrong_flags(format!(
            "--format gradescope is for one submission, and there are {count}; \
             --each takes a folder as one student's"
        ))),
        _ => Ok(found),
    }
}
