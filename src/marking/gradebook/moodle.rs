//! Moodle numbers groups and participants apart, so the id in a folder's name may be nobody's row.

use std::collections::HashMap;

use itertools::Itertools;

use super::{GradeBook, StudentRow};
use crate::marking::intake::{Student, Submission, System, with_unique_names};

/// The students of a grading worksheet.
pub(super) struct Worksheet<'a> {
    book: &'a GradeBook,
    /// The column of ids.
    key: usize,
    students: Vec<StudentRow<'a>>,
    /// Where each text stands: the index among `students`, and the column.
    places: HashMap<String, Vec<(usize, usize)>>,
}

/// A name as Moodle writes it in a download.
fn as_in_folder(name: &str) -> String {
    let name = name
        .replace("amp;", "")
        .replace(|c| "&<>\"`|':\\/".contains(c), "");
    name.replace('_', " ").split_whitespace().join(" ")
}

fn is_default_group(student: &Student) -> bool {
    !student.id.bytes().all(|byte| byte.is_ascii_digit())
}

/// The name in the download, without the id that tells namesakes apart.
fn folder_name(student: &Student) -> String {
    as_in_folder(student.name.trim_end_matches(&format!(" ({})", student.id)))
}

impl GradeBook {
    /// Gives each member of a Moodle group the group's submission, under the member's own id.
    pub fn with_members(&self, class: Vec<Submission>) -> Vec<Submission> {
        let is_moodles = |student: &Student| student.system == Some(System::Moodle);
        let students = class.iter().map(|submission| &submission.student);
        let folders = students.filter(|student| is_moodles(student)).collect_vec();
        let keys = self.keys(Some(System::Moodle));
        let Some(&key) = keys.first().filter(|_| !folders.is_empty()) else {
            return class;
        };
        let worksheet = Worksheet::new(self, key);
        let Some(column) = worksheet.group_column(&folders) else {
            return class;
        };
        let namesakes = folders.iter().map(|folder| folder_name(folder)).counts();
        let members = |folder: &Student| match namesakes[&folder_name(folder)] {
            1 => worksheet.members(folder, column),
            _ => Vec::new(),
        };
        // The folders may still be students' own: before Moodle 4.1, or where the work is not handed in by groups.
        let rows = worksheet.students.iter().map(|row| (&row.id, row));
        let rows: HashMap<_, _> = rows.collect();
        let is_students = |folder: &&&Student| {
            rows.get(&folder.id)
                .is_some_and(|own| worksheet.is_own_row(folder, own))
        };
        let is_groups = |folder: &&&Student| !worksheet.members(folder, column).is_empty();
        if folders.iter().filter(is_groups).count() <= folders.iter().filter(is_students).count() {
            return class;
        }
        let for_members = |submission: Submission| {
            let group = &submission.student;
            if !is_moodles(group) {
                return vec![submission];
            }
            let ids = members(group).into_iter().map(|member| member.id.clone());
            let mut ids = ids.unique().collect_vec();
            if ids.is_empty() {
                // This id is in no row, so nobody gets the grade.
                ids.push(format!("group {}", group.id));
            }
            let for_member = |id| {
                let mut own = submission.clone();
                own.student.id = id;
                own.student.group = Some(group.name.clone());
                own
            };
            ids.into_iter().map(for_member).collect()
        };
        with_unique_names(class.into_iter().flat_map(for_members).collect())
    }
}

impl<'a> Worksheet<'a> {
    pub fn new(book: &'a GradeBook, key: usize) -> Self {
        let students = book.students(key, Some(System::Moodle));
        let places = (0..students.len())
            .cartesian_product(0..book.headers.len())
            .into_group_map_by(|&(index, column)| {
                as_in_folder(&book.sheet.text(students[index].row, column))
            });
        Self {
            book,
            key,
            students,
            places,
        }
    }

    /// The students who have `text` in a cell, each with that cell's column.
    fn rows_with(
        &self,
        text: &str,
    ) -> impl Iterator<Item = (&StudentRow<'a>, usize)> + use<'_, 'a> {
        let places = self.places.get(text).into_iter().flatten();
        places.map(|&(index, column)| (&self.students[index], column))
    }

