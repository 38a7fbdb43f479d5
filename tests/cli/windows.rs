//! What only Windows does: patterns, backslashes, job objects and the names of crashes.

use std::env;
use std::fs;

use crate::mouse::FORK;
use crate::scratch::{Scratch, project_text};

/// The report on a C program with this `main`, given one invalid map.
fn mark_main(scratch: &Scratch, body: &str, flags: &str) -> String {
    let headers =
        ["assert", "stdio", "stdlib", "windows"].map(|name| format!("#include <{name}.h>\n"));
    let source = format!(
        "{}int main(int count, char **words) {{ {body} }}",
        headers.concat()
    );
    scratch.write("program.c", source);
    scratch.write("one/invalid.txt", "L");
    let report = scratch.run(&format!("mark program.c --suite one --format json {flags}"));
    report.json()["submissions"][0]["cases"][0].to_string()
}

#[test]
fn a_pattern_is_expanded() {
    let scratch = Scratch::new();
    scratch.write("a.txt", FORK);
    scratch.write("b.txt", FORK);
    let report = scratch.run("mouse solve *.txt --format json").json();
    assert_eq!(report["mazes"].as_array().unwrap().len(), 2);
}

#[test]
fn a_right_program_gets_100_from_a_compiler_named_with_backslashes() {
    let gcc = env::split_paths(&env::var_os("PATH").unwrap())
        .map(|folder| folder.join("gcc.exe"))
        .find(|gcc| gcc.is_file())
        .expect("gcc is on PATH");
    let scratch = Scratch::new();
    let comments: String = (0..30)
        .map(|line| format!("// This is line {line} of the explanation.\r\n"))
        .collect();
    scratch.write(
        "right.c",
        comments + &project_text("tests/programs/coursework.c"),
    );
    let report = scratch.run(&format!(
        "mark right.c --time-limit 30 --format json --cc '\"{}\" -O1'",
        gcc.display()
    ));
    let mark = &report.json()["submissions"][0];
    assert_eq!(mark["score"], mark["max_score"]);
    assert_eq!(mark["grade"].as_f64(), Some(100.0), "{mark}");
}

#[test]
fn a_crash_is_named_and_a_status_is_not_one() {
    for (body, words) in [
        ("return *(volatile int *)0;", "it crashed: access violation"),
        ("abort();", "it crashed: abort"),
        ("assert(count == 9);", "it crashed: abort"),
        ("return 3;", "it exited with status 3"),
        ("return -1000;", "it exited with status -1000"),
    ] {
        let case = mark_main(&Scratch::new(), body, "--time-limit 30");
        assert!(case.contains(words), "{body}: {case}");
    }
}

#[test]
fn a_child_ends_with_its_parent_at_the_time_limit() {
    let scratch = Scratch::new();
    let held = scratch.path("held");
    let body = format!(
        "if (count == 1) return system(\"coursework.exe child\"); fopen({held:?}, \"w\"); Sleep(600000);"
    );
    assert!(mark_main(&scratch, &body, "--time-limit 1").contains("time-out"));
    // Windows removes no file that a living process has open.
    fs::remove_file(held).unwrap();
}

#[test]
fn a_file_that_is_no_program_is_not_run() {
    let scratch = Scratch::new();
    scratch.write("broken.exe", b"\x7FELF\x02\x01\x01\0");
    let report = scratch.run("mark broken.exe --format json").json();
    assert_eq!(
        report["submissions"][0]["cases"][0]["verdicts"][0],
        "not-run"
    );
}
