//! The folder of `--out`, which is the course's record.
//!
//! A run takes the record through four phases, and each phase consumes the last: [`Opened`],
//! [`Enrolled`], [`Marked`] and [`Published`]. Nothing is written until enrolment has checked every input.
//! From then on each file is replaced whole, in an order that lets the next run go on from any point.

mod adjustments;
mod decisions;
mod enrolment;
mod entry;
mod folder;
mod publishing;
mod recovery;
mod release;
mod results;
mod reuse;
mod review;
mod settings;
mod settling;
mod sources;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::adjustments::ADJUSTMENTS;
use self::decisions::{DecidedFor, MendedCopy};
pub use self::entry::Entry;
use self::folder::Folder;
use self::review::Review;
use super::gradebook::{History, Place, Plan};
use super::intake::{Hash, MOST_LISTED, Stem, Student};
use crate::text::{decode, listed};

pub const INDEX: &str = "record.json";
pub const FLAGS: &str = "flags.txt";
/// A copy of `adjustments.csv` as the last run read it.
const LAST_READ: &str = ".adjustments-last-read";
pub const FEEDBACK: &str = "feedback";
pub const SUBFOLDERS: [&str; 5] = [FEEDBACK, "results", "sources", "mended", "kept"];
/// The format of the index and of each result.
const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct RecordError {
    path: PathBuf,
    cause: String,
}

/// The record as the last run left it, locked for this run.
pub struct Opened(Store);

/// The record with this run's download stored in it, and with staff's decisions read.
pub struct Enrolled {
    store: Store,
    plan: Option<Plan>,
    /// The students of this download come first, and students who handed in nothing come last.
    students: Vec<StudentRecord>,
}

/// The record with every student marked and settled. An interrupted run does not reach this phase.
pub struct Marked {
    store: Store,
    pub plan: Option<Plan>,
    pub students: Vec<StudentRecord>,
    /// The warnings about staff's decisions wait until the grades are published.
    warnings: Vec<String>,
}

/// The record with its generated files up to date.
pub struct Published(Folder);

/// What the flags say about releasing grades.
#[derive(Clone, Copy)]
pub struct Policy {
    /// Whoever needs a look is held.
    pub holds_looks: bool,
    /// Our grade replaces one in the book that we did not write.
    pub overwrites: bool,
}

/// What this run knows of one student, apart from the marks.
pub struct StudentRecord {
    pub entry: Entry,
    /// The student's rows in the grade book.
    pub places: Vec<Place>,
    /// The version of the submission at the beginning of this run.
    earlier_work: Option<Hash>,
    mended: Option<MendedCopy>,
}

/// The files that every phase works on.
struct Store {
    folder: Folder,
    index: Index,
    /// The folder had a `record.json` at the beginning of this run.
    had_index: bool,
    /// The ending of a source's name, with its dot.
    ending: String,
}

/// What `record.json` holds.
#[derive(Default, Serialize, Deserialize)]
struct Index {
    version: u64,
    assignment: String,
    students: Vec<Entry>,
    /// The submission that each mended copy was made for, under `mended STEM`. Release 0.1.0 also had
    /// `adjustment STEM`, for a student's rows.
    decisions: BTreeMap<String, DecidedFor>,
    #[serde(default)]
    reviews: BTreeMap<Stem, Review>,
    /// The grades at the end of the last run. `None` means that the run gave no grade.
    grades: BTreeMap<Stem, Option<f64>>,
    /// The hash of each generated file, by path. A file that is being replaced has its old hash too.
    written: BTreeMap<String, Vec<Hash>>,
    /// The settings of the last run that was published.
    #[serde(default)]
    settings: SettingValues,
    /// What was put in each column of the grade book. An older record has `None`. Its histories are then
    /// guessed, and kept under the empty header until a column is filled.
    #[serde(default)]
    filled: Option<BTreeMap<String, BTreeMap<Stem, History>>>,
}

/// The value of each setting that decides marking or publishing, by its name.
pub type SettingValues = BTreeMap<String, String>;

/// What the user should be told.
#[derive(Default)]
pub struct Notices {
    pub facts: Vec<String>,
    pub warnings: Vec<String>,
}

impl Notices {
    /// Puts a list of `items` between the two parts of a warning. With no items, there is no warning.
    fn warn_of(&mut self, before: &str, items: &[String], after: &str) {
        if !items.is_empty() {
            let items = listed(items, MOST_LISTED);
            self.warnings.push(format!("{before} {items}{after}"));
        }
    }
}

impl Index {
    /// The error is the cause, and what to do.
    fn parse(text: &str) -> Result<Self, String> {
        let damaged = |cause: &dyn Display| {
            format!("{cause}; mend that, or delete the file to have it made again")
        };
        let json: Value = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let version = json["version"].as_u64().unwrap_or(VERSION);
        if version > VERSION {
            return Err(format!(
                "a later release wrote this record, in version {version}; use that release"
            ));
        }
        let index: Self = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let mut stems = index.students.iter().map(|entry| &entry.stem);
        match stems.clone().all(Stem::is_safe) && stems.all_unique() {
            true => Ok(index),
            false => Err(damaged(
                &"each student's stem must be a file's name of its own",
            )),
        }
    }

    /// Assumes that the last run's grades went into a book.
    fn likely_histories(&self) -> BTreeMap<Stem, History> {
        let history =
            |(stem, grade): (&Stem, &Option<f64>)| Some((stem.clone(), History::of((*grade)?)));
        self.grades.iter().filter_map(history).collect()
    }

    /// What was put in the column that `plan` fills.
    fn histories(&mut self, plan: &Plan) -> &mut BTreeMap<Stem, History> {
        let columns = self.filled.get_or_insert_default();
        let unplaced = columns.remove("").unwrap_or_default();
        columns.entry(plan.header().into()).or_insert(unplaced)
    }
}

impl Opened {
    /// `assignment` is the assignment's kind.
    pub fn new(path: &Path, assignment: &str, source_name: &str) -> Result<Self, RecordError> {
        let folder = Folder::lock(path)?;
        let stored = folder.read(INDEX)?;
        let had_index = stored.is_some();
        let mut index = match stored {
            Some(bytes) => Index::parse(&decode(&bytes)).map_err(|why| folder.error(INDEX, why))?,
            None => recovery::index_of(&folder, assignment)?,
        };
        if index.filled.is_none() {
            index.filled = Some([(String::new(), index.likely_histories())].into());
        }
        if index.assignment != assignment {
            let cause = format!(
                "this folder holds the record of the {}, not of the {assignment}; give that --assignment, \
                 or another --out",
                index.assignment
            );
            return Err(folder.error(INDEX, cause));
        }
        let ending = source_name.rfind('.').map_or("", |dot| &source_name[dot..]);
        Ok(Self(Store {
            folder,
            index,
            had_index,
            ending: ending.into(),
        }))
    }

    /// Where each submission was found, also those that have been replaced.
    pub fn origins(&self) -> impl Iterator<Item = &String> {
        self.0.index.students.iter().flat_map(|entry| {
            let replaced = entry.replaced.iter().map(|(_, path)| path);
            replaced.chain([&entry.origin.path])
        })
    }

    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.0.index.students.iter().map(|entry| &entry.student)
    }
}
