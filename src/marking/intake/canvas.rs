//! Canvas's names have no fixed word in them, so only the whole download shows what each name means.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Roster;
use super::entry::{Allowance, Entry};
use super::layout::{Label, Part, System, canvas_readings};
use super::names::{ending, is_litter, original_name};

/// A smaller number is more likely part of an ordinary name.
const SMALLEST_LIKELY_FILE_ID: u64 = 1000;

/// Gives each entry its right reading if the download is Canvas's, and otherwise takes those labels away.
pub fn settle(entries: &[&Entry], labels: &mut [Option<Label>], roster: &Roster) {
    let readings: Vec<_> = entries
        .iter()
        .map(|entry| canvas_readings(&entry.name))
        .collect();
    let system_of = |label: &Option<Label>| label.as_ref().map(|label| label.system);
    // A student's file may have a time in its name, and then looks like Blackboard's.
    let (mut only_canvas, mut only_blackboard) = (0, 0);
    for (label, readings) in labels.iter().zip(&readings) {
        only_canvas += usize::from(system_of(label) == Some(System::Canvas));
        only_blackboard +=
            usize::from(system_of(label) == Some(System::Blackboard) && readings.is_empty());
    }
    let clear = readings
        .iter()
        .filter_map(|readings| readings.iter().exactly_one().ok()?.file_id);
    let usual_file_ids = clear
        .minmax()
        .into_option()
        .map(|(low, high)| low / 2..=high.saturating_mul(2));

    let mut as_canvas = labels.to_vec();
    for (label, readings) in as_canvas.iter_mut().zip(readings) {
        let is_canvas = match system_of(label) {
            Some(System::Blackboard) => only_canvas > only_blackboard,
            system => system == Some(System::Canvas),
        };
        if is_canvas && let Some(reading) = likeliest(&readings, usual_file_ids.as_ref(), roster) {
            *label = Some(reading);
        }
    }
    if is_download(entries, &as_canvas, roster) {
        return labels.clone_from_slice(&as_canvas);
    }
    for label in labels {
        label.take_if(|label| label.system == System::Canvas);
    }
}

/// `student_2_103_9004_a.c` may be student 103's `a.c`, or student 2's `9004_a.c`.
fn likeliest(
    readings: &[Label],
    usual_file_ids: Option<&RangeInclusive<u64>>,
    roster: &Roster,
) -> Option<Label> {
    let only = |fits: &dyn Fn(&&Label) -> bool| readings.iter().filter(fits).exactly_one().ok();
    let has_own_name =
        |label: &&Label| roster.name(&label.id).map(letters) == Some(letters(&label.student));
    if let Some(label) = only(&|_| true).or_else(|| only(&has_own_name)) {
        return Some(label.clone());
    }
    let by_file_id = only(&|label| {
        usual_file_ids
            .zip(label.file_id)
            .is_some_and(|(usual, id)| usual.contains(&id))
    });
    // A number at the end of a name is usually small.
    let by_size = readings.iter().find_or_first(|label| label.id.len() > 2)?;
    let by_roster = only(&|label| roster.has(&label.id)).filter(|&label| label == by_size);
    let known = readings
        .iter()
        .filter(|label| roster.has(&label.id))
        .count();
    let ids = readings.iter().map(|label| &label.id).join(" or ");
    let doubt = Some(format!("the file's name could give the id {ids}"));
    Some(match by_file_id.or(by_roster) {
        Some(label) if by_file_id.is_some() && known == usize::from(roster.has(&label.id)) => {
            label.clone()
        }
        Some(label) => Label {
            doubt,
            ..label.clone()
        },
        // This id is in no row, so nobody gets the grade.
        None if known > 0 => Label {
            id: ids,
            doubt,
            ..readings.first()?.clone()
        },
        None => by_size.clone(),
    })
}

/// What `Ann Lee`, `Lee, Ann` and Canvas's `leeann` have in common.
fn letters(name: &str) -> Vec<char> {
    name.to_lowercase()
        .chars()
        .filter(|c| c.is_alphanumeric())
        .sorted()
        .collect()
}

/// Ordinary names such as `ann_2026_11_final.c` fit Canvas's pattern, so the whole class must agree.
fn is_download(entries: &[&Entry], labels: &[Option<Label>], roster: &Roster) -> bool {
    let (mut students, mut file_ids) = (HashMap::new(), HashMap::new());
    let (mut fitting, mut others) = (0, 0);
    for (entry, label) in entries.iter().zip(labels) {
        match label {
            Some(label) if label.system == System::Canvas && !entry.is_folder() => {
                let student = students.entry(&label.id).or_insert(&label.student);
                let is_repeat = label.file_id.is_some_and(|id| {
                    let first = file_ids.entry(id).or_insert(entry);
                    first.name != entry.name && !is_groups_file(id, [first, entry])
                });
                if *student != &label.student || is_repeat {
                    return false;
                }
                fitting += 1;
            }
            None if !is_litter(&entry.name) => others += 1,
            _ => {}
        }
    }
    let is_in_book = students.keys().any(|&id| roster.has(id));
    is_in_book || (fitting > others && !(students.len() == 1 && has_two_of_a_kind(labels)))
}

/// The members of a group have the very same file.
fn is_groups_file(file_id: u64, copies: [&Entry; 2]) -> bool {
    let bytes = copies.map(|copy| copy.read(&mut Allowance::for_zips()).ok());
    file_id >= SMALLEST_LIKELY_FILE_ID && bytes[0] == bytes[1]
}

/// `lab_2026_1_ann.c` and `lab_2026_2_bob.c` are more likely a class than a download of one student.
fn has_two_of_a_kind(labels: &[Option<Label>]) -> bool {
    let mut by_ending = HashMap::new();
    labels.iter().flatten().any(|label| {
        let Part::File(name) = &label.part else {
            return false;
        };
        *by_ending.entry(ending(name)).or_insert(original_name(name)) != original_name(name)
    })
}
