//! How Blackboard, Canvas and Moodle name the files in a download.

use serde::{Deserialize, Serialize};
use strum::Display;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
pub enum System {
    Blackboard,
    Canvas,
    Moodle,
}

/// What a name in a download says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub system: System,
    /// For Blackboard, `{assignment}_{user}`, which only the whole download can separate.
    /// Moodle's default group has no id, and its name stands in.
    pub id: String,
    /// The name is empty for Blackboard.
    pub student: String,
    /// Blackboard's time, as `2026-11-01 09:00:00`.
    pub attempt: Option<String>,
    pub is_late: bool,
    /// Canvas's id for the file rises with each upload.
    pub file_id: Option<u64>,
    pub part: Part,
    /// Why a person should check whose file this is.
    pub doubt: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// A file has the name that the student chose, which is empty for Moodle's folder.
    File(String),
    /// Blackboard's record of an attempt.
    Receipt,
    /// Text or a link typed into the system.
    Typed,
}

/// What Canvas writes in place of a name where the grading is anonymous.
pub const ANONYMOUS: &str = "anon";

impl Label {
    /// Reads a name on its own. The rest of the download may show that a Canvas name has another reading.
    pub fn parse(name: &str) -> Option<Self> {
        // macOS keeps a file's attributes under its name with this prefix.
        if name.starts_with("._") {
            return None;
        }
        // A student may hand in a file that came from a download, so the first pattern counts.
        [blackboard(name), moodle(name)]
            .into_iter()
            .flatten()
            .min_by_key(|label| label.id.len() + label.student.len())
            .or_else(|| canvas_readings(name).into_iter().next())
    }

    /// The name of a feedback file that the system's bulk upload gives to this file's owner.
    pub fn upload_name(&self) -> Option<String> {
        let Self { id, student, .. } = self;
        match self.system {
            System::Blackboard => None,
            // Canvas takes the first two numbers in a name for the ids, so the student's name must be no number.
            System::Canvas => {
                let name: String = student
                    .chars()
                    .filter(|c| c.is_alphabetic())
                    .take(60)
                    .collect();
                let name = if name.is_empty() { "student" } else { &name };
                let file_id = self.file_id.filter(|_| !id.contains(' '))?;
                Some(format!("{name}_{id}_{file_id}_feedback.txt"))
            }
            System::Moodle => {
                let id = if is_number(id) {
                    format!("_{id}")
                } else {
                    String::new()
                };
                Some(format!(
                    "{}{id}_assignsubmission_file_/feedback.txt",
                    student.replace('_', " ")
                ))
            }
        }
    }

