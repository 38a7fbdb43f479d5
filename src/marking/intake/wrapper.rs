//! Zipping a class, or unpacking a zip, often puts the class inside more folders. One student's project looks much the same.

use std::path::Path;

use super::entry::Entry;
use super::names::{Tier, ending, is_litter, stem};
use super::source::reads_as_program;
use super::survey::survey;
use super::{Intake, MOST_FILES_IN_CLASS};
use crate::text::is_read_me;

const MOST_WRAPPERS: usize = 12;
/// These words name the parts of a project, and never a student.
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
            if self.holds_uploads(&inner) {
                return inner;
            }
            let is_class_in_own_zip =
                depth == 0 && root.is_zip() && wrapper.name == stem(&root.name);
            if self.is_class(&inner) {
                let warning = format!(
                    "{} is taken for a class; if it is one student's, add --each",
                    wrapper.path
                );
                warnings.extend((!is_class_in_own_zip).then_some(warning));
                return inner;
            }
            if inner.iter().any(|entry| self.is_part_of_project(entry)) {
                break;
            }
            if is_class_in_own_zip {
                best.clone_from(&inner);
            }
            level = inner;
        }
        best
    }

    /// A class has a known student, or two programs that are not the parts of one project.
    fn is_class(&self, entries: &[Entry]) -> bool {
        let is_program = |entry: &Entry| {
            self.is_asked_for(entry) || stem(&entry.name).eq_ignore_ascii_case("main")
        };
        let mut programs = entries
            .iter()
            .filter(|entry| !self.is_part_of_project(entry) && self.holds_program(entry));
        entries.iter().any(|entry| self.is_on_roster(entry))
            || (!entries.iter().any(is_program) && programs.nth(1).is_some())
    }

    /// The only folder or zip among `entries`, unless that entry is known to be a student's.
    fn lone_wrapper<'e>(&self, entries: &'e [Entry]) -> Option<&'e Entry> {
        let is_about_class = |entry: &Entry| {
            let is_list = ["csv", "html", "xls", "xlsx"].contains(&ending(&entry.name).as_str());
            (is_list && !self.is_on_roster(entry)) || is_read_me(Path::new(&entry.name))
        };
        let mut visible = entries
            .iter()
            .filter(|entry| !is_litter(&entry.name) && !is_about_class(entry));
        let only = visible.next().filter(|_| visible.next().is_none())?;
        let is_students = self.is_on_roster(only) || self.holds_uploads(entries);
        (only.is_folder_or_zip() && !is_students).then_some(only)
    }

    fn is_on_roster(&self, entry: &Entry) -> bool {
        self.roster.has(&entry.name) || self.roster.has(stem(&entry.name))
    }

    fn is_part_of_project(&self, entry: &Entry) -> bool {
        let tier = Tier::of(&entry.name, self.toolchain);
        matches!(tier, Some(Tier::Asked | Tier::Copy))
            || PROJECT_PARTS.contains(&stem(&entry.name).to_lowercase().as_str())
    }

    fn holds_program(&self, entry: &Entry) -> bool {
        let is_program = |file: &Entry| match Tier::of(&file.name, self.toolchain) {
            Some(Tier::Asked | Tier::Copy) => true,
            tier => tier.is_some() && reads_as_program(file),
        };
        !is_litter(&entry.name)
            && survey(std::slice::from_ref(entry))
                .is_ok_and(|all| all.files.iter().any(|file| is_program(&file.entry)))
    }
}
