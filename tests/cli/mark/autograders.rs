//! Gradescope and GitHub Classroom.

use crate::scratch::Scratch;

#[test]
fn gradescope_always_gets_results() {
    let scratch = Scratch::with_small_suite();
    scratch.write("upload/main.c", "#error");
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
    scratch.write("upload/coursework.c", "#error the one");
    scratch.write("upload/test.c", "");
    let ran = scratch.run("mark upload --suite small --format gradescope");
    assert!(
        ran.status == 0 && ran.out.contains("#error the one"),
        "{ran:?}"
    );
}

#[test]
fn fail_under_sets_the_status() {
    let scratch = Scratch::with_course();
    let run = |file, bar| scratch.update(&format!("class/{file}_coursework.c --fail-under {bar}"));
    assert_eq!(run("ann_101_9001", "100").status, 0);
    assert_eq!(run("cy_103_9003", "0").status, 0);
    run("cy_103_9003", "0.5").assert_fails(1, "1 grade below --fail-under 0.5");
    run("cy_103_9003", "nan").assert_fails(2, "from 0 to 100");
}
