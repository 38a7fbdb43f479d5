//! `feedback.zip`, with the names that Canvas's and Moodle's bulk uploads take.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use anyhow::Result;
use itertools::Itertools;
use zip::write::SimpleFileOptions;

use super::book::warn_of_students;
use crate::marking::intake::System;
use crate::marking::record::Entry;
use crate::marking::report::feedback;
use crate::marking::report::summary::Line;

/// Each student comes with a line of the summary, and any feedback. Where the system has no bulk upload,
/// the files are named as in `feedback/`.
pub fn feedback_zip(class: &[(&Entry, &Line, Option<&String>)]) -> Result<Vec<u8>> {
    let mut systems = class.iter().filter_map(|(entry, ..)| entry.student.system);
    let has_bulk_upload = systems.any(|system| system != System::Blackboard);
    let with_feedback = class.iter().filter(|(.., text)| text.is_some());
    let by_name = with_feedback.into_group_map_by(|(entry, ..)| match has_bulk_upload {
        true => entry
            .student
            .upload_name
            .clone()
            .filter(|name| has_id(name)),
        false => Some(format!("{}.txt", entry.stem)),
    });
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, students) in BTreeMap::from_iter(by_name) {
        let Some(name) = name else {
            let released = students.iter().filter(|(_, line, _)| !line.card.is_held());
            let ids = released.map(|(entry, ..)| entry.student.id.clone());
            let what = "with no source in Canvas or numbered folder in Moodle to attach feedback to; \
                send their feedback yourself";
            warn_of_students(&ids.collect_vec(), what);
            continue;
        };
        let (first, line, text) = students[0];
        let members = Vec::from_iter(students.iter().map(|(_, line, _)| line.card));
        // Every member sees a group's file, even one who has since handed in alone.
        let group = &first.student.group;
        let is_held = |(entry, line, _): &(&Entry, &Line, _)| {
            line.card.is_held() && entry.student.group == *group
        };
        if line.card.is_held() || (group.is_some() && class.iter().any(is_held)) {
            continue;
        }
        let text = match group {
            Some(group) => feedback::for_group(group, &members, line.out_of),
            None => text.cloned(),
        };
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.unwrap_or_default().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Moodle's default group has no id, and the upload needs one.
fn has_id(upload_name: &str) -> bool {
    (upload_name.split_once("_assignsubmission_file")).is_none_or(|(owner, _)| owner.contains('_'))
}
