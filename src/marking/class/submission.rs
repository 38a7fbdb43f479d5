//! Which files are submissions, and what each is called.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::process::is_executable;
use crate::text::visible_entries;

/// The name that the assignment asks for. It settles which of several C files is meant.
pub(super) const SOURCE_FILE: &str = "coursework.c";
/// An unpacked archive often adds a folder or two.
const DEEPEST_FOLDER: usize = 3;

#[derive(Debug, Clone)]
pub enum Program {
    Source(PathBuf),
    Executable(PathBuf),
    /// Why there is nothing to run.
    Missing(String),
}

#[derive(Debug, Clone)]
pub struct Submission {
    pub name: String,
    pub program: Program,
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
            let program = program_at(path).unwrap_or(Program::Missing(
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
                Some(program) => found.add(&entry, program),
                None => found.passed_over.push(entry),
            }
        }
    }
    found.tell_namesakes_apart();
    Ok(found)
}

impl Found {
    fn add(&mut self, path: &Path, program: Program) {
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

    fn tell_namesakes_apart(&mut self) {
        let mut bearers = HashMap::new();
        for submission in &self.submissions {
            *bearers.entry(submission.name.clone()).or_insert(0) += 1;
        }
        for submission in self
            .submissions
            .iter_mut()
            .filter(|submission| bearers[&submission.name] > 1)
        {
            submission.name = submission.path.display().to_string();
        }
    }
}

fn is_source(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("c"))
}

fn program_at(path: &Path) -> Option<Program> {
    // Files from a Windows disk are all marked executable, so a document's ending outranks that.
    const DOCUMENTS: [&str; 8] = ["txt", "md", "pdf", "docx", "csv", "json", "zip", "h"];
    let is_document = path.extension().is_some_and(|ending| {
        DOCUMENTS
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    });
    if is_source(path) {
        Some(Program::Source(path.into()))
    } else {
        (is_executable(path) && !is_document).then(|| Program::Executable(path.into()))
    }
}

/// The one program in a student's folder, from the shallowest level that has any.
fn program_within(folder: &Path) -> Program {
    let mut level = vec![folder.to_owned()];
    for _ in 0..DEEPEST_FOLDER {
        let entries: Vec<_> = level
            .iter()
            .flat_map(|folder| visible_entries(folder).unwrap_or_default())
            .collect();
        let tests: [&dyn Fn(&Path) -> bool; 3] =
            [&|path| path.ends_with(SOURCE_FILE), &is_source, &|_| true];
        for is_candidate in tests {
            let mut programs: Vec<_> = entries
                .iter()
                .filter(|path| is_candidate(path))
                .filter_map(|path| program_at(path))
                .collect();
            match programs.pop() {
                Some(program) if programs.is_empty() => return program,
                Some(_) => {
                    return Program::Missing(format!(
                        "the folder holds several programs; name the one to mark {SOURCE_FILE}"
                    ));
                }
                None => {}
            }
        }
        level = entries
            .into_iter()
            .filter(|path| path.is_dir() && !path.is_symlink())
            .collect();
    }
    Program::Missing("the folder holds no .c file and no executable".into())
}
