use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::scratch::{
    BINARY, EXAMPLE, EXAMPLE_OUTPUT, PATIENCE, Scratch, assert_all_gone, project_text, wait_until,
};

const MISTAKES: [&str; 21] = [
    "one-step-too-few",
    "one-step-too-many",
    "last-step-not-checked",
    "steps-counted-as-walks",
    "edge-move-refused",
    "edge-step-not-counted",
    "north-south-flipped",
    "direction-order",
    "reseeded-per-cell",
    "draws-on-bridge",
    "length-off-by-one",
    "sample-sd",
    "mean-over-all-walks",
    "sd-over-all-walks",
    "bridge-not-100",
    "column-major-order",
    "swapped-axes",
    "edge-wraps",
    "integer-division",
    "fraction-not-percentage",
    "nan-when-no-escape",
];

impl Scratch {
    fn submit(&self, file: &str, preamble: &str) {
        self.write(
            file,
            format!(
                "{preamble}\n{}",
                project_text("tests/programs/coursework.c")
            ),
        );
    }

    fn submit_script(&self, file: &str, script: &str) {
        self.write(file, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The suite `small` has the example map and an invalid one, with no golden files.
    fn with_small_suite() -> Self {
        let scratch = Self::new();
        scratch.write("small/a-valid/island_map.txt", EXAMPLE);
        scratch.write("small/b-invalid.txt", "L");
        scratch
    }

    fn mark(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("mark {arguments} --format json")).json()["submissions"]
            .as_array()
            .unwrap()
            .clone()
    }
}

#[test]
fn the_built_in_suite_exposes_and_names_every_known_mistake() {
    let scratch = Scratch::new();
    for name in MISTAKES.into_iter().chain(["right"]) {
        scratch.submit(
            &format!("class/{name}.c"),
            &format!("#define {}", name.replace('-', "_").to_uppercase()),
        );
    }
    let marks = scratch.mark("class --time-limit 60 --cc 'cc -O0'");
    assert_eq!(marks.len(), MISTAKES.len() + 1);
    for mark in marks {
        let is_right = mark["name"] == "right";
        assert_eq!(
            mark["mistakes"],
            if is_right {
                json!([])
            } else {
                json!([mark["name"]])
            }
        );
        assert_eq!(
            (mark["score"] == 45, &mark["max_score"]),
            (is_right, &json!(45)),
            "{}",
            mark["name"]
        );
    }
}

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
        (
            "#define LAST_ACT for (FILE *f = fopen(\"big\", \"w\");;) fputs(\"more\", f)",
            json!([["crash"], []]),
            1,
        ),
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
    let marks = scratch.mark("class --suite small --time-limit 3");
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
    let text = scratch.run("mark strict.c").out;
    assert!(
        text.starts_with("strict: 45/45\n  coursework.c:1:12: warning:"),
        "{text}"
    );
    assert!(
        text.contains("(not scored)") && text.contains("debatable-crlf"),
        "{text}"
    );
    let mark = &scratch.mark("strict.c --score-debatable")[0];
    assert_eq!(
        (&mark["score"], &mark["max_score"]),
        (&json!(55), &json!(70))
    );
}

