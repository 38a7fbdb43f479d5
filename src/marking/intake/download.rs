//! From the files of a learning system's download to one submission for each student.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::choice::MOST_LISTED;
use super::entry::{Allowance, Entry};
use super::layout::{Label, Part, System};
use super::names::{ending, is_litter, original_name};
use super::{Receipt, Submission};
use crate::text::{decode, first_few, lines};

/// The label of each entry that a learning system named. `known_ids` are the grade book's.
pub fn labels(entries: &[&Entry], known_ids: &HashSet<String>) -> Vec<Option<Label>> {
    let mut labels: Vec<_> = entries
        .iter()
        .map(|entry| Label::parse(&entry.name))
        .collect();
    if !is_canvas(entries, &labels, known_ids) {
        for label in &mut labels {
            label.take_if(|label| label.system == System::Canvas);
        }
    }
    labels
}

/// Ordinary names such as `ann_2026_11_final.c` fit Canvas's pattern, so the whole class must agree.
fn is_canvas(entries: &[&Entry], labels: &[Option<Label>], known_ids: &HashSet<String>) -> bool {
    let (mut students, mut file_ids) = (HashMap::new(), HashSet::new());
    let (mut fitting, mut others) = (0, 0);
    for (entry, label) in entries.iter().zip(labels) {
        match label {
            Some(label) if label.system == System::Canvas && !entry.is_folder() => {
                let student = students.entry(&label.id).or_insert(&label.student);
                let is_repeat = label.file_id.is_some_and(|id| !file_ids.insert(id));
                if *student != &label.student || is_repeat {
                    return false;
                }
                fitting += 1;
            }
            None if !is_litter(&entry.name) => others += 1,
            _ => {}
        }
    }
    let is_in_book = students.keys().any(|&id| known_ids.contains(id));
    is_in_book || (fitting > others && !(students.len() == 1 && has_two_of_a_kind(labels)))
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

pub struct Upload {
    pub label: Label,
    pub entry: Entry,
}

/// Gives the students in order of name.
pub fn students(uploads: Vec<Upload>, known_ids: &HashSet<String>) -> Vec<Submission> {
    let mut by_student = BTreeMap::<_, Vec<_>>::new();
    for upload in uploads {
        let key = (upload.label.system, upload.label.id.clone());
        by_student.entry(key).or_default().push(upload);
    }
    let owners: HashMap<_, _> = by_student
        .iter()
        .filter(|((system, _), _)| *system == System::Blackboard)
        .map(|((_, head), uploads)| (head.clone(), uploads.iter().find_map(owner)))
        .collect();
    let prefix = assignment_prefix(&owners, known_ids);

    let student = |((system, head), uploads): ((System, String), Vec<Upload>)| {
        let (id, name) = match owners.get(&head) {
            Some(owner) => (
                head.strip_prefix(prefix).unwrap_or(&head).to_owned(),
                owner.as_ref().map(|owner| owner.name.clone()),
            ),
            None => (head, uploads.first().map(|one| one.label.student.clone())),
        };
        let name = name.filter(|name| !name.is_empty()).unwrap_or(id.clone());
        let (entries, receipt) = latest_attempt(uploads);
        Submission {
            name,
            id,
            system: Some(system),
            entries,
            receipt,
        }
    };
    let mut students: Vec<_> = by_student.into_iter().map(student).collect();
    students.sort_by(|one, other| one.name.cmp(&other.name));
    students
}

/// Whom a Blackboard receipt names.
struct Owner {
    name: String,
    user: String,
}

/// A receipt begins `Name: Full Name (user)`.
fn owner(upload: &Upload) -> Option<Owner> {
    if upload.label.part != Part::Receipt {
        return None;
    }
    let bytes = upload.entry.read(&mut Allowance::for_sources()).ok()?;
    let text = decode(&bytes);
    let (_, named) = lines(&text).next()?.split_once(':')?;
    let (name, user) = named.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some(Owner {
        name: name.trim().into(),
        user: user.into(),
    })
}

/// Both halves of `{assignment}_{user}` may hold underscores. The prefix is the one that agrees
/// with the most receipts, then with the grade book, then is shared by the most, then is longest.
fn assignment_prefix<'a>(
    owners: &'a HashMap<String, Option<Owner>>,
    known_ids: &HashSet<String>,
) -> &'a str {
    let mut votes = HashMap::<_, [usize; 3]>::new();
    for (head, owner) in owners {
        for (at, _) in head.match_indices('_') {
            let (prefix, user) = head.split_at(at + 1);
            let [receipts, book, students_sharing] = votes.entry(prefix).or_default();
            *receipts += usize::from(owner.as_ref().is_some_and(|owner| owner.user == user));
            *book += usize::from(known_ids.contains(&user.to_lowercase()));
            *students_sharing += usize::from(!user.is_empty());
        }
    }
    let best = votes
        .into_iter()
        .max_by_key(|&(prefix, votes)| (votes, prefix.len(), prefix));
    best.map_or("", |(prefix, _)| prefix)
}

/// The files that count, under the names that the student gave them.
fn latest_attempt(uploads: Vec<Upload>) -> (Vec<Entry>, Receipt) {
    let when = |label: &Label| (label.attempt.clone(), label.is_late);
    let latest = uploads
        .iter()
        .map(|one| when(&one.label))
        .max()
        .unwrap_or_default();
    // Canvas shows no attempts, but a file that is sent again has a number added and a higher id.
    let mut newest = HashMap::new();
    for Upload { label, .. } in &uploads {
        if let Part::File(name) = &label.part {
            let file_id = newest.entry(original_name(name)).or_default();
            *file_id = label.file_id.max(*file_id);
        }
    }

    let (mut entries, mut others) = (Vec::new(), Vec::new());
    let mut has_earlier = false;
    for Upload { label, mut entry } in uploads {
        match &label.part {
            Part::Receipt => {}
            Part::Typed => others.push("online text".into()),
            Part::File(name) if is_litter(name) => {}
            Part::File(name)
                if when(&label) == latest && newest[&original_name(name)] == label.file_id =>
            {
                // Where the download lies is no part of a result.
                entry.path = std::mem::replace(&mut entry.name, name.clone());
                entries.push(entry);
            }
            Part::File(name) => {
                has_earlier = true;
                others.push(match &label.attempt {
                    Some(time) => format!("{name} (earlier attempt, {time})"),
                    None => format!("{name} (earlier attempt)"),
                });
            }
        }
    }
    let (submitted, is_late) = latest;
    let note = has_earlier.then(|| "there are several attempts, and the latest counts".into());
    let receipt = Receipt {
        submitted,
        is_late,
        other_files: first_few(others, MOST_LISTED),
        notes: note.into_iter().collect(),
        ..Receipt::default()
    };
    (entries, receipt)
}
