//! The verdicts and the points of cases.

#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Scratch};

#[test]
fn each_way_to_fail_has_its_own_verdict() {
    let scratch = Scratch::with_small_suite();
    let cases = [
        ("#define SAMPLE_SD", json!([["numbers"], []]), 3),
        (
            "#define LAST_ACT puts(\"Done\")",
            json!([["layout"], []]),
            5,
        ),
        ("#define REFUSAL_STATUS 0", json!([[], ["exit-status"]]), 5),
        ("#define LAST_ACT abort()", json!([["crash"], []]), 1),
        ("#define LAST_ACT for (;;) {}", json!([["time-out"], []]), 1),
        (
            "#define LAST_ACT for (;;) puts(\"more\")",
            json!([["too-much-output"], []]),
            1,
        ),
        (
            "#define LAST_ACT for (;;) fputs(\"more and more and more and more\", stderr)",
            json!([["too-much-output"], []]),
            1,
        ),
        #[cfg(unix)]
        (
            "#define LAST_ACT for (FILE *f = fopen(\"big\", \"w\");;) fputs(\"more\", f)",
            json!([["crash"], []]),
            1,
        ),
        // Neither Wine nor macOS enforces the limit on memory.
        #[cfg(target_os = "linux")]
        (
            "#define LAST_ACT void *volatile all = malloc(1L << 30); return all == NULL",
            json!([["exit-status"], []]),
            5,
        ),
        (
            "#define LAST_ACT return getchar() != EOF",
            json!([[], []]),
            6,
        ),
        ("#include \"own.h\"", json!([["not-run"], ["not-run"]]), 0),
    ];
    for (index, (preamble, ..)) in cases.iter().enumerate() {
        scratch.submit(&format!("class/{index:02}/coursework.c"), preamble);
        scratch.write(&format!("class/{index:02}/own.h"), "");
    }
    // Only on Linux is a program's start not charged, and each write to a pipe quick.
    let seconds = if cfg!(target_os = "linux") { 0.5 } else { 3.0 };
    let marks = scratch.mark(&format!("class --suite small --time-limit {seconds}"));
    assert_eq!(marks.len(), cases.len());
    for (mark, (preamble, verdicts, score)) in marks.iter().zip(cases) {
        let found: Vec<_> = mark["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| &case["verdicts"])
            .collect();
        assert_eq!(
            (json!(found), &mark["score"]),
            (verdicts, &json!(score)),
            "{preamble}"
        );
    }
}

#[test]
fn debatable_files_are_scored_only_on_request() {
    let scratch = Scratch::new();
    scratch.submit("strict.c", "static int unused;");
    let mark = &scratch.mark("strict.c")[0];
    assert_eq!([&mark["score"], &mark["max_score"]], [45, 45]);
    assert!(
        mark["warnings"][0]
            .as_str()
            .unwrap()
            .starts_with("coursework.c:1:12: warning:")
    );
    let mut cases = mark["cases"].as_array().unwrap().iter();
    let crlf = cases.find(|case| case["name"] == "debatable-crlf").unwrap();
    assert_eq!([&crlf["scored"], &crlf["passed"]], [false, false]);
    let mark = &scratch.mark("strict.c --score-debatable")[0];
    assert_eq!(
        (&mark["score"], &mark["max_score"]),
        (&json!(55), &json!(70))
    );
}

#[cfg(unix)]
#[test]
fn a_folders_coursework_outranks_its_other_files() {
    let scratch = Scratch::with_small_suite();
    scratch.submit(
        "class/tidy/src/Coursework.c",
        "#include <math.h>\n#define sqrt(x) (x)",
    );
    scratch.write("class/tidy/test.c", "");
    scratch.submit_script("class/tidy/build.sh", "true");
    scratch.write("class/photo.png", "not a program");
    std::fs::set_permissions(
        scratch.path("class/photo.png"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let marks = scratch.mark("class --suite small");
    assert_eq!(
        (marks.len(), &marks[0]["file"]),
        (1, &json!("class/tidy/src/Coursework.c"))
    );
    let feedback = marks[0]["cases"][0]["feedback"].to_string();
    assert!(
        feedback.contains("Mean path length\\\" is right") && feedback.contains("differs is 1,1"),
        "{feedback}"
    );
}

#[test]
fn a_maps_ending_may_be_in_capitals() {
    let scratch = Scratch::new();
    scratch.write("one/COAST.TXT", EXAMPLE);
    scratch.submit("right.c", "");
    assert_eq!(
        scratch.mark("right.c --suite one")[0]["cases"][0]["name"],
        "COAST"
    );
}

#[test]
fn a_written_suite_is_used_and_a_golden_file_is_heeded() {
    let scratch = Scratch::with_small_suite();
    scratch.submit("right.c", "");
    scratch.run("suite unseen --seed 5");
    let mark = &scratch.mark("right.c --suite unseen --exact-layout")[0];
    assert_eq!(
        (&mark["score"], &mark["max_score"]),
        (&json!(40), &json!(40))
    );

    scratch.write("small/a-valid/expected_output.txt", "Error!");
    assert_eq!(
        scratch.mark("right.c --suite small")[0]["cases"][0]["verdicts"],
        json!(["numbers", "exit-status"])
    );
    scratch.write(
        "small/a-valid/expected_output.txt",
        EXAMPLE_OUTPUT.replace("37.40", "37.50"),
    );
    scratch
        .run("mark right.c --suite small")
        .assert_fails(1, "not the right numbers");
}
