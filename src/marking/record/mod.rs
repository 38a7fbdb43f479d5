//! The folder of `--out`, which is the course's record.
//!
//! A run changes nothing until [`Record::save`]. From then on every file is replaced whole, in an order
//! that lets the next run go on from any point.

mod adjustments;
mod decisions;
mod enrolment;
mod folder;
mod marking;
mod publishing;
mod recovery;
mod results;
mod settling;
mod sources;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::adjustments::ADJUSTMENTS;
use self::decisions::{DecidedFor, Decisions};
pub use self::enrolment::Entry;
use self::folder::{Folder, Hash};
pub use self::marking::Marked;
use super::Toolchain;
use super::intake::{Roster, Submission};

pub const INDEX: &str = "record.json";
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

/// What `record.json` holds. The maps have a student's [`Entry::stem`], or a file's path, as their key.
#[derive(Default, Serialize, Deserialize)]
struct Index {
    version: u64,
    assignment: String,
    students: Vec<Entry>,
    /// The submission that each adjustment and each mended copy was made for.
    decisions: BTreeMap<String, DecidedFor>,
    /// The grades at the end of the last run.
    grades: BTreeMap<String, Option<f64>>,
    /// What we wrote to each file that we generate. While files are being replaced, each has its old hash too.
    written: BTreeMap<String, Vec<Hash>>,
}

/// What the user should be told.
#[derive(Default)]
pub struct News {
    pub facts: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct Record {
    folder: Folder,
    /// Its list of students is stale: `entries` replaces that list when it is saved.
    index: Index,
    /// The folder had a readable `record.json` at the beginning of this run.
    had_index: bool,
    /// The ending of a source's name, with its dot.
    ending: String,
    /// Those of this download come first, and those who handed in nothing last.
    entries: Vec<Entry>,
    /// Each student's submission at the beginning of this run, by stem.
    earlier_work: HashMap<String, Hash>,
    decisions: Decisions,
    pub news: News,
}

impl Record {
    /// Takes the folder for this run alone. `assignment` is the assignment's kind.
    pub fn open(path: &Path, assignment: &str, source_name: &str) -> Result<Self, RecordError> {
        let folder = Folder::lock(path)?;
        let json = folder.read_json(INDEX)?;
        let version = json.as_ref().and_then(|json| json.get("version")?.as_u64());
        if let Some(version) = version.filter(|&version| version > VERSION) {
            let cause = format!(
                "a later release wrote this record, in version {version}; use that release"
            );
            return Err(folder.error(INDEX, cause));
        }
        let stored = json.and_then(|json| serde_json::from_value::<Index>(json).ok());
        let stored = stored.filter(|index| index.students.iter().all(Entry::has_safe_stem));
        let had_index = stored.is_some();
        let mut index = stored.map_or_else(|| recovery::index_of(&folder, assignment), Ok)?;
        if index.assignment != assignment {
            let cause = format!(
                "this folder holds the record of the {}, not of the {assignment}; give that --assignment, \
                 or another --out",
                index.assignment
            );
            return Err(folder.error(INDEX, cause));
        }
        let entries = std::mem::take(&mut index.students);
        Ok(Self {
            earlier_work: entries
                .iter()
                .filter_map(|entry| Some((entry.stem.clone(), entry.work.version()?)))
                .collect(),
            ending: source_name
                .rfind('.')
                .map_or("", |dot| &source_name[dot..])
                .into(),
            folder,
            index,
            had_index,
            entries,
            decisions: Decisions::default(),
            news: News::default(),
        })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The path of a file in the record.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path(name)
    }

    pub fn add_students_to(&self, roster: &mut Roster) {
        for Entry { student, .. } in &self.entries {
            roster.add(&student.id, &student.name);
        }
    }

    /// Stores the class and its sources. `submissions` are those that were enrolled.
    pub fn save(
        &mut self,
        submissions: &[Submission],
        toolchain: &Toolchain,
    ) -> Result<(), RecordError> {
        if !self.had_index && (self.folder.keep(INDEX)?.is_some() || !self.earlier_work.is_empty())
        {
            self.news.warnings.push(format!(
                "{INDEX} was damaged or missing, and is made again from results/; check that {ADJUSTMENTS} \
                 and mended/ still suit any student who has handed in again"
            ));
        }
        self.save_index()?;
        [FEEDBACK, "mended"]
            .into_iter()
            .try_for_each(|name| self.folder.create_subfolder(name))?;
        self.folder
            .write_if_missing(ADJUSTMENTS, &format!("{}\n", adjustments::HEADER.join(",")))?;
        // Git would otherwise change line ends on Windows, and every file would seem to be edited.
        self.folder
            .write_if_missing(".gitattributes", "* -text\n")?;
        self.save_sources(submissions, toolchain)
    }

    fn save_index(&mut self) -> Result<(), RecordError> {
        self.index.students = self
            .entries
            .iter()
            .filter(|entry| !entry.is_absent())
            .cloned()
            .collect();
        self.index
            .students
            .sort_by(|one, other| one.stem.cmp(&other.stem));
        self.folder.write_json(INDEX, &self.index)
    }
}
