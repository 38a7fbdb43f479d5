//! `feedback.zip`, with the names that Canvas's and Moodle's bulk uploads take.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use anyhow::Result;
use itertools::Itertools;
use zip::write::SimpleFileOptions;

use super::book::warn_of_students;
use crate::marking::record::Entry;
use crate::marking::report::feedback;
use crate::marking::report::summary::Line;

/// The slices have an item for each student. For any other system, the files are named as in `feedback/`.
pub fn feedback_zip(
    entries: &[Entry],
    lines: &[Line],
    texts: &[Option<String>],
) -> Result<Vec<u8>> {
    let has_bulk_upload = entries
        .iter()
        .any(|entry| entry.student.upload_name.is_some());
    let name_of = |&index: &usize| match has_bulk_upload {
        true => entries[index].student.upload_name.clone(),
        false => Some(format!("{}.txt", entries[index].stem)),
    };
    let by_name = (0..entries.len())
        .filter(|&index| texts[index].is_some())
        .into_group_map_by(name_of);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, students) in BTreeMap::from_iter(by_name) {
        let Some(name) = name else {
            let ids = students
                .iter()
                .map(|&index| entries[index].student.id.clone())
                .collect_vec();
            warn_of_students(
                &ids,
                "with no file to attach feedback to, and so not in feedback.zip",
            );
            continue;
        };
        let (first, members) = (
            students[0],
            students
                .iter()
                .map(|&index| lines[index].submission)
                .collect_vec(),
        );
        let for_group = |group: &String| feedback::for_group(group, &members, lines[first].out_of);
        let text = entries[first]
            .student
            .group
            .as_ref()
            .map_or_else(|| texts[first].clone(), for_group);
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.unwrap_or_default().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
