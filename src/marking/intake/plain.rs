//! A class that no learning system named: each file or folder is a student, and gives the name.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::entry::{Allowance, Entry};
use super::names::{Tier, ending, is_other_archive, stem};
use super::source::reads_as_program;
use super::{Origin, Receipt, Roster, Student, Submission};
use crate::marking::Toolchain;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Folder,
    Source,
    Executable,
    /// An archive, or a source with another ending.
    Unusual,
    Other,
}

fn kind(entry: &Entry, toolchain: &Toolchain) -> Kind {
    let is_program = || entry.is_program(&mut Allowance::for_executables());
    match Tier::of(&entry.name, toolchain) {
        _ if entry.is_folder() => Kind::Folder,
        Some(Tier::Asked | Tier::Copy | Tier::Source) => Kind::Source,
        // A file that cannot be read gets a row, which says why.
        _ if is_program().unwrap_or(true) => Kind::Executable,
        _ if entry.is_zip() || entry.is_link() || is_other_archive(&entry.name) => Kind::Unusual,
        Some(Tier::Text) if !reads_as_program(entry) => Kind::Other,
        Some(_) => Kind::Unusual,
        None => Kind::Other,
    }
}

fn name_of<'a>(entry: &'a Entry, kind: Kind, toolchain: &Toolchain) -> &'a str {
    let name = entry.name.as_str();
    let inner = ending(stem(name));
    match kind {
        Kind::Folder | Kind::Executable => name,
        Kind::Unusual if inner == "tar" || inner == ending(&toolchain.source_name) => {
            stem(stem(name))
        }
        _ => stem(name),
    }
}

/// Takes a path that the user gave as one student's, whatever the path holds.
pub fn lone_student(entry: Entry, toolchain: &Toolchain) -> Submission {
    let name = match kind(&entry, toolchain) {
        Kind::Other => &entry.name,
        kind => name_of(&entry, kind, toolchain),
    };
    submission(name, &entry)
}

fn submission(name: &str, entry: &Entry) -> Submission {
    let mut entry = entry.clone();
    if entry.is_folder() {
        entry.name.clear();
    }
    Submission {
        student: Student::called(name),
        origin: Origin {
            path: entry.path.clone(),
            attempt: None,
        },
        entries: vec![entry],
        earlier: Vec::new(),
        receipt: Receipt::default(),
    }
}

/// The students in one folder, and the paths of the files that are nobody's.
pub fn students(
    entries: Vec<Entry>,
    toolchain: &Toolchain,
    roster: &Roster,
) -> (Vec<Submission>, Vec<String>) {
    let entries: Vec<_> = entries
        .into_iter()
        .map(Entry::followed)
        .map(|entry| (kind(&entry, toolchain), entry))
        .collect();
    let (mut sources, mut files_per_name) = (HashSet::new(), HashMap::<_, usize>::new());
    for (kind, entry) in entries.iter().filter(|(kind, _)| *kind != Kind::Other) {
        let name = name_of(entry, *kind, toolchain);
        *files_per_name.entry(name).or_default() += 1;
        if *kind == Kind::Source {
            sources.insert(name);
        }
    }
    // An executable `ann` beside `ann.c` is no second student.
    let was_built_here = |name: &str| {
        sources.contains(name)
            || (["exe", "out"].contains(&ending(name).as_str()) && sources.contains(stem(name)))
    };

    let (mut students, mut passed_over) = (Vec::new(), Vec::new());
    for (kind, entry) in &entries {
        let name = name_of(entry, *kind, toolchain);
        let namesakes = files_per_name.get(name).copied().unwrap_or(0);
        match kind {
            Kind::Executable if was_built_here(name) => {}
            Kind::Other if namesakes > 0 || !roster.has(name) => {
                passed_over.push(entry.path.clone());
            }
            Kind::Unusual if namesakes > 1 => students.push(submission(&entry.name, entry)),
            _ => students.push(submission(name, entry)),
        }
    }
    (students, passed_over)
}

/// Tells namesakes apart by their folders' names, and failing that by their paths.
pub fn named_apart(mut class: Vec<Submission>) -> Vec<Submission> {
    let other_names: [fn(&str) -> &str; 2] = [
        |path| {
            let folder = Path::new(path).parent().and_then(Path::file_name);
            let folder = folder.and_then(|name| name.to_str()).unwrap_or(path);
            folder.strip_suffix(".zip").unwrap_or(folder)
        },
        |path| path,
    ];
    for other_name in other_names {
        let shared = super::shared_names(&class);
        for own in &mut class {
            if shared.contains(&own.student.name) {
                own.student = Student::called(other_name(&own.origin.path));
            }
        }
    }
    class
}
