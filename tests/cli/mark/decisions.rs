//! What staff decide in the folder of `--out`, and the feedback that goes back to students.

use crate::common::course::HEADER;
use crate::scratch::Scratch;

#[test]
fn adjustments_and_mended_copies_make_the_grade_and_the_student_sees_why() {
    let scratch = Scratch::with_course();
    assert_eq!(scratch.read("out/adjustments.csv"), HEADER);
    let absent = scratch.summary_of("104");
    assert_eq!(
        [&absent["book_name"], &absent["grade"], &absent["feedback"]],
        ["Di Zed", "", ""]
    );
    assert!(
        scratch
            .read("out/summary.csv")
            .lines()
            .last()
            .unwrap()
            .starts_with("Di Zed,104,")
    );

    scratch.submit("out/mended/103.c", "// Mended.");
    scratch.adjust("0101,,10%,Two days late\n102,80,50,\n103,,25,=1+1\n104,50,,Marked on paper\n");
    scratch
        .update("class")
        .assert_tells("Grade changed for cy (103): was 0, now 75");
    assert_eq!(scratch.grades(), ["36", "16", "30", "20"]);
    let bo = scratch.summary_of("102");
    let cells = [
        "grade",
        "automatic_grade",
        "adjustment",
        "step-limit",
        "edges",
    ]
    .map(|header| &bo[header]);
    assert_eq!(
        cells,
        [
            "40",
            "87",
            "grade set to 80, then a penalty of 50%",
            "0",
            "6"
        ]
    );
    assert_eq!(scratch.summary_of("103")["reason"], "'=1+1");
    for (id, words) in [
        ("101", "Grade: 90/100, which is 36 out of 40"),
        (
            "101",
            "Automatic grade: 100/100. Staff looked at this, and decided: penalty of 10%.\nReason: Two days late",
        ),
        ("103", "  -#error <stdio.h>\n  +// Mended.\n"),
        ("104", "Reason: Marked on paper"),
    ] {
        let feedback = scratch.read(&format!("out/feedback/{id}.txt"));
        assert!(feedback.contains(words), "{feedback}");
    }

    scratch.adjust("");
    std::fs::remove_file(scratch.path("out/mended/103.c")).unwrap();
    scratch.update("class");
    assert_eq!(scratch.grades(), ["40", "34.8", "0", ""]);
    assert!(!scratch.path("out/feedback/104.txt").exists());
}

#[test]
fn a_row_settles_a_look_until_the_submission_changes() {
    let scratch = Scratch::with_course();
    let looks = || {
        scratch.update("class");
        scratch.summary_of("103")["needs_look"].clone()
    };
    assert_eq!(looks(), "it does not compile");
    scratch.adjust("103,,,It is unfinished\n");
    assert_eq!(looks(), "");
    scratch.write("class/cy_103_9003_coursework.c", "#error again");
    for _ in 0..2 {
        assert!(looks().contains("has changed since its row"));
    }
    scratch.adjust("103,,,It is still unfinished\n");
    assert_eq!(looks(), "");
}

#[test]
fn a_row_does_not_silently_decide_work_that_came_after_it() {
    let scratch = Scratch::with_unmarked_course();
    scratch.write("first/ann_101_9001_a.c", "#error");
    scratch.update("first");
    scratch.adjust("102,,10,2 days late, as agreed\n103,0,,Nothing came\n104,,10,\n");
    scratch.write("late/bo_102_9002_a.c", "#error");
    scratch.write("late/cy_103_9003_a.c", "#error mine");
    let late = scratch.update("late");
    assert!(scratch.summary_of("102")["needs_look"].contains("handed in by ann (101)"));
    late.assert_warns("Di Zed (104) has a penalty or an add, but no grade");
    assert_eq!(
        scratch.summary_of("102")["reason"],
        "2 days late, as agreed"
    );
    assert!(scratch.summary_of("103")["needs_look"].contains("has changed since its row"));
}

#[test]
fn a_wrong_row_stops_the_run_before_anything_changes() {
    let scratch = Scratch::with_course();
    let index = scratch.read("out/record.json");
    scratch.submit("late/di_104_9004_coursework.c", "// Mine.");
    for (rows, cause) in [
        ("110,,10,\n", "line 2: no student has the id \"110\""),
        (
            "101,,10,\n\n0101,,10,\n",
            "line 4: the id \"0101\" has the same row on line 2",
        ),
        ("101,+6,,\n", "write add 6"),
        ("#101,,25,Late\n", "line 2: the id \"#101\" begins with #"),
        ("101,,,Hold: referred\n", "write 101,hold,,REASON"),
        ("101,70,,By hand102,60,,\n", "line 2: another row"),
        ("101,,110,\n", "line 2: penalty_percent is \"110\""),
    ] {
        scratch.adjust(rows);
        scratch.update("late").assert_fails(1, cause);
        assert!(
            scratch.read("out/record.json") == index && !scratch.path("out/sources/104.c").exists()
        );
    }
}

#[test]
fn identical_files_are_pointed_out_to_staff_alone_and_canvas_can_attach_each_feedback() {
    let scratch = Scratch::with_small_suite();
    for name in ["ann_101_9001_a.c", "student_2_LATE_102_9002_a.c"] {
        scratch.write(&format!("class/{name}"), "#error");
    }
    scratch.run("mark class --suite small --no-hold --out out");
    assert!(
        scratch.summary_of("102")["needs_look"]
            .contains("the same file was handed in by ann (101)")
    );
    let files = scratch.feedback_zip();
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["ann_101_9001_feedback.txt", "student_102_9002_feedback.txt"]
    );
    let feedback = scratch.read("out/feedback/102.txt");
    assert!(files["student_102_9002_feedback.txt"] == feedback && !feedback.contains("same file"));
}

#[test]
fn a_moodle_group_shares_one_feedback_that_tells_of_no_members_penalty() {
    let scratch = Scratch::with_small_suite();
    scratch.write(
        "class/Red_7_assignsubmission_file/coursework.c",
        "#include <nothing.h>",
    );
    scratch.write(
        "book.csv",
        "Identifier,Group,Grade,Feedback comments\nParticipant 6,Red\nParticipant 8,Red,,Hello\n",
    );
    scratch.adjust("Participant 6,50,,She was ill\n");
    scratch.run("mark class --suite small --gradebook book.csv --column Grade --feedback-column Feedback --no-hold --out out");
    assert_eq!(scratch.summary_of("8")["needs_look"], "it does not compile");
    let files = scratch.feedback_zip();
    assert!(
        files.len() == 1 && !files["Red_7_assignsubmission_file_/feedback.txt"].contains("was ill")
    );

    let book = csv::Reader::from_path(scratch.path("out/book.csv")).unwrap();
    let rows: Vec<[String; 3]> = book.into_deserialize().map(Result::unwrap).collect();
    assert_eq!([&rows[0][1], &rows[1][1]], ["50", "0"]);
    assert!(
        rows[0][2].contains("was ill") && rows[0][2].contains("&lt;nothing.h&gt;"),
        "{rows:?}"
    );
    assert!(rows[1][2].starts_with("Hello<pre>") && !rows[1][2].contains("was ill"));

    scratch.write("out/mended/6.c", "#error");
    scratch
        .run("mark class --suite small --gradebook book.csv --column Grade --out out")
        .assert_warns("copy it to mended/8.c");
}