    /// The students who have `text` in this column.
    fn rows_with_in(&self, text: &str, column: usize) -> Vec<&StudentRow<'a>> {
        let rows = self.rows_with(text).filter(|&(_, at)| at == column);
        rows.map(|(row, _)| row).collect()
    }

    /// A folder has no members if two groups would have that same folder.
    fn members(&self, folder: &Student, column: usize) -> Vec<&StudentRow<'a>> {
        let mut members = self.rows_with_in(&folder_name(folder), column);
        if members.is_empty() && is_default_group(folder) {
            members = self.rows_with_in("", column);
        }
        let group = |member: &&StudentRow| self.book.sheet.text(member.row, column);
        let is_one_group = members.iter().map(group).all_equal();
        members.retain(|_| is_one_group);
        members
    }

    /// A translated worksheet has no header `Group`, so we look for the column that holds the folders' names.
    /// The column after the ids holds students' names, and counts only if a folder's id is in none of its rows.
    fn group_column(&self, folders: &[&Student]) -> Option<usize> {
        let holds_groups = |&column: &usize| {
            let (mut shared, mut lacks_own_row) = (0, false);
            for folder in folders {
                let rows = self.rows_with_in(&folder_name(folder), column);
                let ids = rows.iter().map(|row| &row.id).collect_vec();
                shared += usize::from(ids.len() > 1);
                let may_be_group = ids.len() > 1 || (ids.len() == 1 && column > self.key + 1);
                lacks_own_row |= may_be_group && !ids.contains(&&folder.id);
            }
            lacks_own_row || (column > self.key + 1 && 2 * shared > folders.len())
        };
        let mut names = folders.iter().map(|folder| folder_name(folder));
        let may_be_groups = self.is_translated() && names.all_unique();
        let columns = 0..self.book.headers.len();
        let found = || columns.filter(|_| may_be_groups).find(holds_groups);
        self.book.sheet.column("Group").or_else(found)
    }

    pub fn is_translated(&self) -> bool {
        self.book.sheet.column("Identifier").is_none()
    }

    /// The row names the folder's owner as a student, and not only as a group.
    fn is_own_row(&self, student: &Student, own: &StudentRow) -> bool {
        let is_name = |column: usize| match self.is_translated() {
            true => column == self.key + 1,
            false => !self.book.headers[column].eq_ignore_ascii_case("Group"),
        };
        let name = folder_name(student);
        self.rows_with(&name)
            .any(|(row, column)| row.index == own.index && is_name(column))
            || self.group_in_name(student, own).is_some()
    }

    /// Why the row with this student's id is likely someone else's.
    pub fn doubt(&self, student: &Student, own: &StudentRow) -> Option<String> {
        let (name, id) = (folder_name(student), &own.id);
        let group = self.book.cell(own.row, "Group");
        let named = Vec::from_iter(self.rows_with(&name).map(|(row, _)| row.index));
        match () {
            _ if student.group.is_some() || self.is_own_row(student, own) => None,
            _ if !group.is_empty() => Some(format!(
                "{name} may be a group, and participant {id} is in the group {group}"
            )),
            _ if named.is_empty() || named.contains(&own.index) => None,
            _ => Some(format!(
                "the worksheet has {name}, but not as participant {id}"
            )),
        }
    }

    /// Whether the row has a name, but holds no word of the folder's name.
    /// A student may have changed their name, so a mismatch is only a hint.
    pub fn has_other_name(&self, student: &Student, own: &StudentRow, name: &str) -> bool {
        let columns = (0..self.book.headers.len()).collect_vec();
        let cells = as_in_folder(&self.book.joined(own.row, &columns)).to_lowercase();
        let folder = folder_name(student).to_lowercase();
        let mut words = folder
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        student.group.is_none() && !name.is_empty() && !words.any(|word| cells.contains(word))
    }

    /// Before Moodle 4.1, a member's folder is `{group}-{name}`.
    pub fn group_in_name(&self, student: &Student, own: &StudentRow) -> Option<String> {
        let group = self.book.cell(own.row, "Group");
        let name = folder_name(student);
        // The group `Red-2` is no member of `Red`.
        let member = name.strip_prefix(&format!("{}-", as_in_folder(&group)))?;
        let is_a_group = self.rows_with(&name).next().is_some();
        let is_named = self
            .rows_with(member)
            .any(|(row, _)| row.index == own.index);
        (is_named || (!is_a_group && self.book.name_columns(self.key).is_empty())).then_some(group)
    }

    /// Other rows that may be members of this folder's group, in a worksheet whose headers we cannot read.
    pub fn possible_members(&self, student: &Student) -> impl Iterator<Item = usize> {
        let is_unclear = student.group.is_none() && self.is_translated();
        self.rows_with(&folder_name(student))
            .map(|(row, _)| row.index)
            .filter(move |_| is_unclear)
    }
}
