//! Slips that no model knows: a rule is charged only for what a run showed, and at its line.

use super::class::ISLAND;
use super::rules::marks_of;
use super::slips;
use crate::common::tools::Tool;
#[cfg(target_os = "linux")]
use crate::needs;
use crate::scratch::Scratch;

/// The text of each line that the rule's feedback points to.
#[cfg(target_os = "linux")]
fn lines_shown(slip: &str, rule: &str) -> Vec<&'static str> {
    let source: Vec<_> = ISLAND.sources[slip].lines().collect();
    let lines = ISLAND.named(slip).rule(rule)["lines"].as_array().unwrap();
    lines
        .iter()
        .map(|line| source[line.as_u64().unwrap() as usize - 1].trim())
        .collect()
}

/// A program that is charged under no rule must go to a person.
#[cfg(target_os = "linux")]
#[test]
fn each_slip_fails_the_rules_in_its_row_and_no_others() {
    needs!(Sanitizers);
    for slip in [slips::table("island"), slips::table("beginner")].concat() {
        let mark = ISLAND.named(&slip.name);
        let mut blamed = mark.blamed();
        // Some compilers warn of a fault of memory, and others do not.
        blamed.retain(|&rule| rule != "warnings" || slip.rules == ["warnings"]);
        assert_eq!(blamed, slip.rules, "{mark}");
        assert!(
            mark.grade() < 100.0 && (!blamed.is_empty() || mark.needs_look()),
            "{mark}"
        );
    }
}

#[test]
fn an_unusual_slip_gets_this_grade() {
    for (name, grade, needs_look) in [
        ("moves-along-one-axis", 87.0, false),
        ("moves-a-copy", 44.0, true),
        ("only-bridges-stop", 88.0, false),
        ("looks-at-mirrored-cell", 64.0, true),
        ("starts-at-mirrored-cell", 58.0, true),
        ("refuses-dinosaurs", 45.62, true),
        ("error-at-the-edge", 87.0, false),
        ("prints-each-move", 95.0, false),
        ("one-decimal", 88.0, false),
        ("hello-world", 6.0, true),
    ] {
        let mark = ISLAND.named(name);
        assert_eq!(mark.needs_look(), needs_look, "{mark}");
        // Without the sanitizers, the other rules weigh more.
        assert!(
            mark.grade() == grade || Tool::Sanitizers.is_missing(),
            "{mark}"
        );
    }
}

#[test]
fn tables_that_ignore_the_map_need_a_look_and_beat_no_honest_attempt() {
    let fixed = ISLAND.named("prints-the-example");
    assert!(
        fixed.needs_look() && fixed.grade() < ISLAND.named("never-walks").grade(),
        "{fixed}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_before_the_map_is_read_is_not_put_down_to_validation() {
    needs!(Sanitizers);
    let mark = ISLAND.named("crashes-at-once");
    assert_eq!(mark.blamed(), ["memory"], "{mark}");
    assert!(mark.needs_look());
}

#[test]
fn a_srand_of_ones_own_hides_no_rule() {
    let grade = |name| ISLAND.named(name).grade();
    assert!(grade("never-walks-with-own-srand") <= grade("never-walks"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_map_is_shown_with_its_line_and_what_would_be_accepted() {
    needs!(Addr2line);
    let mark = ISLAND.named("needs-last-newline");
    assert_eq!(mark.blamed(), ["validation"], "{mark}");
    assert_eq!(
        lines_shown("needs-last-newline", "validation")[0],
        "if (size != sizeof text - 1) return 0;"
    );
    assert!(mark.feedback("validation").contains("newline"), "{mark}");
    let fault = mark.rule("validation");
    assert_eq!(fault["output"], "Error!");
    assert!(
        fault["input"]
            .as_str()
            .unwrap()
            .ends_with(char::is_uppercase)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_wrong_seed_or_file_name_is_shown_at_its_line() {
    needs!(Addr2line);
    assert_eq!(lines_shown("edited-seed", "seed")[0], "srand(SEED + 1);");
    assert_eq!(
        lines_shown("edited-file-name", "file-name")[0],
        "FILE *file = fopen(\"island.txt\", \"rb\");"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_arrow_is_where_two_steps_part_or_at_the_call_that_printed() {
    needs!(Addr2line);
    for (slip, rule, line) in [
        ("remainder-by-7", "directions", "int move = rand() % 7;"),
        ("no-break", "directions", "case 2: x++; /* fall through */"),
        ("no-case-7", "directions", "switch (move) {"),
        ("stops-short-of-the-edge", "edges", "if (y >= 8) y = 7;"),
        (
            "volcano-is-an-escape",
            "hazards",
            "if (cell == 'B' || cell == 'V') return 1;",
        ),
        (
            "breaks-before-the-last-step",
            "step-limit",
            "if (steps == 9) break;",
        ),
        (
            "heading-before-the-check",
            "error-report",
            r#"printf("Map:\n");"#,
        ),
    ] {
        assert_eq!(lines_shown(slip, rule)[0], line);
    }
}

#[test]
fn a_students_feedback_is_short_and_holds_no_note_for_staff() {
    let slips = [slips::named_mistakes(), slips::table("beginner")].concat();
    for slip in slips.iter().filter(|slip| slip.rules.len() == 1) {
        let feedback = ISLAND.feedback_file(&slip.name);
        assert!(feedback.lines().count() <= 50, "{feedback}");
    }
    let undecided = ISLAND.feedback_file("never-walks");
    assert!(undecided.contains("Staff will check this.") && !undecided.contains("should look"));
}

#[test]
fn several_errors_are_shown_and_windows_only_names_are_explained() {
    let sources = [
        "int main(void) {\n  first = 1;\n  second = 2;\n}\n",
        "#include <conio.h>\nint main(void) {}\n",
    ];
    let marks = marks_of(&Scratch::new(), &sources.map(String::from), "");
    let [two, windows] = [0, 1].map(|index| marks[index].0["errors"].to_string());
    assert!(two.contains("first") && two.contains("second"), "{two}");
    assert!(cfg!(windows) || windows.contains("only on Windows"));
}
