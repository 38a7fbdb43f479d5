//! The record remembers how it is marked.

use std::fs;

use crate::scratch::{Scratch, without_sandbox_if_none};

#[cfg(unix)]
#[test]
fn paths_move_with_the_course_and_one_that_has_gone_is_named() {
    let (scratch, elsewhere) = (Scratch::with_small_suite(), Scratch::new());
    scratch.write("a.c", "#error");
    scratch.write("my book.csv", "ID,One,Two\na,,\n");
    scratch.submit_script("wrap", r#"exec "$@""#);
    let suite = scratch.path("small");
    let flags = "--gradebook 'my book.csv' --column One --wrap './wrap env' --out-of 10 --no-hold";
    scratch.run(&format!(
        "mark a.c --out out --suite {} {flags}",
        suite.display()
    ));
    fs::rename(scratch.path(""), elsewhere.path("course")).unwrap();

    let mark = |flags| elsewhere.run(&format!("mark --out course/out {flags}"));
    mark("").assert_tells("Wrote 1 grade");
    mark("--column Two").assert_warns("\"Two\" is about to get the whole record's grades");
    mark("--column Three").assert_fails(1, "--column");
    assert!(
        elsewhere
            .read("course/out/flags.txt")
            .contains("--column=Two")
    );
    fs::remove_file(elsewhere.path("course/wrap")).unwrap();
    mark("").assert_fails(1, "--wrap names ./course/wrap, which has gone");
}

#[test]
fn staff_may_edit_the_flags_and_a_wrong_edit_is_refused() {
    let scratch = Scratch::new();
    scratch
        .run("mark --out out")
        .assert_fails(1, "give the submissions");
    scratch.write("a.c", "#error");
    scratch.run("mark a.c --out out");
    let sandbox = without_sandbox_if_none().unwrap_or_default();
    let edited = format!("\u{FEFF}# Mine.\r\n\r\n--out-of 40\r\n--hold {sandbox}\r\n");
    scratch.write("out/flags.txt", edited);
    scratch
        .run("mark --out out")
        .assert_tells("--out-of: was none, now 40");
    assert_eq!(scratch.summary_of("a")["held"], "yes");
    assert!(scratch.read("out/flags.txt").contains("# Mine."));
    for (text, cause) in [
        ("--out-off 4", "--out-off"),
        ("--column My work", "work is no flag"),
        ("--cc 'cc", "quote"),
        ("--threads 2", "--threads"),
    ] {
        scratch.write("out/flags.txt", text);
        scratch.run("mark --out out").assert_fails(1, cause);
    }
    fs::remove_file(scratch.path("out/flags.txt")).unwrap();
    scratch
        .run("mark --out out")
        .assert_fails(1, "does not say how it was marked");
}

#[test]
fn the_drafts_of_a_killed_run_are_cleared_and_other_hidden_files_stay() {
    let scratch = Scratch::new();
    scratch.write("a.c", "#error");
    let drafts = [
        ".record.json.a1B2c3",
        ".summary.csv.a1B2c3",
        "results/.a.json.Zz90Aa",
    ];
    let others = [".notes.backup", "mended/.a.c.backup"];
    for name in drafts.iter().chain(&others) {
        scratch.write(&format!("out/{name}"), "");
    }
    scratch.run("mark a.c --out out");
    let exists = |name: &str| scratch.path(&format!("out/{name}")).exists();
    assert_eq!(
        (drafts.map(exists), others.map(exists)),
        ([false; 3], [true; 2])
    );
}
