//! What goes back to a learning system, and what is kept from it.

use crate::scratch::Scratch;

#[test]
fn the_boards_report_covers_the_whole_record() {
    let scratch = Scratch::with_course();
    scratch.adjust("101,hold,,Referred\n102,,10,Late\n102,add 3,,Upheld\n");
    scratch.write("cy_LATE_103_9009_a.c", "#error");
    scratch.run("mark cy_LATE_103_9009_a.c --out out");
    let report = scratch.read("out/report.txt");
    for words in [
        // The grades are 100, 81 and 0.
        "mean 60.33, median 81, range 0 to 100, standard deviation 43.36",
        "Adjusted (1):\n  bo (102): 81; 3 added, then a penalty of 10%; Late; Upheld\n",
        "Held (1):\n  ann (101): 100; Referred\n",
        "Late, with no row (1):\n  cy (103): 0\n",
        "Absent (1):\n  Di Zed (104): no grade\n",
        "step-limit",
    ] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn canvas_gets_feedback_under_the_id_of_a_source() {
    let scratch = Scratch::with_small_suite();
    scratch.write("class/ann_101_9001_coursework.c", "#error");
    scratch.write("class/ann_101_9002_report.pdf", "%PDF");
    let work = crate::common::submissions::zipped(&[("coursework.c", "#error too".into())]);
    scratch.write("class/bo_102_9003_work.zip", work);
    scratch
        .run("mark class --suite small --no-hold --out out")
        .assert_warns("send their feedback yourself: 102");
    assert_eq!(
        Vec::from_iter(scratch.feedback_zip().keys()),
        ["ann_101_9001_feedback.txt"]
    );
}

#[test]
fn one_members_file_leaves_the_rest_of_a_group() {
    let scratch = Scratch::with_small_suite();
    scratch.write("class/Red_7_assignsubmission_file/a.c", "#error red");
    scratch.write("class/Default group_assignsubmission_file/a.c", "#error");
    let rows = "Participant 1,Red\nParticipant 2,Red\nParticipant 3,Default group\n";
    scratch.write("book.csv", format!("Identifier,Group,Grade\n{rows}"));
    scratch
        .run("mark class --suite small --gradebook book.csv --column Grade --no-hold --out out")
        .assert_warns("send their feedback yourself: 3");
    scratch.write("2.c", "#error mine");
    for download in ["2.c", "class"] {
        scratch.run(&format!("mark {download} --out out"));
        let errors = ["1", "2"].map(|id| scratch.summary_of(id)["error"].clone());
        assert!(
            errors[0].ends_with("red") && errors[1].ends_with("mine"),
            "{errors:?}"
        );
        assert!(
            scratch
                .feedback_zip()
                .values()
                .all(|text| !text.contains("mine"))
        );
    }
    scratch.adjust("2,hold,,\n");
    scratch.run("mark --out out");
    assert!(scratch.feedback_zip().is_empty());
}

#[test]
fn a_typed_id_matches_the_record_unless_the_book_has_both_spellings() {
    for (ids, students) in [("ab1,\n", 1), ("ab1,\nAB1,\n", 2)] {
        let scratch = Scratch::with_small_suite();
        scratch.write("book.csv", format!("Username,Island\n{ids}"));
        scratch.write("class/I_ab1_attempt_2026-11-01-09-00-00_a.c", "#error");
        scratch.run("mark class --suite small --gradebook book.csv --column Island --out out");
        scratch.write("AB1.c", "#error again");
        assert_eq!(scratch.run("mark AB1.c --out out").status, 0);
        assert_eq!(
            scratch.path("out/sources").read_dir().unwrap().count(),
            students
        );
    }
}

#[test]
fn a_student_with_two_programs_is_told_which_one_staff_chose() {
    let scratch = Scratch::with_small_suite();
    scratch.write("class/ann/one.c", "#error one");
    scratch.write("class/ann/two.c", "#error two");
    scratch.write("out/mended/ann.c", "#error two");
    scratch.run("mark class --suite small --out out");
    let feedback = scratch.read("out/feedback/ann.txt");
    assert!(
        feedback.contains("Staff chose your file two.c") && !feedback.contains("+#error"),
        "{feedback}"
    );
}

#[test]
fn a_person_may_put_back_an_earlier_grade_of_ours_and_another_column_changes_nothing() {
    let scratch = Scratch::with_small_suite();
    scratch.write("a.c", "#error");
    let mark = |cell: &str, rows: &str, column: &str| {
        scratch.write(
            "book.csv",
            format!("Student,ID,Other,Island\nPoints Possible,,100,100\nA,a,,{cell}\n"),
        );
        scratch.adjust(rows);
        scratch.run(&format!(
            "mark a.c --suite small --gradebook book.csv --column {column} --out out"
        ))
    };
    let late = "a,80,,\na,,25,Late\n";
    mark("", "a,80,,\n", "Island");
    mark("80", late, "Island");
    mark("60", late, "Island");
    mark("80", late, "Other");
    mark("80", late, "Island")
        .assert_warns("the book has 80, which we did not write, and our grade is 60");
    assert_eq!(scratch.grades(), ["80"]);
    assert!(
        scratch
            .read("out/report.txt")
            .contains("Held (1):\n  a: 60; the book has 80")
    );
}
