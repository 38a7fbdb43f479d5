//! From the paths that the user gave to one submission for each student.
//!
//! Finding the class reads little but names. A student's files are read by [`Submission::open`].

mod archive;
mod canvas;
mod choice;
mod download;
mod entry;
mod hash;
mod layout;
mod names;
mod plain;
mod roster;
mod source;
mod stem;
mod survey;
mod turns;
mod wrapper;

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::choice::{HandedIn, MOST_LISTED};
use self::download::Upload;
use self::entry::{Entry, Unreadable};
pub use self::hash::Hash;
pub use self::layout::System;
pub use self::names::safe_file_name;
use self::names::{Tier, ending, is_litter};
pub use self::roster::Roster;
pub use self::source::{MAX_SOURCE_BYTES, for_compiler};
pub use self::stem::Stem;
use super::Toolchain;
use crate::text::{listed, printable};

const MOST_FILES_IN_CLASS: usize = 500_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// No two submissions share a name.
    pub name: String,
    /// What a grade book calls the student.
    pub id: String,
    pub system: Option<System>,
    /// The group that handed in the work, where the grade book or Canvas's names show it.
    pub group: Option<String>,
    /// The name under which the system's bulk upload attaches a file to this submission.
    pub upload_name: Option<String>,
}

impl Student {
    /// A student whom no learning system named.
    pub fn called(name: &str) -> Self {
        Self {
            name: name.into(),
            id: name.into(),
            system: None,
            group: None,
            upload_name: None,
        }
    }

    /// A lone coursework.c says nothing of its owner, so only its path identifies the student.
    pub fn is_nameless(&self, toolchain: &Toolchain) -> bool {
        self.id.to_lowercase() == names::stem(&toolchain.source_name).to_lowercase()
    }

    /// Two systems may give one id to different students.
    pub fn has_other_system_than(&self, other: &Self) -> bool {
        self.system.is_some() && other.system.is_some() && self.system != other.system
    }
}

/// The name, with the id unless the name has the id already.
pub fn name_with_id(name: &str, id: &str) -> String {
    match name == id || name.ends_with(&format!("({id})")) {
        true => name.into(),
        false => format!("{name} ({id})"),
    }
}

impl fmt::Display for Student {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&name_with_id(&self.name, &self.id))
    }
}

#[derive(Clone)]
pub struct Submission {
    pub student: Student,
    /// What is known before any file is read.
    pub receipt: Receipt,
    pub origin: Origin,
    entries: Vec<Entry>,
    /// The student's other submissions in the same command, which this one replaces.
    earlier: Vec<Submission>,
}

impl Submission {
    /// Each of the student's submissions in this command. This one comes last.
    pub fn with_earlier(&self) -> impl Iterator<Item = &Self> {
        self.earlier.iter().chain([self])
    }
}

/// What tells a student's newer submission from an older submission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Where the submission was found, with the download's path.
    pub path: String,
    /// Blackboard's time, or Canvas's file id. A later attempt sorts later.
    pub attempt: Option<String>,
}

/// What a student handed in, and how the marker took those files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The source or executable that was marked.
    pub file: Option<String>,
    pub other_files: Vec<String>,
    pub submitted: Option<String>,
    pub is_late: bool,
    /// What was unusual, but clear.
    pub notes: Vec<String>,
    /// Why a person should look.
    pub needs_look: Vec<String>,
    /// The hash and name of each source, if there are several. Staff may choose a different one from ours.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<(Hash, String)>,
    /// This hash stands in for the program's where there is no program, so that a new submission is noticed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files_hash: Option<Hash>,
}

pub struct Found {
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
pub struct PathError(String, Unreadable);

pub struct Intake<'a> {
    pub toolchain: &'a Toolchain,
    pub roster: Roster,
}

/// A path that the user gave.
enum Given {
    Student(Entry),
    Class(Vec<Entry>),
}

