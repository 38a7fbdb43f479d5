//! All the files that one student handed in, through folders and zips and within limits.

use std::collections::VecDeque;

use super::entry::{Allowance, Entry, Unreadable};
use super::names::{is_litter, is_other_archive};
use crate::marking::MachineError;

const MOST_FILES: usize = 10_000;
const DEEPEST_FOLDER: usize = 12;
const DEEPEST_ZIP: usize = 3;

pub struct StudentFile {
    pub entry: Entry,
    /// The file's path within the submission.
    pub label: String,
    /// How many folders and zips the file lies in.
    pub depth: usize,
    zips: usize,
}

#[derive(Default)]
pub struct Survey {
    /// The shallowest files come first.
    pub files: Vec<StudentFile>,
    /// What could not be looked into, and why.
    pub problems: Vec<String>,
}

/// The student's own folder must have an empty name, which keeps that folder out of the labels.
pub fn survey(entries: &[Entry]) -> Result<Survey, MachineError> {
    let mut waiting: VecDeque<_> = entries
        .iter()
        .map(|entry| StudentFile {
            entry: entry.clone(),
            label: entry.name.clone(),
            depth: 0,
            zips: 0,
        })
        .collect();
    let mut found = Survey::default();
    let (mut count, mut allowance) = (0, Allowance::for_zips());
    while let Some(file) = waiting.pop_front() {
        let entry = &file.entry;
        let zips = file.zips + usize::from(entry.is_zip());
        let children = match entry.is_folder_or_zip() {
            _ if entry.is_link() => Err(Unreadable::Link),
            false if is_other_archive(&entry.name) => Err(Unreadable::OtherArchive),
            false => {
                found.files.push(file);
                continue;
            }
            true if zips > DEEPEST_ZIP => Err(Unreadable::TooDeep(DEEPEST_ZIP, "zips")),
            true if file.depth >= DEEPEST_FOLDER => {
                Err(Unreadable::TooDeep(DEEPEST_FOLDER, "folders"))
            }
            true => entry.children(MOST_FILES, &mut allowance).and_then(|all| {
                count += all.len();
                Some(all)
                    .filter(|_| count <= MOST_FILES)
                    .ok_or(Unreadable::TooManyFiles(MOST_FILES))
            }),
        };
        let children = match children {
            Ok(children) => children,
            Err(why) => {
                let name = Some(file.label.as_str()).filter(|label| !label.is_empty());
                let cause = why.cause(name.unwrap_or("the folder"))?;
                found.problems.push(cause);
                if count > MOST_FILES {
                    waiting.retain(|file| !file.entry.is_folder_or_zip());
                }
                continue;
            }
        };
        if entry.is_zip() && children.iter().any(Entry::is_in_zip_that_repeats_a_name) {
            found.problems.push(format!(
                "{}: it holds two files of one name, and only the last was read",
                file.label
            ));
        }
        let kept = children.into_iter().filter(|child| !is_litter(&child.name));
        waiting.extend(kept.map(|entry| StudentFile {
            label: match file.label.as_str() {
                "" => entry.name.clone(),
                folder => format!("{folder}/{}", entry.name),
            },
            entry,
            depth: file.depth + 1,
            zips,
        }));
    }
    Ok(found)
}
