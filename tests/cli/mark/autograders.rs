//! Gradescope and GitHub Classroom.

use crate::scratch::Scratch;

#[test]
fn gradescope_always_gets_results() {
    let scratch = Scratch::with_small_suite();
    scratch.submit_right("upload/main.c");
    scratch.write("papers/report.pdf", "");
    scratch.write("damaged.zip", "PK");
    for (arguments, status, reason) in [
        (
            "upload/coursework.c",
            0,
            "no file named coursework.c. You handed in main.c.",
        ),
        ("nowhere/coursework.c", 1, "no fault of the program"),
        ("papers", 0, "report.pdf is neither"),
        ("damaged.zip", 0, "damaged"),
        ("upload --wrap false", 1, "no fault of the program"),
        ("upload --assignment none.toml", 1, "none.toml"),
        ("upload papers/report.pdf", 2, "for one submission"),
    ] {
        let ran = scratch.run(&format!(
            "mark {arguments} --suite small --format gradescope"
        ));
        let results = ran.json();
        assert_eq!(
            (ran.status, &results["score"]),
            (status, &0.into()),
            "{ran:?}"
        );
        assert!(
            results["output"].as_str().unwrap().contains(reason),
            "{ran:?}"
        );
    }
}

#[test]
fn gradescope_takes_an_upload_with_several_files_as_one() {
    let scratch = Scratch::with_small_suite();
    scratch.submit_right("upload/coursework.c");
    scratch.write("upload/test.c", "");
    let ran = scratch.run("mark upload --suite small --time-limit 60 --format gradescope");
    assert_eq!(ran.json()["score"], 6);
}

#[test]
fn fail_under_sets_the_status() {
    let scratch = Scratch::new();
    scratch.submit_right("right.c");
    scratch.write("broken.c", "#error");
    let run = |arguments| scratch.run(&format!("mark --time-limit 60 {arguments}"));
    assert_eq!(run("right.c --fail-under 100").status, 0);
    assert_eq!(run("broken.c --fail-under 0").status, 0);
    run("broken.c --fail-under 0.5").assert_fails(1, "1 grade below --fail-under 0.5");
    run("broken.c --fail-under nan").assert_fails(2, "from 0 to 100");
}
