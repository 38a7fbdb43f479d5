//! Each format of the marks.

use serde_json::json;

use crate::common::course::COURSE;
use crate::scratch::Scratch;

#[test]
fn the_text_gives_each_grade_with_its_faults_and_then_the_class() {
    let text = &COURSE.first_run.out;
    for words in [
        "ann: grade 100/100\n",
        "bo: grade 87/100\n",
        "  FAIL step-limit (0 of 6 points)\n",
        "one-step-too-few",
        "3 submissions, 1 with full marks.\n",
        "A person should look at:\n  cy: it does not compile\n",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn with_no_assignment_the_island_is_marked() {
    let scratch = Scratch::with_class(&["a.c"]);
    for format in ["text", "gradescope"] {
        let mark = |flag| scratch.run(&format!("mark class --format {format} {flag}"));
        assert_eq!(mark(""), mark("--assignment island"));
    }
}

/// No name on Windows holds `<`.
#[cfg(unix)]
#[test]
fn csv_and_junit_keep_a_name_as_text() {
    let scratch = Scratch::with_course();
    // The record has the result of this source already.
    scratch.write("more/=a<b.c", scratch.read("out/sources/102.c"));
    scratch.write("more/empty/notes.txt", "");
    scratch.write("more/101.c", scratch.read("out/sources/101.c"));
    let report = |format: &str| scratch.update(&format!("more --format {format}"));
    let csv = report("csv").out;
    let first_cells = |row: &str| Vec::from_iter(row.split(',').take(8)).join(",");
    assert_eq!(
        Vec::from_iter(csv.lines().map(first_cells)),
        [
            "name,score,max_score,mistakes,verdicts,warnings,grade,failed_rules",
            "ann,6,6,,,0,100,",
            "'=a<b,3,6,one-step-too-few,numbers,0,87,step-limit numbers",
            "empty,0,6,,not-run,0,0,"
        ]
    );
    let junit = report("junit").out;
    let suite = junit
        .lines()
        .find(|line| line.contains(r#"<testsuite name="=a&lt;b""#));
    let suite = suite.unwrap();
    assert!(
        suite.contains(r#"tests="20""#) && suite.contains(r#"failures="2""#),
        "{suite}"
    );
    report("gradescope").assert_fails(2, "one submission");
}

#[test]
fn gradescope_gets_the_grade_and_a_test_for_each_rule() {
    let scratch = Scratch::with_course();
    let results = scratch
        .update("class/bo_102_9002_coursework.c --format gradescope")
        .json();
    assert_eq!(results["score"], 87);
    assert_eq!(results["tests"][5]["status"], "failed");
    let passed = json!({"name": "seed", "score": 5, "max_score": 5, "status": "passed", "output": "", "output_format": "text", "visibility": "visible"});
    assert_eq!(results["tests"][1], passed);
}
