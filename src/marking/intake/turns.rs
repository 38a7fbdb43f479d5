//! Several downloads in one command count as if they were given one after the other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::layout::Label;
use super::names::stem;
use super::{Intake, MOST_FILES_IN_CLASS, Submission, with_unique_names};

impl Intake<'_> {
    /// Splits the paths so that each download, and each file of a known student, has a turn of its own.
    pub fn turns<'p>(&self, paths: &'p [PathBuf]) -> Vec<&'p [PathBuf]> {
        // Testing a path may read a whole download's names, so each path is tested at most once.
        let mut tested = HashMap::new();
        let mut stands_alone = |path: &PathBuf| {
            *(tested.entry(path.clone())).or_insert_with(|| self.stands_alone(path))
        };
        paths
            .chunk_by(|left, right| !stands_alone(left) && !stands_alone(right))
            .collect()
    }

    fn stands_alone(&self, path: &Path) -> bool {
        let Ok(entry) = Entry::at(path) else {
            return false;
        };
        if !entry.is_folder_or_zip() {
            return self.roster.has(stem(&entry.name)) && !self.is_asked_for(&entry);
        }
        let is_download =
            |entries| self.holds_uploads(&self.unwrapped(&entry, entries, &mut Vec::new()));
        Label::parse(&entry.name).is_none()
            && (entry.children_of_class(MOST_FILES_IN_CLASS)).is_ok_and(is_download)
    }

    /// Gives one submission for each student. A student's other submissions go into `earlier`.
    pub fn joined(&self, turns: Vec<Vec<Submission>>) -> Vec<Submission> {
        let (mut class, mut places) = (Vec::<Submission>::new(), HashMap::<_, usize>::new());
        let key = |own: &Submission| own.student.id.to_lowercase();
        for turn in turns {
            let before = class.len();
            for mut later in turn {
                let known = places.get(&key(&later)).map(|&place| &mut class[place]);
                let is_same = |known: &&mut Submission| {
                    !known.student.is_nameless(self.toolchain)
                        && !known.student.has_other_system_than(&later.student)
                };
                let Some(known) = known.filter(is_same) else {
                    class.push(later);
                    continue;
                };
                if later.origin.attempt.is_none() || later.origin.attempt >= known.origin.attempt {
                    later.earlier = std::mem::take(&mut known.earlier);
                    std::mem::swap(known, &mut later);
                }
                known.earlier.push(later);
            }
            places.extend(class.iter().map(key).zip(0..).skip(before));
        }
        with_unique_names(class)
    }
}
