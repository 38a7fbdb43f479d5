//! Marking by rule: each slip is found, and charged once.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::class::ISLAND;
use super::slips::{self, Slip, source_with};
use crate::common::marks::Mark;
use crate::common::tools::Tool;
use crate::scratch::Scratch;

/// The marks are in the order of the sources.
pub fn marks_of(scratch: &Scratch, sources: &[String], flags: &str) -> Vec<Mark> {
    for (index, source) in sources.iter().enumerate() {
        scratch.write(&format!("class/{index:02}.c"), source);
    }
    Mark::all(scratch, &format!("class {flags}"))
}

fn assert_placed(slip: &Slip, mark: &Mark) {
    // Where there are no sanitizers, the report must say so.
    if !Tool::Sanitizers.is_here() && slip.rules == ["memory"] {
        assert_eq!(mark.rules_with("skipped"), ["memory"]);
        return assert!(mark.feedback("memory").contains("sanitizers"));
    }
    assert_eq!(mark.blamed(), slip.rules, "{}: {mark}", slip.name);
    assert!((75.0..100.0).contains(&mark.grade()), "{mark}");
    assert!(!mark.needs_look(), "{}", slip.name);
}

#[test]
fn each_slip_is_charged_to_its_rule_and_each_known_mistake_is_named() {
    for slip in slips::simple() {
        assert_placed(&slip, ISLAND.named(&slip.name));
    }
    for Slip { name, rules, .. } in slips::named_mistakes() {
        let mark = ISLAND.named(&name);
        assert_eq!(mark.0["mistakes"], json!([name]));
        assert!(mark.feedback(&rules[0]).contains(&name), "{name}");
    }
}

#[test]
fn right_gets_100_and_doing_nothing_gets_little() {
    let never_walks = ISLAND.named("never-walks");
    assert_eq!(ISLAND.named("right").grade(), 100.0);
    assert!(ISLAND.named("refuses-everything").grade() <= 15.0 && never_walks.grade() <= 50.0);
    let not_c = marks_of(&Scratch::new(), &["not C".into()], "");
    assert_eq!(not_c[0].grade(), 0.0);
    // No run can show why it never walks, so a person must look.
    assert_eq!(never_walks.blamed(), [""; 0]);
    assert_eq!(never_walks.rule("edges")["status"], "blocked");
    assert!(never_walks.needs_look());
}

#[test]
fn a_fixed_number_of_steps_for_each_start_hides_no_other_slip() {
    let slips = slips::simple();
    let named = |name: &str| slips.iter().find(|slip| slip.name == name).unwrap();
    let others = [
        "one-step-too-many",
        "edge-step-not-counted",
        "column-major-order",
    ]
    .map(named);
    let sources = others.map(|other| source_with([named("steps-counted-as-walks"), other]));
    for (other, mark) in others.iter().zip(marks_of(&Scratch::new(), &sources, "")) {
        let blamed = mark.blamed();
        assert!(
            blamed.len() == 2 && blamed.contains(&"walks") && blamed.contains(&&*other.rules[0]),
            "{blamed:?}"
        );
    }
}

#[test]
fn mending_a_slip_never_lowers_a_grade() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    let rounds = [(); 4].map(|()| {
        let mut slips = slips::simple();
        slips.shuffle(&mut rng);
        let mut rules = std::collections::HashSet::new();
        slips.retain(|slip| rules.len() < 4 && rules.insert(slip.rules.clone()));
        slips
    });
    let sources = rounds
        .each_ref()
        .map(|slips| [2, 3, 4].map(|count| source_with(&slips[..count])));
    let marks = marks_of(&Scratch::new(), &sources.concat(), "--time-limit 0.5");
    for (slips, marks) in rounds.iter().zip(marks.chunks(3)) {
        let marks = [ISLAND.named(&slips[0].name)].into_iter().chain(marks);
        let grades: Vec<_> = marks.map(Mark::grade).collect();
        assert!(
            grades.is_sorted_by(|fewer, more| fewer >= more),
            "{grades:?} for {slips:?}"
        );
    }
}

#[test]
fn the_experiments_follow_any_assignment() {
    let mut rng = ChaCha8Rng::seed_from_u64(2027);
    for _ in 0..3 {
        let values = [
            ("rows", 5..20),
            ("cols", 5..20),
            ("walks", 200..700),
            ("steps", 4..16),
            ("seed", 1..9999),
        ]
        .map(|(key, range)| (key, rng.random_range::<u32, _>(range)));
        let scratch = Scratch::new();
        scratch.write(
            "next.toml",
            format!(
                "kind = 'island'\n{}",
                values
                    .map(|(key, value)| format!("{key} = {value}\n"))
                    .concat()
            ),
        );
        let macros = values
            .map(|(key, value)| format!("#define {} {value}\n", key.to_uppercase()))
            .concat();
        let slips: Vec<_> = slips::simple().sample(&mut rng, 6).cloned().collect();
        let mut sources = vec![source_with([]), macros.clone() + &source_with([])];
        sources.extend(
            slips
                .iter()
                .map(|slip| macros.clone() + &source_with([slip])),
        );

        let marks = marks_of(
            &scratch,
            &sources,
            "--assignment next.toml --time-limit 0.5",
        );
        assert!(
            marks[0].grade() <= 50.0 && marks[1].grade() == 100.0,
            "{values:?}"
        );
        slips
            .iter()
            .zip(&marks[2..])
            .for_each(|(slip, mark)| assert_placed(slip, mark));
    }
}

#[test]
fn a_student_gets_a_checklist_with_the_first_slip_on_top() {
    let scratch = Scratch::new();
    scratch.submit(
        "coursework.c",
        "#define SAMPLE_SD\n#define EDGE_MOVE_REFUSED",
    );
    let text = scratch.run("mark coursework.c").out;
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let headings: Vec<_> = text
        .lines()
        .filter(|line| line.starts_with("  FAIL "))
        .collect();
    assert_eq!(
        headings
            .iter()
            .map(|line| line.split(' ').nth(3).unwrap())
            .collect::<Vec<_>>(),
        ["edges", "deviation", "numbers"]
    );
    // Those rules have 17 points: of 100, or of the 96 that can be tested without sanitizers.
    let grade = if Tool::Sanitizers.is_here() {
        "83"
    } else {
        "82.29"
    };
    assert!(
        text.starts_with(&format!("coursework: grade {grade}/100\n")),
        "{text}"
    );
    assert!(words.contains("With every draw 3 (south-east) from the bottom row, a right program moves east: row 7 W W W row 8 W [L] B Yours stayed where it was."), "{text}");
}
