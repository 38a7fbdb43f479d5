//! From [`Opened`] to [`Enrolled`]: who is in the record, and which submission of each student counts.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::adjustments::{ADJUSTMENTS, HEADER};
use super::entry::Work;
use super::sources::open;
use super::{Enrolled, Entry, FEEDBACK, INDEX, Notices, Opened, RecordError, Store, StudentRecord};
use crate::marking::Toolchain;
use crate::marking::gradebook::ids::loosely;
use crate::marking::gradebook::{Keyed, Plan};
use crate::marking::intake::{HandedIn, Hash, Receipt, Stem, Student, Submission, System};

impl Opened {
    /// Checks the download, the grade book and staff's decisions against one another, and only then stores
    /// the download. `plan` finds each student's rows in the book, and is given the download's students first.
    pub fn enrol<E: From<RecordError>>(
        self,
        download: &[Submission],
        toolchain: &Toolchain,
        ids_in_book: &HashSet<String>,
        takes_older: bool,
        plan: impl FnOnce(&[Keyed]) -> Result<Option<Plan>, E>,
        notices: &mut Notices,
    ) -> Result<Enrolled, E> {
        let mut store = self.0;
        let mut entries =
            store.merged_with(download, toolchain, ids_in_book, takes_older, notices)?;
        let mut taken = HashSet::from_iter(entries.iter().map(|entry| entry.stem.0.to_lowercase()));
        for entry in entries.iter_mut().filter(|entry| entry.stem.0.is_empty()) {
            entry.stem = Stem::unique(&entry.student.id, &mut taken);
        }
        let class = entries.iter().map(|entry| (&entry.stem, &entry.student));
        let mut plan = plan(&class.collect_vec())?;
        if let Some(plan) = &mut plan {
            entries.extend(absentees(plan, taken));
        }
        let mut students = store.student_records(entries, plan.as_ref());
        store.read_decisions(&mut students, notices)?;
        store.save_class(&students, notices)?;
        store.save_sources(&students, download, toolchain, notices)?;
        Ok(Enrolled {
            store,
            plan,
            students,
        })
    }
}

impl Store {
    /// Gives an entry for each submission, in order, and then the rest of the record's entries.
    fn merged_with(
        &self,
        download: &[Submission],
        toolchain: &Toolchain,
        ids_in_book: &HashSet<String>,
        takes_older: bool,
        notices: &mut Notices,
    ) -> Result<Vec<Entry>, RecordError> {
        let known = self.index.students.iter().cloned();
        let mut known = known.into_group_map_by(|entry| entry.student.id.clone());
        respell_ids(&mut known, download, ids_in_book);
        let (mut entries, mut newer, mut older) = (Vec::new(), Vec::new(), Vec::new());
        for submission in download {
            let (id, path) = (&submission.student.id, &submission.origin.path);
            let ending = &self.ending;
            let is_nameless = submission.student.is_nameless(toolchain);
            if is_nameless {
                notices.warnings.push(format!(
                    "{path} does not say whose it is; rename it to the student's id, with {ending}"
                ));
            }
            let may_be_same = |other: &Entry| !is_nameless || other.origin.path == *path;
            let mut counted = (submission.with_earlier())
                .find_map(|given| take_same_student(&mut known, &given.student, may_be_same));
            let mut is_older = false;
            for given in submission.with_earlier() {
                let entry = entry_of(given, toolchain)?;
                is_older =
                    !takes_older && counted.as_ref().is_some_and(|own| entry.is_older_than(own));
                counted = Some(match counted {
                    None => entry,
                    Some(earlier) if is_older => earlier,
                    Some(earlier) => {
                        if earlier.version().is_some() && !entry.has_same_work_as(&earlier) {
                            newer.push(id);
                        }
                        entry.in_place_of(earlier)
                    }
                });
            }
            older.extend(is_older.then(|| id.clone()));
            entries.extend(counted);
        }
        entries.extend(the_rest(known.into_values().concat(), download, notices));
        if !newer.is_empty() {
            let how = if takes_older { "the given" } else { "a newer" };
            let ids = newer.iter().dedup().join(", ");
            let fact = format!("Replaced by {how} submission: {ids}");
            notices.facts.push(fact);
        }
        let warning = "the record keeps a newer submission than this download's for:";
        let advice = "; to make these files count, add --take-older";
        notices.warn_of(warning, &older, advice);
        Ok(entries)
    }

    /// Joins each entry with what the grade book and the last run say of the student.
    fn student_records(&self, entries: Vec<Entry>, plan: Option<&Plan>) -> Vec<StudentRecord> {
        let places = plan.iter().flat_map(|plan| &plan.places);
        let places = places.into_group_map_by(|place| place.student.as_ref());
        let earlier = self.index.students.iter();
        let earlier: HashMap<_, _> = earlier.map(|entry| (&entry.stem, entry)).collect();
        let record = |entry: Entry| StudentRecord {
            places: (places.get(&Some(&entry.stem)).into_iter().flatten())
                .map(|&place| place.clone())
                .collect(),
            earlier_work: earlier.get(&entry.stem).and_then(|known| known.version()),
            mended: None,
            entry,
        };
        entries.into_iter().map(record).collect()
    }

