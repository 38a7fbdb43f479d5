//! From the files of a learning system's download to one submission for each student.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::choice::MOST_LISTED;
use super::entry::{Allowance, Entry};
use super::layout::{ANONYMOUS, Label, Part, System};
use super::names::{Tier, is_litter};
use super::{Origin, Receipt, Roster, Student, Submission, canvas};
use crate::marking::Toolchain;
use crate::text::{decode, first_few, lines};

/// The label of each entry that a learning system named.
pub fn labels(entries: &[&Entry], roster: &Roster) -> Vec<Option<Label>> {
    let mut labels: Vec<_> = entries
        .iter()
        .map(|entry| Label::parse(&entry.name))
        .collect();
    canvas::settle(entries, &mut labels, roster);
    labels
}

pub struct Upload {
    pub label: Label,
    pub entry: Entry,
}

/// Gives the students in order of name.
pub fn students(uploads: Vec<Upload>, roster: &Roster, toolchain: &Toolchain) -> Vec<Submission> {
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
    let prefix = assignment_prefix(&owners, roster);

    let student = |((system, head), uploads): ((System, String), Vec<Upload>)| {
        let (id, name) = match owners.get(&head) {
            Some(owner) => (
                head.strip_prefix(prefix).unwrap_or(&head).to_owned(),
                owner.as_ref().map(|owner| owner.name.clone()),
            ),
            None => (head, Some(uploads[0].label.student.clone())),
        };
        let is_anonymous = system == System::Canvas && name.as_deref() == Some(ANONYMOUS);
        let name = name
            .filter(|name| !name.is_empty() && !is_anonymous)
            .unwrap_or(id.clone());
        let latest = uploads
            .iter()
            .max_by_key(|upload| (&upload.label.attempt, upload.label.file_id))
            .expect("each student has an upload");
        let upload_name = upload_name(latest, &uploads, toolchain);
        let file_id = latest.label.file_id.map(|id| format!("{id:020}"));
        let origin = Origin {
            path: latest.entry.path.clone(),
            attempt: latest.label.attempt.clone().or(file_id),
        };
        let (entries, receipt) = latest_attempt(uploads);
        Submission {
            student: Student {
                name,
                id,
                system: Some(system),
                group: None,
                upload_name,
            },
            entries,
            earlier: Vec::new(),
            receipt,
            origin,
        }
    };
    let mut students: Vec<_> = by_student.into_iter().map(student).collect();
    students.sort_by(|left, right| left.student.name.cmp(&right.student.name));
    note_canvas_groups(&mut students);
    students
}

/// Canvas may list each member of a group, with the same file ids. It sends one member's feedback to all.
fn note_canvas_groups(class: &mut [Submission]) {
    let is_canvas = |own: &&mut Submission| own.student.system == Some(System::Canvas);
    let by_file =
        (class.iter_mut().filter(is_canvas)).into_group_map_by(|own| own.origin.attempt.clone());
    for members in by_file.into_values().filter(|members| members.len() > 1) {
        let name = members.iter().map(|own| &own.student.name).join(", ");
        let upload_name = members[0].student.upload_name.clone();
        for Submission { student, .. } in members {
            (student.group, student.upload_name) = (Some(name.clone()), upload_name.clone());
        }
    }
}

/// Canvas shows feedback under the name of the file whose id it has, so that file must be text.
fn upload_name(latest: &Upload, uploads: &[Upload], toolchain: &Toolchain) -> Option<String> {
    if latest.label.system != System::Canvas {
        return latest.label.upload_name();
    }
    let texts = uploads
        .iter()
        .filter_map(|Upload { label, .. }| match &label.part {
            Part::File(name) => Some((Tier::of(name, toolchain)?, label)),
            _ => None,
        });
    texts.min_by_key(|&(tier, _)| tier)?.1.upload_name()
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

/// Both halves of `{assignment}_{user}` may hold underscores. The prefix that agrees with the most
/// receipts wins. Ties go by agreement with the grade book, then to the commonest, then to the longest.
fn assignment_prefix<'a>(owners: &'a HashMap<String, Option<Owner>>, roster: &Roster) -> &'a str {
    let mut votes = HashMap::<_, [usize; 3]>::new();
    for (head, owner) in owners {
        for (at, _) in head.match_indices('_') {
            let (prefix, user) = head.split_at(at + 1);
            let [receipts, book, students_sharing] = votes.entry(prefix).or_default();
            *receipts += usize::from(owner.as_ref().is_some_and(|owner| owner.user == user));
            *book += usize::from(roster.has(user));
            *students_sharing += usize::from(!user.is_empty());
        }
    }
    let best = votes
        .into_iter()
        .max_by_key(|&(prefix, votes)| (votes, prefix.len(), prefix));
    best.map_or("", |(prefix, _)| prefix)
}

/// The files that count, under the names that the student chose.
fn latest_attempt(uploads: Vec<Upload>) -> (Vec<Entry>, Receipt) {
    let when = |upload: &Upload| (upload.label.attempt.clone(), upload.label.is_late);
    let latest = uploads.iter().map(when).max().unwrap_or_default();
    let doubts = uploads
        .iter()
        .filter_map(|upload| upload.label.doubt.clone())
        .unique()
        .collect();

    let (mut entries, mut others) = (Vec::new(), Vec::new());
    let mut has_earlier = false;
    for upload in uploads {
        let is_latest = when(&upload) == latest;
        let Upload { label, mut entry } = upload;
        match &label.part {
            Part::Receipt => {}
            Part::Typed => others.push("online text".into()),
            Part::File(name) if is_litter(name) => {}
            Part::File(name) if is_latest => {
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
        needs_look: doubts,
        ..Receipt::default()
    };
    (entries, receipt)
}
