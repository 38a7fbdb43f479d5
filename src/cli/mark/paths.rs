//! Paths as seen from the current folder, and from the record's.

use std::fs;
use std::path::{Path, PathBuf};

/// Whether `inner` is `outer` or lies in `outer`, through any links. Neither path need exist yet.
pub fn is_within(inner: &Path, outer: &Path) -> bool {
    resolved(inner).starts_with(resolved(outer))
}

pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    let absolute = std::path::absolute(path).unwrap_or(path.into());
    for part in absolute.components() {
        match part {
            std::path::Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}

/// The last part is kept even if it is a link, since a program or a grade book is known by that name.
fn in_resolved_folder(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(&Path::new(".").join(folder)).join(name),
        _ => resolved(path),
    }
}

/// Makes a path relative to `record` if it may move with the course. Any other path stays absolute.
pub fn from_record(path: &Path, record: &Path) -> PathBuf {
    let (target, record) = (in_resolved_folder(path), resolved(record));
    let is_near = |course: &Path| course.parent().is_some() && target.starts_with(course);
    let moves = path.is_relative()
        || is_near(&resolved(Path::new(".")))
        || record.parent().is_some_and(is_near);
    let from_shared = record.ancestors().enumerate().find_map(|(up, shared)| {
        let way_up = PathBuf::from_iter(if up == 0 { vec!["."] } else { vec![".."; up] });
        Some(way_up.join(target.strip_prefix(shared).ok()?))
    });
    from_shared.filter(|_| moves).unwrap_or(path.into())
}

/// The reverse of [`from_record`].
pub fn from_here(path: &Path, record: &Path) -> PathBuf {
    if path.is_absolute() {
        return path.into();
    }
    let target = in_resolved_folder(&resolved(record).join(path));
    let within = target.strip_prefix(resolved(Path::new(".")));
    within.map_or(target.clone(), |rest| Path::new(".").join(rest))
}