    fn new(system: System, id: &str, student: &str, part: Part) -> Self {
        Self {
            system,
            id: id.into(),
            student: student.into(),
            attempt: None,
            is_late: false,
            file_id: None,
            part,
            doubt: None,
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `{assignment}_{user}_attempt_{YYYY-MM-DD-HH-MM-SS}`, then `_{file}` or `.txt`. Each language has
/// its own word for `attempt`.
fn blackboard(name: &str) -> Option<Label> {
    name.match_indices('_').find_map(|(at, _)| {
        let (head, word) = name[..at].rsplit_once('_')?;
        // A student's own `ann_backup_{time}_a.c` has no assignment in front.
        let is_word = word.contains(char::is_alphabetic) && head.contains('_');
        let (time, rest) = name[at + 1..]
            .split_at_checked(19)
            .filter(|_| word == "attempt" || is_word)?;
        let numbers: Vec<_> = time.split('-').collect();
        let [year, month, day, hour, minute, second] = numbers[..] else {
            return None;
        };
        let part = match rest {
            ".txt" => Part::Receipt,
            _ => Part::File(rest.strip_prefix('_')?.into()),
        };
        let is_time = numbers.iter().all(|number| is_number(number));
        is_time.then(|| Label {
            attempt: Some(format!("{year}-{month}-{day} {hour}:{minute}:{second}")),
            ..Label::new(System::Blackboard, head, "", part)
        })
    })
}

/// `{full name}_{id}_assignsubmission_file`, then perhaps `_` or `_{file}`. A group's name and id
/// may stand for a student's.
fn moodle(name: &str) -> Option<Label> {
    let (owner, kind) = name.split_once("_assignsubmission_")?;
    let with_id = owner.rsplit_once('_').filter(|(_, id)| is_number(id));
    let (student, id) = with_id.unwrap_or((owner, owner));
    let part = match kind.strip_prefix("file") {
        Some(file) => Part::File(file.strip_prefix('_').unwrap_or(file).into()),
        None => Part::Typed,
    };
    Some(Label::new(System::Moodle, id, student, part))
}

/// `{name}_[LATE_]{id}_{file id}_{file}`. A name may end with a number and a file may begin with a number,
/// so a run of numbers can be read in several ways.
pub fn canvas_readings(name: &str) -> Vec<Label> {
    if let Some(label) = anonymous(name) {
        return vec![label];
    }
    let reading = |(at, _): (usize, &str)| {
        let (student, rest) = (&name[..at], &name[at + 1..]);
        let (is_late, rest) = without_late(rest);
        canvas_file(student, is_late, rest).filter(|label| is_number(&label.id))
    };
    let mut readings: Vec<_> = name.match_indices('_').filter_map(reading).collect();
    let shortest = readings.first().map_or(0, |first| first.student.len());
    readings.retain(|label| label.student[shortest..].split('_').skip(1).all(is_number));
    readings
}

/// `[LATE_]anon_{anonymous id}_{file id}_{file}`.
fn anonymous(name: &str) -> Option<Label> {
    let (is_late, rest) = without_late(name);
    let rest = rest.strip_prefix(ANONYMOUS)?.strip_prefix('_')?;
    canvas_file(ANONYMOUS, is_late, rest).filter(|_| !without_late(rest).0)
}

fn without_late(text: &str) -> (bool, &str) {
    let rest = text.strip_prefix("LATE_").or(text.strip_prefix("late_"));
    (rest.is_some(), rest.unwrap_or(text))
}

/// `rest` is `{id}_`, then `{file id}_{file}`, `text.html` or `link.html`.
fn canvas_file(student: &str, is_late: bool, rest: &str) -> Option<Label> {
    let (id, rest) = rest.split_once('_')?;
    let (file_id, part) = match rest.split_once('_') {
        Some((number, file)) if is_number(number) && !file.is_empty() => {
            (Some(number.parse().ok()?), Part::File(file.into()))
        }
        None if ["text.html", "link.html"].contains(&rest) => (None, Part::Typed),
        _ => return None,
    };
    Some(Label {
        is_late,
        file_id,
        ..Label::new(System::Canvas, id, student, part)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(name: &str) -> Option<String> {
        let label = Label::parse(name)?;
        let late = if label.is_late { " late" } else { "" };
        let (system, id, student, part) = (label.system, label.id, label.student, label.part);
        Some(format!("{system} {id} [{student}] {part:?}{late}"))
    }

    #[test]
    fn each_systems_names_are_read() {
        for (name, expected) in [
            (
                "Lab_1_a_b_attempt_2026-11-01-09-00-00.txt",
                "Blackboard Lab_1_a_b [] Receipt",
            ),
            (
                "Lab_1_2_ab_attempt_2026-11-01-09-00-00_my_attempt_2.c",
                "Blackboard Lab_1_2_ab [] File(\"my_attempt_2.c\")",
            ),
            (
                "van_dyke_LATE_7_90_1_2_a.c",
                "Canvas 7 [van_dyke] File(\"1_2_a.c\") late",
            ),
            ("ann_7_text.html", "Canvas 7 [ann] Typed"),
            (
                "LATE_anon_q7RtY_90_a.c",
                "Canvas q7RtY [anon] File(\"a.c\") late",
            ),
            (
                "Lab_ab_Lần thử_2026-11-01-09-00-00.txt",
                "Blackboard Lab_ab [] Receipt",
            ),
            (
                "Default group_assignsubmission_file",
                "Moodle Default group [Default group] File(\"\")",
            ),
            (
                ". Sari_8_assignsubmission_file",
                "Moodle 8 [. Sari] File(\"\")",
            ),
            (
                "A_B_8_assignsubmission_file_a.c",
                "Moodle 8 [A_B] File(\"a.c\")",
            ),
            ("A_8_assignsubmission_onlinetext_", "Moodle 8 [A] Typed"),
        ] {
            assert_eq!(parsed(name).as_deref(), Some(expected));
        }
        for name in [
            "ann_2026_final.c",
            "ann_attempt_2.c",
            "ann_backup_2026-11-01-09-00-00_a.c",
            "._a_1_2_b.c",
            "é_attempt_ééééééééééé",
        ] {
            assert_eq!(parsed(name), None);
        }
    }
}