#[test]
fn every_format_reports_the_class() {
    let scratch = Scratch::with_small_suite();
    scratch.submit("class/=a<b.c", "#define SAMPLE_SD");
    scratch.write("class/empty/notes.txt", "");
    let report = |format: &str| scratch.run(&format!("mark class --suite small --format {format}"));
    assert!(
        report("text")
            .out
            .contains("\nBy mistake:\n  sample-sd (1): =a<b\n")
    );
    assert_eq!(
        report("csv").out,
        "name,score,max_score,mistakes,verdicts,warnings\n'=a<b,3,6,sample-sd,numbers,0\nempty,0,6,,not-run,0\n"
    );
    assert!(
        report("junit")
            .out
            .contains(r#"<testsuite name="=a&lt;b" tests="2" failures="1""#)
    );
    report("gradescope").assert_fails(2, "one submission");
    let results = scratch
        .run("mark 'class/=a<b.c' --suite small --format gradescope")
        .json();
    assert_eq!(
        (&results["score"], &results["tests"][0]["status"]),
        (&json!(3), &json!("failed"))
    );
    let passed = json!({"name": "b-invalid", "score": 1, "max_score": 1, "status": "passed", "output": "", "output_format": "text", "visibility": "visible"});
    assert_eq!(results["tests"][1], passed);
}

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

#[test]
fn a_case_sees_only_its_map_and_leaves_nothing_behind() {
    let scratch = Scratch::with_small_suite();
    let home = scratch.path("").display().to_string();
    scratch.submit_script("spy", &format!("ls > {home}/seen; pwd > {home}/folder\nsleep 600 & echo $! >> {home}/ids\nsetsid sleep 600 & echo $! >> {home}/ids; sleep 0.1"));
    assert_eq!(
        scratch.mark("spy --suite small --time-limit 60")[0]["score"],
        0
    );
    assert_eq!(scratch.read("seen"), "island_map.txt\nspy\n");
    assert!(!std::path::Path::new(scratch.read("folder").trim()).exists());
    assert_all_gone(&scratch.read("ids"));
}

/// There the leader of our session may be out of sight, and Linux gives its id as 0.
#[test]
fn a_class_is_marked_inside_a_container() {
    let container = || {
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--pid", "--kill-child", "--mount-proc"]);
        unshare
    };
    let trial = container().arg("true").output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        eprintln!("skipped: this system does not let us make a process namespace");
        return;
    }
    let scratch = Scratch::with_small_suite();
    scratch.submit("class/right.c", "");
    // The daemon holds the output open, so the run ends only if it is killed.
    scratch.submit_script(
        "class/daemon",
        "setsid sleep 600 & sleep 0.1; printf Error!; exit 1",
    );
    assert_cmd::Command::from_std(container())
        .args([BINARY, "mark", "class", "--suite", "small"])
        .args(["--time-limit", "60", "--format", "csv"])
        .current_dir(scratch.path(""))
        .timeout(PATIENCE)
        .assert()
        .success()
        .stdout("name,score,max_score,mistakes,verdicts,warnings\ndaemon,1,6,,numbers exit-status,0\nright,6,6,,,0\n");
}

#[test]
fn an_interrupted_batch_keeps_what_was_finished() {
    let scratch = Scratch::with_small_suite();
    scratch.submit_script("class/a", "printf Error!; exit 1");
    scratch.submit_script(
        "class/b",
        &format!(
            "setsid sleep 600 & echo $$ $! > {}; wait",
            scratch.path("ids").display()
        ),
    );
    let mut command =
        scratch.command("mark class --suite small --time-limit 600 --threads 1 --format csv");
    let marker = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("b to start", || {
        scratch.path("ids").exists() && scratch.read("ids").ends_with('\n')
    });
    kill_process(Pid::from_child(&marker), Signal::INT).unwrap();
    let output = marker.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .ends_with("warnings\na,1,6,,numbers exit-status,0\n")
    );
    assert_all_gone(&scratch.read("ids"));
}

#[test]
fn a_wrapper_goes_round_each_build_and_run() {
    let scratch = Scratch::with_small_suite();
    scratch.submit("right.c", "");
    scratch.submit_script(
        "wrapper",
        &format!(
            "shift; echo \"$1\" >> {}; exec \"$@\"",
            scratch.path("calls").display()
        ),
    );
    assert_eq!(
        scratch.mark("right.c --suite small --wrap \"./wrapper 'one word'\"")[0]["score"],
        6
    );
    assert_eq!(scratch.read("calls"), "cc\n./coursework\n./coursework\n");
    scratch
        .run("mark right.c --cc no-such-compiler")
        .assert_fails(1, "cannot start no-such-compiler");
    scratch
        .run("mark missing.c")
        .assert_fails(1, "missing.c: cannot read it");
}
