//! Our own failure is never a student's.

use serde_json::Value;

use crate::scratch::Scratch;

const REFUSE: &str = "printf Error!; exit 1";

/// Three students' executables, and a wrapper that runs `trouble` before each command.
fn class_with_wrapper(trouble: &str) -> Scratch {
    let scratch = Scratch::with_small_suite();
    for name in ["a", "b", "c"] {
        scratch.submit_script(&format!("class/{name}"), REFUSE);
    }
    let flag = scratch.path("flag");
    scratch.submit_script(
        "wrapper",
        &format!("flag={}\n{trouble}\nexec \"$@\"", flag.display()),
    );
    scratch
}

const MARK: &str = "mark class --suite small --time-limit 60 --threads 1 --wrap ./wrapper";

#[test]
fn executables_need_no_compiler_but_a_wrapper_that_works() {
    let scratch = class_with_wrapper("");
    assert_eq!(
        scratch.mark("class --suite small --time-limit 60 --cc no-such-compiler")[2]["score"],
        1
    );
    for wrapper in ["false", "true"] {
        let ran = scratch.run(&format!("mark class --suite small --wrap {wrapper}"));
        ran.assert_fails(1, "--wrap");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn those_whom_a_later_failure_hits_are_left_unmarked() {
    let scratch = class_with_wrapper("[ \"$1\" = ./b ] && touch $flag; [ -e $flag ] && exit 1");
    scratch.write("book.csv", "ID,Lab\na,\nb,\nc,\n");
    let ran = scratch.run(&format!(
        "{MARK} --gradebook book.csv --column Lab --no-hold --out out --format json"
    ));
    ran.assert_fails(
        1,
        "2 submissions not marked, because this machine failed: b; c",
    );
    let report = ran.json();
    let marks = report["submissions"].as_array().unwrap();
    assert_eq!(marks[0]["score"], 1);
    for mark in &marks[1..] {
        assert_eq!([&mark["grade"], &mark["score"]], [&Value::Null; 2]);
    }
    let book = scratch.read("out/book.csv");
    assert!(
        book.ends_with("\nb,\nc,\n") && !book.contains("a,\n"),
        "{book}"
    );
    assert!(scratch.read("out/feedback/b.txt").contains("No grade yet"));

    for (format, sign) in [
        ("text", "\nb: not marked\n"),
        ("csv", "\nb,,,"),
        ("junit", "<error "),
    ] {
        std::fs::remove_file(scratch.path("flag")).unwrap();
        let ran = scratch.run(&format!("{MARK} --format {format}"));
        assert!(ran.status == 1 && ran.out.contains(sign), "{ran:?}");
    }
}

#[test]
fn a_failure_that_passes_is_retried() {
    // It fails from b's first run, until it has twice been found to be broken.
    let scratch = class_with_wrapper(
        "[ \"$1\" = ./b ] && touch $flag\n\
         [ -e $flag ] && [ $(wc -l < $flag) -lt 2 ] && { [ \"$1\" = true ] && echo >> $flag; exit 1; }",
    );
    let ran = scratch.run(&format!("{MARK} --format json"));
    assert!(ran.status == 0 && scratch.path("flag").exists(), "{ran:?}");
    assert_eq!(ran.json()["submissions"][1]["score"], 1);
}
