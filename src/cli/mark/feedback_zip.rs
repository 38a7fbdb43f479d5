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

/// Each student comes with a line of the summary, and any feedback. Where the system has no bulk upload,
/// the files are named as in `feedback/`.
pub fn feedback_zip(class: &[(&Entry, &Line, Option<&String>)]) -> Result<Vec<u8>> {
    let upload_name = |entry: &Entry| entry.student.upload_name.clone();
    let has_bulk_upload = class.iter().any(|(entry, ..)| upload_name(entry).is_some());
    let with_feedback = class.iter().filter(|(.., text)| text.is_some());
    let by_name = with_feedback.into_group_map_by(|(entry, ..)| match has_bulk_upload {
        true => upload_name(entry),
        false => Some(format!("{}.txt", entry.stem)),
    });
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, students) in BTreeMap::from_iter(by_name) {
        let Some(name) = name else {
            let ids = students.iter().map(|(entry, ..)| entry.student.id.clone());
            let what = "with no file to attach feedback to, and so not in feedback.zip";
            warn_of_students(&ids.collect_vec(), what);
            continue;
        };
        let (first, line, text) = students[0];
        let members = Vec::from_iter(students.iter().map(|(_, line, _)| line.submission));
        let text = match &first.student.group {
            Some(group) => feedback::for_group(group, &members, line.out_of),
            None => text.cloned(),
        };
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.unwrap_or_default().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
