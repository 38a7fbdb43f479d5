//! Zipping a class, or unpacking one, often puts it inside more folders. One student's project looks much the same.

use std::path::Path;

use super::entry::Entry;
use super::names::{Tier, is_litter, stem};
use super::source::Source;
use super::survey::survey;
use super::{Intake, MOST_FILES_IN_CLASS};
use crate::text::is_read_me;

const MOST_WRAPPERS: usize = 12;
/// These name the parts of a project, and never a student.
const PROJECT_PARTS: [&str; 16] = [
    "backup",
    "bin",
    "build",
    "cmakelists",
    "code",
    "debug",
    "examples",
    "include",
    "lib",
    "main",
    "makefile",
    "old",
    "source",
    "src",
    "test",
    "tests",
];

impl Intake<'_> {
    /// What `root` holds, without the folders that only wrap a class.
    pub(super) fn unwrapped(
        &self,
        root: &Entry,
        entries: Vec<Entry>,
        warnings: &mut Vec<String>,
    ) -> Vec<Entry> {
        let (mut level, mut best) = (entries.clone(), entries);
        for depth in 0..MOST_WRAPPERS {
            let Some(wrapper) = self.lone_wrapper(&level).cloned() else {
                break;
            };
            let Ok(inner) = wrapper.children_of_class(MOST_FILES_IN_CLASS) else {
                break;
            };
            if self.holds_uploads(&inner) || inner.iter().any(|entry| self.is_on_roster(entry)) {
                return inner;
            }
            if inner.iter().any(|entry| self.is_part_of_project(entry)) {
                break;
            }
            if depth == 0 && root.is_zip() && wrapper.name == stem(&root.name) {
                best.clone_from(&inner);
            } else if inner
                .iter()
                .filter(|entry| self.holds_program(entry))
                .nth(1)
                .is_some()
            {
                let path = wrapper.path;
                warnings.push(format!(
                    "{path} is taken for a class; if it is one student's, add --each"
                ));
                return inner;
            }
            level = inner;
        }
        best
    }

    /// The only folder or zip among `entries`, unless it is known to be a student's.
    fn lone_wrapper<'e>(&self, entries: &'e [Entry]) -> Option<&'e Entry> {
        let mut visible = entries
            .iter()
            .filter(|entry| !is_litter(&entry.name) && !is_read_me(Path::new(&entry.name)));
        let only = visible.next().filter(|_| visible.next().is_none())?;
        let is_students = self.is_on_roster(only) || self.holds_uploads(entries);
        ((only.is_folder() || only.is_zip()) && !is_students).then_some(only)
    }

    fn is_on_roster(&self, entry: &Entry) -> bool {
        self.roster.has(&entry.name) || self.roster.has(stem(&entry.name))
    }

    fn is_part_of_project(&self, entry: &Entry) -> bool {
        let is_program = matches!(
            Tier::of(&entry.name, self.toolchain),
            Some(Tier::Asked | Tier::Copy)
        );
        is_program || PROJECT_PARTS.contains(&stem(&entry.name).to_lowercase().as_str())
    }

    fn holds_program(&self, entry: &Entry) -> bool {
        let is_program = |file: &Entry| match Tier::of(&file.name, self.toolchain) {
            Some(Tier::Asked | Tier::Copy) => true,
            tier => tier.is_some() && Source::reads_as_program(file),
        };
        !is_litter(&entry.name)
            && survey(std::slice::from_ref(entry))
                .is_ok_and(|all| all.files.iter().any(|file| is_program(&file.entry)))
    }
}
