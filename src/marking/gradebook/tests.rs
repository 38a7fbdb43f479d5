//! Made-up classes in each layout, with awkward names, namesakes and ids that coincide.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::GradeBook;
use crate::marking::Toolchain;
use crate::marking::intake::{HandedIn, Intake, Stem};
use crate::process::CommandLine;
use crate::text::sheet::Sheet;

const NAMES: [&str; 9] = [
    "Ann Lee",
    "Ann Lee",
    "Student 2",
    "Student 3",
    "O'Neil, Bo",
    "Ünë",
    "A_B",
    "Late",
    "7",
];
const GROUPS: [&str; 5] = ["Red", "Red-2", "R&D 7", "Team_3", "Default group"];
const FILES: [&str; 4] = [
    "coursework.c",
    "3_coursework.c",
    "20261234_4_a.c",
    "my_copy_2026-11-01-09-00-00_a.c",
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Layout {
    Blackboard,
    Canvas,
    Moodle,
    Groups,
    OldGroups,
}
use Layout::*;

struct Person {
    id: usize,
    name: &'static str,
    group: usize,
    /// The grade that this person's work should get, if there is any work.
    grade: Option<usize>,
}

fn people(layout: Layout, rng: &mut ChaCha8Rng) -> Vec<Person> {
    let mut ids = (1..=12).collect_vec();
    ids.shuffle(rng);
    ids.truncate(rng.random_range(2..=10));
    let person = |(place, id): (usize, usize)| {
        let group = rng.random_range(0..GROUPS.len());
        let grade = match layout {
            Groups | OldGroups => (group != 1).then_some(50 + group),
            _ => (place == 0 || rng.random_bool(0.8)).then_some(50 + id),
        };
        Person {
            id,
            name: NAMES.choose(rng).unwrap(),
            group,
            grade,
        }
    };
    ids.into_iter().enumerate().map(person).collect()
}

fn file_name(layout: Layout, person: &Person, is_translated: bool, rng: &mut ChaCha8Rng) -> String {
    let (id, file) = (person.id, FILES.choose(rng).unwrap());
    let in_moodle = |name: &str| name.replace('_', " ").replace(['&', '\''], "");
    let (name, group) = (in_moodle(person.name), in_moodle(GROUPS[person.group]));
    let folder = |owner: String| format!("{owner}_assignsubmission_file/coursework.c");
    match layout {
        Blackboard => {
            let word = if is_translated {
                "Tentative"
            } else {
                "attempt"
            };
            format!("Lab_1_{id}_{word}_2026-11-01-09-00-00_{file}")
        }
        Canvas => {
            let name = person
                .name
                .to_lowercase()
                .replace([',', '\''], "")
                .replace(' ', "_");
            let late = if rng.random_bool(0.3) { "LATE_" } else { "" };
            format!("{name}_{late}{id}_{}_{file}", 9000 + id)
        }
        Moodle => folder(format!("{name}_{id}")),
        Groups if group == "Default group" => folder(group),
        Groups => folder(format!("{group}_{}", person.group + 1)),
        OldGroups => folder(format!("{group}-{name}_{id}")),
    }
}

/// The header of the ids, and the book with these grades.
fn book(
    layout: Layout,
    people: &[Person],
    is_translated: bool,
    grades: &[Option<usize>],
) -> (&'static str, String) {
    let (key, header) = match (layout, is_translated) {
        (Blackboard, false) => (
            "Username",
            "Last Name,Username,Mark [Total Pts: 100 Score] |7",
        ),
        (Blackboard, true) => (
            "Identifiant",
            "Nom,Identifiant,Mark [Total des points : 100 Score] |7",
        ),
        (Canvas, _) => ("ID", "Student,ID,Mark (7)"),
        (Moodle, false) => ("Identifier", "Identifier,Full name,Mark"),
        (Moodle, true) => ("ID", "ID,Vollständiger Name,Mark"),
        (_, false) => ("Identifier", "Identifier,Full name,Group,Mark"),
        (_, true) => ("ID", "ID,Vollständiger Name,Gruppe,Mark"),
    };
    let word = if is_translated {
        "Teilnehmer/in"
    } else {
        "Participant "
    };
    let row = |(person, grade): (&Person, &Option<usize>)| {
        let (id, name, group) = (person.id, person.name, GROUPS[person.group]);
        let grade = grade.iter().join("");
        match layout {
            Blackboard | Canvas => format!("\"{name}\",{id},{grade}\r\n"),
            Moodle => format!("{word}{id},\"{name}\",{grade}\r\n"),
            _ => format!("{word}{id},\"{name}\",{group},{grade}\r\n"),
        }
    };
    let rows = people.iter().zip(grades).map(row).join("");
    (key, format!("{header}\r\n{rows}"))
}

/// Gives the number of grades that were due, and the number that were left to a person.
fn try_class(layout: Layout, is_translated: bool, seed: u64) -> (usize, usize) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (people, download) = (people(layout, rng), tempfile::tempdir().unwrap());
    let due = people.iter().filter_map(|person| person.grade).count();
    for person in &people {
        let Some(grade) = person.grade else { continue };
        let name = file_name(layout, person, is_translated, rng);
        let path = download.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, grade.to_string()).unwrap();
    }
    let book_with = |grades: &[_]| book(layout, &people, is_translated, grades);
    let (key, blank) = book_with(&vec![None; people.len()]);
    let book = GradeBook::read(blank.into(), is_translated.then_some(key)).unwrap();
    let toolchain = &Toolchain::c(CommandLine::new("cc"), "coursework.c");
    let found = Intake {
        toolchain,
        roster: book.roster(),
    }
    .classes(&[download.path().into()])
    .unwrap();
    let class = book.with_members(found.submissions);
    let stems = (0..).map(|number| Stem(format!("{number:02}")));
    let class = BTreeMap::from_iter(stems.zip(class));
    let keyed = Vec::from_iter(class.iter().map(|(stem, own)| (stem, &own.student)));
    let Ok(plan) = book.plan("Mark", &keyed, Some(100.0)) else {
        return (due, due);
    };

    let grade_of = |stem: &Stem| match class[stem].open(toolchain).unwrap().0 {
        HandedIn::Source(source) => str::from_utf8(&source).unwrap().parse::<usize>().ok(),
        _ => None,
    };
    let given = plan
        .places
        .iter()
        .map(|place| place.student.as_ref().and_then(grade_of))
        .collect_vec();
    let context = format!("{layout:?}, seed {seed}: {keyed:?}");
    for (person, grade) in people.iter().zip(&given) {
        assert!(
            grade.is_none() || *grade == person.grade,
            "a grade in the wrong row; {context}"
        );
    }
    let left = due - given.iter().flatten().count();
    let is_pointed_out = |stem: &Stem| {
        let mut places = plan.places.iter();
        let place = places.find(|place| place.student.as_ref() == Some(stem));
        place.is_none_or(|place| !place.needs_look.is_empty()) || grade_of(stem).is_none()
    };
    assert!(
        left == 0 || class.keys().any(is_pointed_out),
        "a grade was lost without a word; {context}"
    );
    let release = |stem: &Stem| {
        Some(super::Release {
            grade: grade_of(stem).map(|grade| grade as f64),
            ..Default::default()
        })
    };
    let upload = plan.upload(release, &mut Default::default());
    let expected = book_with(&given).1;
    let rows = |text: &str| {
        let sheet = Sheet::read(text.into(), &[&plan.book.headers[plan.key]]).unwrap();
        let at = |own: usize| sheet.column(&plan.book.headers[own]).unwrap();
        let cells = |row| [plan.key, plan.column].map(|own| sheet.text(row, at(own)));
        let rows = sheet.rows.iter().map(cells);
        rows.filter(|cells| !cells.contains(&String::new()))
            .collect_vec()
    };
    let upload = String::from_utf8(upload.bytes).unwrap();
    assert_eq!(rows(&upload), rows(&expected), "{context}");
    (due, left)
}

#[test]
fn every_grade_lands_in_its_owners_row_or_is_pointed_out() {
    for layout in [Blackboard, Canvas, Moodle, Groups, OldGroups] {
        for is_translated in [false, true] {
            let (due, left): (Vec<_>, Vec<_>) = (0..150)
                .map(|seed| try_class(layout, is_translated, seed))
                .unzip();
            let (due, left) = (due.iter().sum::<usize>(), left.iter().sum::<usize>());
            // Refusing everything would keep the promise too.
            assert!(
                10 * left < due,
                "{layout:?}: {left} of {due} were left to a person"
            );
        }
    }
}
