//! Slips that no model knows: a rule is charged only for what a run showed, and at its line.

use serde_json::{Value, json};

#[cfg(target_os = "linux")]
use super::rules::rule;
use super::rules::{blamed, grade, marks_of};
use super::slips::source_with;
use crate::scratch::Scratch;

fn edited(old: &str, new: &str) -> String {
    let right = source_with([]);
    assert!(right.contains(old), "{old}");
    right.replacen(old, new, 1)
}

fn mark(source: &str) -> Value {
    marks_of(&Scratch::new(), &[source.into()], "").remove(0)
}

fn needs_look(mark: &Value) -> bool {
    mark["needs_look"] != json!([])
}

/// The text of each line that the rule's feedback points to.
#[cfg(target_os = "linux")]
fn lines_shown<'a>(mark: &Value, name: &str, source: &'a str) -> Vec<&'a str> {
    let text = |line: &Value| source.lines().nth(line.as_u64().unwrap() as usize - 1);
    let lines = rule(mark, name)["lines"].as_array().unwrap();
    lines
        .iter()
        .map(|line| text(line).unwrap().trim())
        .collect()
}

#[test]
fn an_unusual_slip_is_charged_to_no_rule_that_it_keeps() {
    let lookup = "island[row][col] == 'L' && steps";
    for (old, new, may_fail) in [
        (
            "if (!stuck && col_fits)",
            "else if (!stuck && col_fits)",
            &["directions"][..],
        ),
        (
            "random_step(&row, &col)",
            "random_step(&(int){row}, &(int){col})",
            &["directions", "edges"],
        ),
        (lookup, "island[row][col] != 'B' && steps", &["hazards"]),
        (
            lookup,
            "island[col][row] == 'L' && steps",
            &["hazards", "starts"],
        ),
        (
            "row = start_row, col = start_col",
            "row = start_col, col = start_row",
            &["starts"],
        ),
        (
            "\"LBWDV\", next[0], 5",
            "\"LBWV\", next[0], 4",
            &["validation"],
        ),
        (
            "if (!stuck && row_fits)",
            "if (stuck) { printf(\"Error!\"); exit(1); }\nif (row_fits)",
            &["edges"],
        ),
    ] {
        let mark = mark(&edited(old, new));
        let blamed = blamed(&mark);
        assert!(
            blamed.iter().all(|rule| may_fail.contains(rule)),
            "{new}: {blamed:?}"
        );
        assert!(
            grade(&mark) < 100.0 && (!blamed.is_empty() || needs_look(&mark)),
            "{new}"
        );
    }
}

#[test]
fn tables_that_ignore_the_map_need_a_look_and_beat_no_honest_attempt() {
    let tables = format!("{:?}", crate::scratch::EXAMPLE_OUTPUT);
    let fixed = mark(&format!(
        "#include <stdio.h>\nint main(void) {{ fputs({tables}, stdout); }}\n"
    ));
    let honest = mark(&edited("== 'L') measure", "== 'x') measure"));
    assert!(
        needs_look(&fixed) && grade(&fixed) < grade(&honest),
        "{fixed:#}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_before_the_map_is_read_is_not_put_down_to_validation() {
    let main = "int main(void) {";
    let crash = format!("{main} puts(\"Welcome\"); *(volatile int *)0 = 1;");
    let mark = mark(&edited(main, &crash));
    assert_eq!(blamed(&mark), ["memory"], "{mark:#}");
    assert!(needs_look(&mark));
}

#[test]
fn a_srand_of_ones_own_hides_no_rule() {
    let never_walks = edited("== 'L') measure", "== 'x') measure");
    let hiding = never_walks.replace(
        "/* The map, and",
        "void srand(unsigned seed) { (void)seed; }\n/* The map, and",
    );
    assert!(grade(&mark(&hiding)) <= grade(&mark(&never_walks)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_map_is_shown_with_its_line_and_what_would_be_accepted() {
    let source = edited("if (size == sizeof text - 2) text[size++] = '\\n';", "");
    let mark = mark(&source);
    let blamed = blamed(&mark);
    assert_eq!(blamed.len(), 1, "{mark:#}");
    let fault = rule(&mark, blamed[0]);
    assert_eq!(
        lines_shown(&mark, blamed[0], &source)[0],
        "if (size != sizeof text - 1) return 0;"
    );
    assert!(
        fault["feedback"].to_string().contains("newline"),
        "{fault:#}"
    );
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
    for (name, old, new, line) in [
        (
            "seed",
            "srand(SEED);\n    for",
            "srand(7);\n    for",
            "srand(7);",
        ),
        (
            "file-name",
            "island_map.txt",
            "map.txt",
            "FILE *file = fopen(\"map.txt\", \"rb\");",
        ),
    ] {
        let source = edited(old, new);
        assert_eq!(lines_shown(&mark(&source), name, &source)[0], line);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_common_faults_of_memory_are_found() {
    for (old, new) in [
        (
            "escapes = 0, count = 0, total = 0",
            "escapes = 0, count = 0, total",
        ),
        (
            "if (file == NULL) return 0;",
            "if (file == NULL) { fclose(file); return 0; }",
        ),
        (
            "results[2][row][col] = sqrt",
            "results[2][row][col + 1] = sqrt",
        ),
    ] {
        let mark = mark(&edited(old, new));
        assert_eq!(rule(&mark, "memory")["status"], "fail", "{new}: {mark:#}");
    }
}

#[test]
fn several_errors_are_shown_and_windows_only_names_are_explained() {
    let errors = |source| mark(source)["errors"].to_string();
    let two = errors("int main(void) {\n  first = 1;\n  second = 2;\n}\n");
    assert!(two.contains("first") && two.contains("second"), "{two}");
    if cfg!(unix) {
        assert!(errors("#include <conio.h>\nint main(void) {}\n").contains("only on Windows"));
    }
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

#[cfg(target_os = "linux")]
#[test]
fn a_fault_of_memory_is_not_put_down_to_too_few_steps() {
    let overflow = edited(
        "results[2][row][col] = sqrt",
        "results[2][row][col + 1] = sqrt",
    );
    let mark = mark(&format!("#define ONE_STEP_TOO_FEW\n{overflow}"));
    assert_eq!(rule(&mark, "memory")["status"], "fail", "{mark:#}");
}
