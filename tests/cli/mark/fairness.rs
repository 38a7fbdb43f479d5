//! Slips that no model knows: a rule is charged only for what a run showed, and at its line.

use super::class::ISLAND;
use super::rules::marks_of;
use super::slips;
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

#[test]
fn an_unusual_slip_is_charged_to_no_rule_that_it_keeps() {
    for slip in &slips::table("island")[14..21] {
        let mark = ISLAND.named(&slip.name);
        let (blamed, may_fail) = (mark.blamed(), |rule: &&str| {
            slip.rules.contains(&rule.to_string())
        });
        assert!(blamed.iter().all(may_fail), "{mark}");
        assert!(
            mark.grade() < 100.0 && (!blamed.is_empty() || mark.needs_look()),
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
    assert_eq!(lines_shown("edited-seed", "seed")[0], "srand(SEED + 1);");
    assert_eq!(
        lines_shown("edited-file-name", "file-name")[0],
        "FILE *file = fopen(\"island.txt\", \"rb\");"
    );
}

/// Too few steps cannot lead a walk outside an array, so they must not be given the blame.
#[cfg(target_os = "linux")]
#[test]
fn the_common_faults_of_memory_are_found() {
    for name in [
        "total-has-no-value",
        "closes-null",
        "writes-past-a-row",
        "writes-past-a-row-with-9-steps",
    ] {
        let mark = ISLAND.named(name);
        assert_eq!(mark.rule("memory")["status"], "fail", "{mark}");
    }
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

#[test]
fn a_mix_up_names_the_command_that_was_meant() {
    let scratch = Scratch::new();
    scratch.write("coursework.c", "#error");
    scratch.write("sailor.c", "#error");
    for command in ["coursework.c", "check coursework.c"] {
        let ran = scratch.run(command);
        assert!(
            ran.err.contains("mark coursework.c --assignment island"),
            "{ran:?}"
        );
    }
    scratch
        .run("mark sailor.c")
        .assert_warns("--assignment sailor");
}
