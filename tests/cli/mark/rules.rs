//! Marking by rule: each slip is found, and charged once.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::slips::{self, Slip, source_with};
use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Scratch};

pub fn grade(mark: &Value) -> f64 {
    mark["grade"].as_f64().unwrap()
}

pub fn rule<'a>(mark: &'a Value, name: &str) -> &'a Value {
    mark["rules"]
        .as_array()
        .unwrap()
        .iter()
        .find(|rule| rule["name"] == name)
        .unwrap()
}

/// `numbers` fails with nearly any slip, and is left out.
pub fn blamed(mark: &Value) -> Vec<&str> {
    let failed = mark["rules"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|rule| rule["status"] == "fail");
    failed
        .map(|rule| rule["name"].as_str().unwrap())
        .filter(|&name| name != "numbers")
        .collect()
}

/// A few at a time, so that no run comes near the tests' time limit.
pub fn marks_of(scratch: &Scratch, sources: &[String], flags: &str) -> Vec<Value> {
    let mark_some = |some: &[String]| {
        let files: Vec<_> = (0..some.len()).map(|index| format!("{index}.c")).collect();
        files
            .iter()
            .zip(some)
            .for_each(|(file, source)| scratch.write(file, source));
        scratch.mark(&format!("{} {flags}", files.join(" ")))
    };
    sources.chunks(4).flat_map(mark_some).collect()
}

fn assert_placed(slip: &Slip, mark: &Value) {
    // MinGW has no sanitizers, and the report must say so.
    if cfg!(windows) && slip.rule == "memory" {
        assert_eq!(rule(mark, "memory")["status"], "skipped");
        return assert!(
            rule(mark, "memory")["feedback"]
                .to_string()
                .contains("sanitizers")
        );
    }
    assert_eq!(
        blamed(mark),
        [slip.rule],
        "{}: {:#}",
        slip.name,
        mark["rules"]
    );
    assert!(
        (75.0..100.0).contains(&grade(mark)),
        "{}: {:#}",
        slip.name,
        mark["rules"]
    );
    assert_eq!(mark["needs_look"], json!([]), "{}", slip.name);
}

#[test]
fn each_slip_is_charged_to_its_rule_and_each_known_mistake_is_named() {
    let slips = slips::all();
    let sources: Vec<_> = slips.iter().map(|slip| source_with([slip])).collect();
    let marks = marks_of(&Scratch::new(), &sources, "");
    assert_eq!(marks.len(), slips.len());
    for (slip, mark) in slips.iter().zip(&marks) {
        assert_placed(slip, mark);
    }
    for ((name, under), mark) in slips::mistakes().zip(&marks) {
        assert_eq!(mark["mistakes"], json!([name]));
        assert!(
            rule(mark, under)["feedback"].to_string().contains(name),
            "{name}"
        );
    }
}

#[test]
fn right_gets_100_and_doing_nothing_gets_little() {
    let right = source_with([]);
    let stub = "#include <stdio.h>\n/* Refuses everything. */\nint main(void) { printf(\"Error!\"); return 1; }";
    let never_walks = right.replace("== 'L') measure", "== 'x') measure");
    let marks = marks_of(
        &Scratch::new(),
        &[right, stub.into(), never_walks, "not C".into()],
        "",
    );
    let grades: Vec<_> = marks.iter().map(grade).collect();
    assert!(
        grades[0] == 100.0 && grades[1] <= 15.0 && grades[2] <= 50.0 && grades[3] == 0.0,
        "{grades:?}"
    );
    // No run can show why it never walks, so a person must look.
    assert_eq!(blamed(&marks[2]), [""; 0]);
    assert_eq!(rule(&marks[2], "edges")["status"], "blocked");
    assert_ne!(marks[2]["needs_look"], json!([]));
}

#[test]
fn a_fixed_number_of_steps_for_each_start_hides_no_other_slip() {
    let slips = slips::all();
    let named = |name: &str| slips.iter().find(|slip| slip.name == name).unwrap();
    let others = [
        "one-step-too-many",
        "edge-step-not-counted",
        "column-major-order",
    ]
    .map(named);
    let sources = others.map(|other| source_with([named("steps-counted-as-walks"), other]));
    for (other, mark) in others.iter().zip(marks_of(&Scratch::new(), &sources, "")) {
        let blamed = blamed(&mark);
        assert!(
            blamed.len() == 2 && blamed.contains(&"walks") && blamed.contains(&other.rule),
            "{blamed:?}"
        );
    }
}

#[test]
fn mending_a_slip_never_lowers_a_grade() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    for _ in 0..4 {
        let mut slips = slips::all();
        slips.shuffle(&mut rng);
        let mut rules = std::collections::HashSet::new();
        slips.retain(|slip| rules.len() < 4 && rules.insert(slip.rule));
        let sources: Vec<_> = (1..=slips.len())
            .map(|count| source_with(&slips[..count]))
            .collect();
        let grades: Vec<_> = marks_of(&Scratch::new(), &sources, "")
            .iter()
            .map(grade)
            .collect();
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
        let slips: Vec<_> = slips::all().sample(&mut rng, 6).cloned().collect();
        let mut sources = vec![source_with([]), macros.clone() + &source_with([])];
        sources.extend(
            slips
                .iter()
                .map(|slip| macros.clone() + &source_with([slip])),
        );

        let marks = marks_of(&scratch, &sources, "--assignment next.toml");
        assert!(
            grade(&marks[0]) <= 50.0 && grade(&marks[1]) == 100.0,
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
    let text = scratch.run("mark coursework.c --assignment island").out;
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
    let grade = if cfg!(windows) { "82.29" } else { "83" };
    assert!(
        text.starts_with(&format!("coursework: grade {grade}/100\n")),
        "{text}"
    );
    assert!(words.contains("With every draw 3 (south-east) from the bottom row, a right program moves east: row 7 W W W row 8 W [L] B Yours stayed where it was."), "{text}");
}

#[test]
fn a_program_is_shown_with_each_platforms_rand() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch.submit("coursework.c", "");
    let shown = |rng: &str| {
        scratch
            .run(&format!("mark coursework.c --show-output {rng}"))
            .out
            .replace("\r\n", "\n")
    };
    assert_eq!(shown("glibc"), EXAMPLE_OUTPUT);
    for rng in ["msvc", "macos", "musl"] {
        assert_eq!(
            shown(rng),
            scratch.run(&format!("--rng {rng}")).out,
            "{rng}"
        );
    }
}
