//! What the README shows and teaches.

use std::path::Path;
use std::process::Command;

use crate::scratch::{BINARY, EXAMPLE_OUTPUT, Scratch, project_text};

/// The README's block of code that holds this text.
fn block_with(text: &str) -> String {
    let readme = project_text("README.md");
    let mut blocks = readme.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(text)).expect(text);
    block.split_once('\n').unwrap().1.into()
}

#[test]
fn its_tables_are_the_golden_ones() {
    let mut rest = EXAMPLE_OUTPUT;
    for piece in block_with("Mean path length:").split("...\n") {
        rest = rest.split_once(piece).expect(piece).1;
    }
}

#[test]
fn its_script_passes_a_right_program_and_fails_a_wrong_one() {
    let scratch = Scratch::new();
    scratch.write("test.sh", block_with("expected_status.txt"));
    let folder = Path::new(BINARY).parent().unwrap().display();
    let failures = |flags: &[&str], why: &str| {
        scratch.compile("coursework", flags);
        let ran = Command::new("sh")
            .args(["test.sh", "coursework"])
            .env(
                "PATH",
                format!("{folder}:{}", std::env::var("PATH").unwrap()),
            )
            .env("TMPDIR", scratch.path(""))
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        let said = String::from_utf8(ran.stdout).unwrap();
        for case in said.lines().filter_map(|line| line.strip_prefix("FAIL ")) {
            let verdict = std::fs::read_to_string(format!("{case}/verdict.txt")).unwrap();
            assert!(verdict.contains(why), "{verdict}");
        }
        (ran.status.code(), said.matches("FAIL").count())
    };
    assert_eq!(failures(&[], ""), (Some(0), 0));
    // There are 5 valid maps and 15 invalid ones.
    assert_eq!(failures(&["-DSAMPLE_SD"], "sample-sd"), (Some(1), 5));
    assert_eq!(
        failures(
            &["-DREFUSAL_STATUS=0"],
            "The status is 0, and a right program's is 1."
        ),
        (Some(1), 15)
    );
}
