//! Writing the files that are made from the record, without losing an edit that a person made in one.

use std::collections::{BTreeMap, HashSet};

use super::folder::Hash;
use super::{ADJUSTMENTS, FEEDBACK, Record, RecordError};
use crate::marking::ReportCard;
use crate::marking::intake::MOST_LISTED;
use crate::text::{counted, listed, visible_entries};

impl Record {
    /// Whether a file is one that we generated since this folder became a record.
    pub fn has_written(&self, name: &str) -> bool {
        self.index.written.contains_key(name)
    }

    /// `files` has the content for each path. `class` has a mark for each entry.
    pub fn publish(
        &mut self,
        files: &BTreeMap<String, Vec<u8>>,
        class: &[ReportCard],
    ) -> Result<(), RecordError> {
        // If we are killed among the files, the next run must know both the old and the new ones for ours.
        for (name, bytes) in files {
            let (ours, hash) = (
                self.index.written.entry(name.clone()).or_default(),
                Hash::of(bytes),
            );
            ours.retain(|known| *known != hash);
            ours.push(hash);
        }
        self.save_index()?;
        let mut copies = Vec::new();
        for (name, bytes) in files {
            copies.extend(self.folder.keep_unless(name, &self.index.written[name])?);
            self.folder.write(name, bytes)?;
        }
        if !copies.is_empty() {
            self.news.warnings.push(format!(
                "a file that was edited by hand, or is older than the record, is kept as {}; \
                 a change of grade counts only if it is in {}",
                listed(copies.iter().map(|path| path.display()), MOST_LISTED),
                self.folder.path(ADJUSTMENTS).display()
            ));
        }
        for ours in self.index.written.values_mut() {
            *ours = Vec::from_iter(ours.pop());
        }
        self.clear_leftovers(files)?;
        self.note_grades(class);
        self.save_index()
    }

    /// Feedback of ours that no longer applies is deleted. Anything else is only pointed out.
    fn clear_leftovers(&mut self, files: &BTreeMap<String, Vec<u8>>) -> Result<(), RecordError> {
        for (name, ours) in self
            .index
            .written
            .clone()
            .into_iter()
            .filter(|(name, _)| !files.contains_key(name))
        {
            let (path, stored) = (
                self.folder.path(&name),
                self.folder.read(&name)?.map(Hash::of),
            );
            let is_feedback = path.parent() == Some(&self.folder.path(FEEDBACK));
            match stored {
                Some(_) if !is_feedback => {
                    self.news.warnings.push(format!(
                        "{} is from an earlier run, and is not brought up to date",
                        path.display()
                    ));
                }
                Some(hash) if !ours.contains(&hash) => {}
                Some(_) => self.folder.delete(&name)?,
                None => {}
            }
            if !path.exists() {
                self.index.written.remove(&name);
            }
        }
        let expected: HashSet<_> = self
            .entries
            .iter()
            .map(|entry| self.folder.path(&entry.feedback_file()))
            .collect();
        let mut others = visible_entries(&self.folder.path(FEEDBACK)).unwrap_or_default();
        others.retain(|path| !expected.contains(path));
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len(), "file"), first.display());
            self.news.warnings.push(format!(
                "{FEEDBACK}/ also holds {count} for nobody in the record, such as {first}"
            ));
        }
        Ok(())
    }

    fn note_grades(&mut self, class: &[ReportCard]) {
        let shown = |grade: Option<f64>| grade.map_or("none".into(), |grade| grade.to_string());
        let earlier = std::mem::take(&mut self.index.grades);
        for (entry, mark) in self.entries.iter().zip(class) {
            let grade = mark.grade_for_record();
            if let Some(&old) = earlier.get(&entry.stem).filter(|&&old| old != grade) {
                self.news.facts.push(format!(
                    "Grade changed for {}: was {}, now {}",
                    entry.student,
                    shown(old),
                    shown(grade)
                ));
            }
            self.index.grades.insert(entry.stem.clone(), grade);
        }
    }
}