    /// Writes the index, and the files and folders that a new record begins with.
    fn save_class(
        &mut self,
        class: &[StudentRecord],
        notices: &mut Notices,
    ) -> Result<(), RecordError> {
        let Self { folder, index, .. } = self;
        let had_work = index.students.iter().any(|entry| !entry.is_carried());
        if !self.had_index && had_work {
            notices.warnings.push(format!(
                "{INDEX} was missing, and is made again from results/; check that {ADJUSTMENTS} \
                 and mended/ still suit any student who has handed in again, and have every hold"
            ));
        }
        index.students = class.iter().map(|student| student.entry.clone()).collect();
        index.students.retain(|entry| entry.work != Work::Absent);
        index.students.sort_by_key(|entry| entry.stem.clone());
        folder.write_json(INDEX, index)?;
        folder.create_subfolder(FEEDBACK)?;
        folder.create_subfolder("mended")?;
        folder.write_if_missing(ADJUSTMENTS, &format!("{}\n", HEADER.join(",")))?;
        // Git would otherwise change line ends on Windows, and every file would seem to be edited.
        folder.write_if_missing(".gitattributes", "* -text\n")
    }
}

fn entry_of(submission: &Submission, toolchain: &Toolchain) -> Result<Entry, RecordError> {
    let (handed_in, receipt) = open(submission, toolchain)?;
    let work = match handed_in {
        HandedIn::Source(bytes) => Work::Source(Hash::of(bytes)),
        HandedIn::Executable { name, bytes } => {
            let hash = Hash::of(bytes);
            Work::Executable { name, hash }
        }
        HandedIn::Missing(why) => Work::Missing(why),
    };
    let mut entry = Entry::new(submission.student.clone(), work, receipt);
    entry.origin = submission.origin.clone();
    Ok(entry)
}

/// Keeps the students who are not in this download, unless their group's work now goes to others.
fn the_rest(mut rest: Vec<Entry>, download: &[Submission], notices: &mut Notices) -> Vec<Entry> {
    let uploads: HashSet<_> = download
        .iter()
        .flat_map(Submission::with_earlier)
        .filter(|own| own.student.system == Some(System::Moodle))
        .map(|own| &own.student.upload_name)
        .filter(|name| name.is_some())
        .collect();
    rest.sort_by_key(|entry| entry.stem.clone());
    let moved = rest.extract_if(.., |entry| uploads.contains(&entry.student.upload_name));
    notices.warn_of(
        "removed from the record, because the grade book no longer has them in their group:",
        &moved.map(|entry| entry.student.id).collect_vec(),
        "",
    );
    rest
}

/// Files the record's students under the download's spelling of their ids, which a person may have typed.
fn respell_ids(
    known: &mut HashMap<String, Vec<Entry>>,
    download: &[Submission],
    in_book: &HashSet<String>,
) {
    let given: HashSet<_> = download.iter().map(|own| &own.student.id).collect();
    let others = known.keys().filter(|id| !given.contains(id)).cloned();
    let others = others.into_group_map_by(|id| loosely(id));
    for Student { id, .. } in download.iter().map(|own| &own.student) {
        let Some([other]) = others.get(&loosely(id)).map(Vec::as_slice) else {
            continue;
        };
        let is_same = match [id, other].map(|id| in_book.contains(id)) {
            [true, true] => false,
            [false, false] => id.to_lowercase() == other.to_lowercase(),
            _ => true,
        };
        if is_same
            && !known.contains_key(id)
            && let Some(entries) = known.remove(other)
        {
            known.insert(id.clone(), entries);
        }
    }
}

/// Makes an entry for each id in the grade book that has no submission, and gives that entry the id's rows.
fn absentees(plan: &mut Plan, mut taken: HashSet<String>) -> Vec<Entry> {
    let (mut entries, mut stems) = (Vec::new(), HashMap::new());
    for place in &mut plan.places {
        let add = || {
            let mut entry =
                Entry::new(Student::called(&place.id), Work::Absent, Receipt::default());
            if !place.name.is_empty() {
                entry.student.name.clone_from(&place.name);
            }
            entry.receipt.notes.push("nothing was handed in".into());
            entry.stem = Stem::unique(&place.id, &mut taken);
            entries.push(entry.clone());
            entry.stem
        };
        if place.student.is_none() {
            place.student = Some(stems.entry(place.id.clone()).or_insert_with(add).clone());
        }
    }
    entries
}

/// Removes the student's entry from `known`. An entry from the student's own system is preferred.
fn take_same_student(
    known: &mut HashMap<String, Vec<Entry>>,
    student: &Student,
    may_be_same: impl Fn(&Entry) -> bool,
) -> Option<Entry> {
    let entries = known.get_mut(&student.id)?;
    let fits = |entry: &Entry| may_be_same(entry) && !entry.student.has_other_system_than(student);
    let candidates = entries.iter().positions(fits);
    let at = candidates.min_by_key(|&at| entries[at].student.system != student.system)?;
    Some(entries.remove(at))
}
