//! Which files are submissions, and what each is called.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::process::is_executable;
use crate::text::visible_entries;

/// The name that the assignment asks for. It settles which of several C files is meant.
pub(super) const SOURCE_FILE: &str = "coursework.c";
/// An unpacked archive often adds a folder or two.
const DEEPEST_FOLDER: usize = 3;

#[derive(Debug, Clone)]
pub enum HandedIn {
    Source(PathBuf),
    Executable(PathBuf),
    /// Why there is nothing to run.
    Missing(String),
}

impl HandedIn {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Source(path) | Self::Executable(path) => Some(path),
            Self::Missing(_) => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Submission {
    pub name: String,
    pub program: HandedIn,
    path: PathBuf,
}

#[derive(Debug, Default)]
pub struct Found {
    pub submissions: Vec<Submission>,
    /// Files in a class's folder that are not programs.
    pub passed_over: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: cannot read it: {}", .0.display(), .1)]
pub struct PathError(PathBuf, io::Error);

/// In the order of `paths`, and within a folder in order of name.
pub fn find_submissions(paths: &[PathBuf]) -> Result<Found, PathError> {
    let mut found = Found::default();
    for path in paths {
        let unreadable = |error| PathError(path.clone(), error);
        if !fs::metadata(path).map_err(unreadable)?.is_dir() {
            let program = program_at(path).unwrap_or(HandedIn::Missing(
                "it is neither a .c file nor an executable".into(),
            ));
            found.add(path, program);
            continue;
        }
        for entry in visible_entries(path).map_err(unreadable)? {
            match if entry.is_dir() {
                Some(program_within(&entry))
            } else {
                program_at(&entry)
            } {
                // What a source beside it was built into is not another submission.
                Some(HandedIn::Executable(built))
                    if built == entry && is_source(&built.with_extension("c")) => {}
                Some(program) => found.add(&entry, program),
                None => found.passed_over.push(entry),
            }
        }
    }
    found.tell_namesakes_apart();
    Ok(found)
}

impl Found {
    fn add(&mut self, path: &Path, program: HandedIn) {
        let name = if is_source(path) {
            path.file_stem()
        } else {
            path.file_name()
        };
        self.submissions.push(Submission {
            name: name.unwrap_or_default().to_string_lossy().into(),
            program,
            path: path.into(),
        });
    }

    /// By their folders' names, and failing that by their paths.
    fn tell_namesakes_apart(&mut self) {
        let other_names: [fn(&Path) -> &OsStr; 2] = [
            |path| {
                path.parent()
                    .and_then(Path::file_name)
                    .unwrap_or(path.as_os_str())
            },
            Path::as_os_str,
        ];
        for other_name in other_names {
            let mut bearers = HashMap::new();
            for submission in &self.submissions {
                *bearers.entry(submission.name.clone()).or_insert(0) += 1;
            }
            for submission in self
                .submissions
                .iter_mut()
                .filter(|submission| bearers[&submission.name] > 1)
            {
                submission.name = other_name(&submission.path).to_string_lossy().into();
            }
        }
    }
}

fn is_source(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("c"))
}

/// Files from a Windows disk are all marked executable, so the content must agree.
fn is_program(path: &Path) -> bool {
    const BEGINNINGS: [&[u8]; 5] = [
        b"\x7FELF",
        b"#!",
        b"MZ",
        b"\xCF\xFA\xED\xFE",
        b"\xCA\xFE\xBA\xBE",
    ];
    let mut start = [0; 4];
    is_executable(path)
        && fs::File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && BEGINNINGS
            .iter()
            .any(|beginning| start.starts_with(beginning))
}

fn program_at(path: &Path) -> Option<HandedIn> {
    if is_source(path) {
        Some(HandedIn::Source(path.into()))
    } else {
        is_program(path).then(|| HandedIn::Executable(path.into()))
    }
}

/// The one program in a student's folder. Of equally likely ones, the shallowest is meant.
fn program_within(folder: &Path) -> HandedIn {
    let mut levels = vec![visible_entries(folder).unwrap_or_default()];
    while levels.len() < DEEPEST_FOLDER {
        let folders = levels[levels.len() - 1]
            .iter()
            .filter(|path| !path.is_symlink());
        levels.push(
            folders
                .flat_map(|folder| visible_entries(folder).unwrap_or_default())
                .collect(),
        );
    }
    let is_coursework = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(SOURCE_FILE))
    };
    for is_candidate in [is_coursework, is_source, is_program] {
        for level in &levels {
            let mut programs = level
                .iter()
                .filter(|path| is_candidate(path))
                .filter_map(|path| program_at(path));
            match (programs.next(), programs.next()) {
                (Some(program), None) => return program,
                (Some(_), Some(_)) => {
                    return HandedIn::Missing(format!(
                        "the folder holds several programs; name the one to mark {SOURCE_FILE}"
                    ));
                }
                (None, _) => {}
            }
        }
    }
    HandedIn::Missing(format!(
        "the folder holds no .c file and no executable within {DEEPEST_FOLDER} levels"
    ))
}
