//! How Blackboard, Canvas and Moodle name the files in a download.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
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
    pub id: String,
    /// Empty for Blackboard.
    pub student: String,
    /// Blackboard's time, as `2026-11-01 09:00:00`.
    pub attempt: Option<String>,
    pub is_late: bool,
    /// Canvas's. It rises with each upload.
    pub file_id: Option<u64>,
    pub part: Part,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// A file has the name that the student gave it, which is empty for Moodle's folder.
    File(String),
    /// Blackboard's record of an attempt.
    Receipt,
    /// Text or a link typed into the system.
    Typed,
}

impl Label {
    pub fn parse(name: &str) -> Option<Self> {
        // macOS keeps a file's attributes under its name with this in front.
        if name.starts_with("._") {
            return None;
        }
        // A student may hand in a file that came from a download, so the first pattern counts.
        [blackboard(name), moodle(name)]
            .into_iter()
            .flatten()
            .min_by_key(|label| label.id.len() + label.student.len())
            .or_else(|| canvas(name))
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
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `{assignment}_{user}_attempt_{YYYY-MM-DD-HH-MM-SS}`, then `_{file}` or `.txt`.
fn blackboard(name: &str) -> Option<Label> {
    name.match_indices("_attempt_").find_map(|(at, word)| {
        let (time, rest) = name[at + word.len()..].split_at_checked(19)?;
        let numbers: Vec<_> = time.split('-').collect();
        let [year, month, day, hour, minute, second] = numbers[..] else {
            return None;
        };
        let part = match rest {
            ".txt" => Part::Receipt,
            _ => Part::File(rest.strip_prefix('_')?.into()),
        };
        numbers
            .iter()
            .all(|number| is_number(number))
            .then(|| Label {
                attempt: Some(format!("{year}-{month}-{day} {hour}:{minute}:{second}")),
                ..Label::new(System::Blackboard, &name[..at], "", part)
            })
    })
}

/// `{full name}_{id}_assignsubmission_file`, then perhaps `_` or `_{file}`.
fn moodle(name: &str) -> Option<Label> {
    let (owner, kind) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let part = match kind.strip_prefix("file") {
        Some(file) => Part::File(file.strip_prefix('_').unwrap_or(file).into()),
        None => Part::Typed,
    };
    Some(Label::new(System::Moodle, id, student, part))
}

/// `{name}_[LATE_]{id}_`, then `{file id}_{file}`, `text.html` or `link.html`.
fn canvas(name: &str) -> Option<Label> {
    name.match_indices('_').find_map(|(at, _)| {
        let (student, rest) = (&name[..at], &name[at + 1..]);
        let after_late = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_"));
        let (id, rest) = after_late.unwrap_or(rest).split_once('_')?;
        let (file_id, part) = match rest.split_once('_') {
            Some((number, file)) if is_number(number) && !file.is_empty() => {
                (Some(number.parse().ok()?), Part::File(file.into()))
            }
            None if ["text.html", "link.html"].contains(&rest) => (None, Part::Typed),
            _ => return None,
        };
        is_number(id).then(|| Label {
            is_late: after_late.is_some(),
            file_id,
            ..Label::new(System::Canvas, id, student, part)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(name: &str) -> Option<String> {
        Label::parse(name).map(|label| {
            let late = if label.is_late { " late" } else { "" };
            let Label {
                system,
                id,
                student,
                part,
                ..
            } = label;
            format!("{system} {id} [{student}] {part:?}{late}")
        })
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
            "._a_1_2_b.c",
            "é_attempt_ééééééééééé",
        ] {
            assert_eq!(parsed(name), None);
        }
    }
}