impl Intake<'_> {
    /// Each path is one student's.
    pub fn each(&self, paths: &[PathBuf]) -> Result<Found, PathError> {
        let student = |entry| plain::lone_student(entry, self.toolchain);
        let students = entries_at(paths)?.into_iter().map(student).collect();
        Ok(Found {
            submissions: with_unique_names(plain::named_apart(students)),
            warnings: Vec::new(),
        })
    }

    /// Each folder or zip is a class. Plain submissions come in the order of `paths` and then of
    /// name, and the submissions of downloads follow.
    pub fn classes(&self, paths: &[PathBuf]) -> Result<Found, PathError> {
        let mut warnings = Vec::new();
        let given = self.open(entries_at(paths)?, &mut warnings)?;
        // One file's name is too little to show a download.
        if matches!(given[..], [Given::Student(_)]) && self.roster.is_empty() {
            return self.each(paths);
        }
        let entries: Vec<_> = given
            .iter()
            .flat_map(|given| match given {
                Given::Student(entry) => std::slice::from_ref(entry),
                Given::Class(entries) => entries,
            })
            .collect();
        let mut labels = download::labels(&entries, &self.roster).into_iter();
        let (mut uploads, mut students) = (Vec::new(), Vec::new());
        let mut unless_uploaded = |entry: Entry| match labels.next().flatten() {
            Some(label) => {
                uploads.push(Upload { label, entry });
                None
            }
            None => Some(entry),
        };
        for given in given {
            match given {
                Given::Student(entry) => {
                    let entry = unless_uploaded(entry);
                    students.extend(entry.map(|entry| plain::lone_student(entry, self.toolchain)));
                }
                Given::Class(entries) => {
                    if entries.iter().any(Entry::is_in_zip_that_repeats_a_name) {
                        warnings.push(
                            "a zip holds two files of one name, and only the last is read".into(),
                        );
                    }
                    let plain = entries.into_iter().filter_map(&mut unless_uploaded);
                    let plain = plain.filter(|entry| !is_litter(&entry.name)).collect();
                    students.extend(self.plain_class(plain, &mut warnings));
                }
            }
        }
        let mut submissions = plain::named_apart(students);
        submissions.extend(download::students(uploads, &self.roster, self.toolchain));
        Ok(Found {
            submissions: with_unique_names(submissions),
            warnings,
        })
    }

    fn plain_class(&self, entries: Vec<Entry>, warnings: &mut Vec<String>) -> Vec<Submission> {
        let asked = entries.iter().find(|entry| self.is_asked_for(entry));
        let asked = asked.map(|entry| entry.path.clone());
        let (students, passed_over) = plain::students(entries, self.toolchain, &self.roster);
        let ending = ending(&self.toolchain.source_name);
        if !passed_over.is_empty() {
            let paths = listed(&passed_over, MOST_LISTED);
            let verb = if passed_over.len() == 1 { "is" } else { "are" };
            warnings.push(format!(
                "{paths} {verb} neither a .{ending} file nor an executable, and {verb} not marked"
            ));
        }
        warnings.extend(asked.filter(|_| students.len() > 1).map(|path| {
            format!("the folder of {path} is taken for a class; if it is one student's, add --each")
        }));
        students
    }

    fn is_asked_for(&self, entry: &Entry) -> bool {
        Tier::of(&entry.name, self.toolchain) == Some(Tier::Asked)
    }

    fn holds_uploads(&self, entries: &[Entry]) -> bool {
        let entries: Vec<_> = entries.iter().collect();
        download::labels(&entries, &self.roster)
            .iter()
            .any(Option::is_some)
    }

    fn open(&self, roots: Vec<Entry>, warnings: &mut Vec<String>) -> Result<Vec<Given>, PathError> {
        let is_alone = roots.len() == 1;
        // As from `mark download/*`.
        if !is_alone && self.holds_uploads(&roots) {
            return Ok(vec![Given::Class(roots)]);
        }
        let open = |root: Entry| {
            if !root.is_folder_or_zip() {
                return Ok(Given::Student(root));
            }
            match root.children_of_class(MOST_FILES_IN_CLASS) {
                Ok(entries) => Ok(Given::Class(self.unwrapped(&root, entries, warnings))),
                // One of many zips may be a student's, and must not cost the batch.
                Err(_) if root.is_zip() && !is_alone => Ok(Given::Student(root)),
                Err(why) => Err(PathError(root.path, why)),
            }
        };
        roots.into_iter().map(open).collect()
    }
}

fn entries_at(paths: &[PathBuf]) -> Result<Vec<Entry>, PathError> {
    let entry = |path: &PathBuf| {
        Entry::at(path).map_err(|error| PathError(path.display().to_string(), error.into()))
    };
    paths.iter().map(entry).collect()
}

/// The names that several students have.
fn shared_names(class: &[Submission]) -> HashSet<String> {
    let names = class.iter().map(|submission| &submission.student.name);
    names.duplicates().cloned().collect()
}

/// Namesakes get their ids, and failing that a number. Names differ even when shown on a terminal.
pub fn with_unique_names(mut submissions: Vec<Submission>) -> Vec<Submission> {
    let shared = shared_names(&submissions);
    let mut taken = HashSet::new();
    for submission in &mut submissions {
        let Student {
            name, id, system, ..
        } = &mut submission.student;
        if shared.contains(name) && name != id {
            *name = format!("{name} ({id})");
        }
        let first_choice = name.clone();
        let mut number = 1;
        while !taken.insert(printable(name)) {
            number += 1;
            *name = format!("{first_choice} ({number})");
        }
        if system.is_none() {
            id.clone_from(name);
        }
    }
    submissions
}
