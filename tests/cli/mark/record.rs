//! The folder of `--out` from run to run: what is reused, what is kept, and what survives a kill.

use std::fs;
use std::process::Stdio;

use crate::common::course::{COURSE, FLAGS};
use crate::common::submissions::zipped;
use crate::scratch::Scratch;

#[test]
fn results_are_reused_even_under_other_weights() {
    let scratch = Scratch::with_course();
    let first = &COURSE.first_run;
    assert!(
        first
            .out
            .contains("The class's 3 grades: mean 62.33, median 87, range 0 to 100"),
        "{first:?}"
    );
    assert_eq!(scratch.grades(), ["40", "34.8", "0", ""]);
    let again = scratch.update("class");
    again.assert_tells("Reused 3 of 3 results");
    assert!(
        again.out == first.out
            && !again.err.contains("changed")
            && !scratch.path("out/kept").exists()
    );

    scratch.write(
        "course.toml",
        scratch.read("course.toml") + "step-limit = 0\nnumbers = 0\n",
    );
    let reweighed = scratch.update("class");
    reweighed.assert_tells("Reused 3 of 3");
    reweighed.assert_tells("Grade changed for bo (102): was 87, now 100");
}

#[cfg(unix)]
#[test]
fn the_machine_is_not_tested_when_every_result_is_reused() {
    // Without the sanitizers, each run tries whether they have been installed since.
    crate::needs!(Sanitizers);
    let scratch = Scratch::with_course();
    let calls = scratch.path("calls").display().to_string();
    scratch.submit_script("wrap", &format!(r#"echo "$@" >> {calls}; exec "$@""#));
    scratch
        .update("class --wrap ./wrap")
        .assert_tells("Reused 3 of 3");
    let calls = scratch.read("calls");
    assert!(
        calls.lines().count() == 1 && calls.ends_with("--version\n"),
        "{calls}"
    );
}

#[test]
fn a_newer_submission_replaces_an_older_one_and_never_the_other_way() {
    for (old, new) in [
        ("a_1_90_a.c", "a_1_100_a.c"),
        (
            "L_1_attempt_2026-11-01-09-00-00_a.c",
            "L_1_attempt_2026-11-02-09-00-00_a.c",
        ),
        (
            "A_1_assignsubmission_file/a.c",
            "A_1_assignsubmission_file/a.c",
        ),
        ("1.c", "1.c"),
    ] {
        let scratch = Scratch::with_small_suite();
        scratch.write(&format!("old/{old}"), "#error old");
        scratch.write(&format!("new/{new}"), "#error new");
        let mark = |download| scratch.run(&format!("mark {download} --suite small --out out"));
        mark("old");
        mark("new").assert_tells("Replaced by a newer submission: 1");
        mark("old").assert_warns("the record keeps a newer submission");
        assert_eq!(scratch.read("out/sources/1.c"), "#error new");
        assert_eq!(scratch.kept("sources"), ["#error old"]);
    }
}

#[test]
fn staff_may_go_back_to_an_earlier_file_and_files_with_no_owner_stay_apart() {
    let scratch = Scratch::with_small_suite();
    for (week, text) in ["#error one", "#error two", "#error one"]
        .iter()
        .enumerate()
    {
        scratch.write(&format!("{week}/ann.c"), text);
        scratch.write(&format!("lone{week}/coursework.c"), text);
        scratch.run(&format!("mark {week} --suite small --out out"));
        let newest = ["#error one", "#error two"][week.min(1)];
        assert_eq!(scratch.read("out/sources/ann.c"), newest);
        scratch
            .run(&format!(
                "mark lone{week}/coursework.c --suite small --out out"
            ))
            .assert_warns("does not say whose it is");
    }
    assert_eq!(
        fs::read_dir(scratch.path("out/results")).unwrap().count(),
        4
    );

    scratch
        .run("mark 2 --out out")
        .assert_warns("add --take-older");
    scratch.write("out/mended/ann.c", "#error one");
    scratch.run("mark --out out");
    assert!(
        scratch
            .read("out/feedback/ann.txt")
            .contains("a file that you handed in earlier")
    );

    fs::rename(
        scratch.path("out/sources/ann.c"),
        scratch.path("out/mended/ann.c"),
    )
    .unwrap();
    scratch.write("bo.c", "#error");
    scratch
        .run("mark bo.c --suite small --out out")
        .assert_warns("no longer has the original of sources/ann.c");
    assert!(
        scratch
            .read("out/feedback/ann.txt")
            .contains("cannot be shown")
    );
    scratch.write("again/bo/notes.pdf", "");
    scratch.run("mark again --suite small --out out");
    assert!(
        !scratch.path("out/sources/bo.c").exists()
            && scratch.kept("sources").contains(&"#error".into())
    );
    #[cfg(unix)]
    scratch
        .run("mark bo.c --suite small --out out --wrap env")
        .assert_warns("made with another --wrap");
}

#[test]
fn an_edit_by_hand_is_kept() {
    let scratch = Scratch::with_course();
    for (name, folder) in [
        ("book.csv", ""),
        ("feedback/102.txt", "feedback"),
        ("sources/103.c", "sources"),
    ] {
        let (path, ours) = (format!("out/{name}"), scratch.read(&format!("out/{name}")));
        scratch.write(&path, format!("{ours}Mine."));
        scratch.update("class").assert_warns("adjustments.csv");
        assert_eq!(scratch.kept(folder), [format!("{ours}Mine.")]);
        assert_eq!(scratch.read(&path), ours);
    }
}

#[test]
fn a_folder_is_refused_if_it_is_another_assignments_or_in_use_or_from_a_later_release() {
    let scratch = Scratch::with_small_suite();
    scratch.write("a.c", "#error");
    let mark = |flags| scratch.run(&format!("mark a.c --out out {flags}"));
    mark("");
    mark("--assignment sailor").assert_fails(1, "the record of the island");
    let lock = fs::File::open(scratch.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    mark("").assert_fails(1, "in use");
    drop(lock);
    scratch.write("out/record.json", r#"{"version": 2}"#);
    mark("").assert_fails(1, "a later release");
}

#[test]
fn a_run_that_is_killed_at_any_moment_leads_to_the_same_files() {
    let scratch = Scratch::with_small_suite();
    // Equal sources are built once, so 30 students make many files to write, and few builds.
    let files: Vec<_> = (100..130)
        .map(|id| {
            (
                format!("s_{id}_9{id}_coursework.c"),
                format!("#error {}", id % 6),
            )
        })
        .collect();
    scratch.write(
        "class.zip",
        zipped(&Vec::from_iter(
            files
                .iter()
                .map(|(name, text)| (&**name, text.clone().into())),
        )),
    );
    scratch.write(
        "book.csv",
        format!(
            "ID,Island\n{}",
            String::from_iter((100..131).map(|id| format!("{id},\n")))
        ),
    );
    let command = |out: &str| {
        format!(
            "mark class.zip {}",
            FLAGS.replace("--out out", &format!("--out {out}"))
        )
    };
    scratch.run(&command("whole"));

    // Says whether the run was still going when it had written `file`, and was killed.
    let kill_after = |out: &str, file: &str| {
        let mut marker = scratch.command(&command(out));
        // A killed run cannot remove its scratch folders.
        marker.env("TMPDIR", scratch.path(""));
        let mut marker = marker
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !scratch.path(&format!("{out}/{file}")).exists()
            && marker.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        marker.kill().unwrap();
        !marker.wait().unwrap().success()
    };
    for (round, files) in [
        ["record.json", "results/100.json", "book.csv"],
        ["sources/115.c", "results/103.json", "feedback/105.txt"],
    ]
    .iter()
    .enumerate()
    {
        // On a busy machine a run can end before its kill, and the round then begins again.
        let mut folders = (0..20).map(|attempt| format!("killed-{round}-{attempt}"));
        let out = folders.find(|out| files.iter().all(|file| kill_after(out, file)));
        let out = out.expect("the runs always ended before their kills");
        let last = scratch.run(&command(&out));
        assert!(
            last.status == 0 && !scratch.path(&format!("{out}/kept")).exists(),
            "{last:?}"
        );
        for name in [
            "book.csv",
            "summary.csv",
            "feedback.zip",
            "record.json",
            "results/115.json",
        ] {
            let bytes = |folder: &str| fs::read(scratch.path(&format!("{folder}/{name}"))).unwrap();
            assert!(bytes(&out) == bytes("whole"), "{out}/{name}");
        }
    }
}

#[test]
fn an_assignment_file_names_its_suite_and_gradescope_is_told_when_to_show_tests() {
    let scratch = Scratch::new();
    scratch.write("course/cases/only.txt", "L");
    scratch.write("course/island.toml", "kind = 'island'\nsuite = 'cases'");
    scratch.write("a.c", "#error");
    assert_eq!(
        scratch.mark("a.c --assignment course/island.toml")[0]["max_score"],
        1
    );
    let results = scratch
        .run("mark a.c --format gradescope --visibility after_published")
        .json();
    assert_eq!(results["tests"][0]["visibility"], "after_published");
    scratch
        .run("mark a.c --visibility hidden")
        .assert_warns("--visibility has no effect");
}
