//! From [`Marked`] to [`Published`]: writing the generated files, without losing a person's edits.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use super::{ADJUSTMENTS, FEEDBACK, INDEX, Marked, Notices, Published, RecordError, Store};
use crate::marking::ReportCard;
use crate::marking::gradebook::{Release, Upload};
use crate::marking::intake::{Hash, Stem, System};
use crate::text::{counted, visible_entries};

/// The content of each generated file, by its path in the record.
type Files = BTreeMap<String, Vec<u8>>;

impl Marked {
    /// Whether we generated this file since the folder became a record.
    pub fn has_written(&self, name: &str) -> bool {
        self.store.index.written.contains_key(name)
    }

    /// Blackboard's download does not say who was late, and we cannot read a translated worksheet.
    pub fn knows_lateness(&self) -> bool {
        let mut systems = self.students.iter().map(|own| own.entry.student.system);
        !systems.any(|system| system == Some(System::Blackboard))
            && self.plan.iter().all(|plan| !plan.has_unread_states)
    }

    /// Fills the grade book for the students who are not held, and remembers what was filled.
    pub fn upload(
        &mut self,
        cards: &[ReportCard],
        feedback: &HashMap<Stem, String>,
    ) -> Option<Upload> {
        let stems = self.students.iter().map(|own| &own.entry.stem);
        let released: HashMap<_, _> = stems
            .zip(cards)
            .filter(|(_, card)| !card.is_held())
            .collect();
        let release = |stem: &Stem| {
            released.get(stem).map(|card| Release {
                grade: card.grade_for_record(),
                feedback: feedback.get(stem).map(String::as_str),
            })
        };
        let plan = self.plan.as_ref()?;
        Some(plan.upload(release, self.store.index.histories(plan)))
    }

    pub fn publish(
        mut self,
        files: &Files,
        cards: &[ReportCard],
        notices: &mut Notices,
    ) -> Result<Published, RecordError> {
        notices.warnings.append(&mut self.warnings);
        self.store
            .folder
            .clear_drafts(&|name| files.contains_key(name));
        self.note_grades(cards, notices);
        self.store.replace(files, notices)?;
        self.store.clear_leftovers(files, notices)?;
        self.warn_of_stray_feedback(notices);
        self.store.folder.write_json(INDEX, &self.store.index)?;
        Ok(Published(self.store.folder))
    }

    fn warn_of_stray_feedback(&self, notices: &mut Notices) {
        let (folder, students) = (&self.store.folder, self.students.iter());
        let expected = students.map(|student| folder.path(&student.entry.feedback_file()));
        let expected: HashSet<_> = expected.collect();
        let mut others = visible_entries(&folder.path(FEEDBACK)).unwrap_or_default();
        others.retain(|path| !expected.contains(path));
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len(), "file"), first.display());
            notices.warnings.push(format!(
                "{FEEDBACK}/ also holds {count} for nobody in the record, such as {first}"
            ));
        }
    }

    fn note_grades(&mut self, cards: &[ReportCard], notices: &mut Notices) {
        let shown = |grade: Option<f64>| grade.map_or("none".into(), |grade| grade.to_string());
        let grades = &mut self.store.index.grades;
        let earlier = std::mem::take(grades);
        let entries = self.students.iter().map(|student| &student.entry);
        for (entry, card) in entries.zip(cards) {
            let grade = card.grade_for_record();
            if let Some(&old) = earlier.get(&entry.stem).filter(|&&old| old != grade) {
                let (name, old, new) = (&entry.student, shown(old), shown(grade));
                let fact = format!("Grade changed for {name}: was {old}, now {new}");
                notices.facts.push(fact);
            }
            grades.insert(entry.stem.clone(), grade);
        }
    }
}

impl Published {
    /// The path of a file in the record.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }
}

impl Store {
    fn replace(&mut self, files: &Files, notices: &mut Notices) -> Result<(), RecordError> {
        let Self { folder, index, .. } = self;
        // Store both hashes, so that a crash does not look like an edit by hand.
        for (name, bytes) in files {
            let hash = Hash::of(bytes);
            let ours = index.written.entry(name.clone()).or_default();
            ours.retain(|known| *known != hash);
            ours.push(hash);
        }
        folder.write_json(INDEX, index)?;
        let mut copies = Vec::new();
        for (name, bytes) in files {
            copies.extend(folder.keep_unless(name, &index.written[name])?);
            folder.write(name, bytes)?;
        }
        let path = folder.path(ADJUSTMENTS).display().to_string();
        notices.warn_of(
            "a file that was edited by hand, or is older than the record, is kept as",
            &copies,
            &format!("; a change of grade counts only if it is in {path}"),
        );
        for ours in index.written.values_mut() {
            *ours = Vec::from_iter(ours.pop());
        }
        Ok(())
    }

    /// Deletes our feedback where it no longer applies, and only warns of any other old file.
    fn clear_leftovers(&mut self, files: &Files, notices: &mut Notices) -> Result<(), RecordError> {
        let Self { folder, index, .. } = self;
        let written = index.written.clone().into_iter();
        for (name, ours) in written.filter(|(name, _)| !files.contains_key(name)) {
            let path = folder.path(&name);
            let is_feedback = path.parent() == Some(&folder.path(FEEDBACK));
            match folder.read(&name)?.map(Hash::of) {
                Some(_) if !is_feedback => notices.warnings.push(format!(
                    "{} is from an earlier run, and is not brought up to date",
                    path.display()
                )),
                Some(hash) if ours.contains(&hash) => folder.delete(&name)?,
                _ => {}
            }
            if !path.exists() {
                index.written.remove(&name);
            }
        }
        Ok(())
    }
}
