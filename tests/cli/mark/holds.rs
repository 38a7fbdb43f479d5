//! Only a person's decision on what they saw lets a grade in doubt go out.

use crate::common::submissions::zipped;
use crate::scratch::{Ran, Scratch};

const CANVAS: &str = "Student,ID,Island (7)\nPoints Possible,,100\n";

impl Scratch {
    /// 101's program does not compile, and 102 has handed in nothing.
    fn with_held_student() -> Self {
        let scratch = Self::with_class(&["ann_LATE_101_9001_coursework.c"]);
        scratch.set_cell("");
        scratch.run("mark class --gradebook book.csv --column Island --out out");
        scratch
    }

    fn set_cell(&self, cell: &str) {
        self.write("book.csv", format!("{CANVAS}Ann,101,{cell}\nBo,102,\n"));
    }

    fn mark_with(&self, rows: &str, arguments: &str) -> Ran {
        self.adjust(rows);
        let ran = self.run(&format!("mark {arguments} --out out"));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran
    }

    fn grade_with(&self, rows: &str, arguments: &str) -> String {
        self.mark_with(rows, arguments);
        let is_held = self.summary_of("101")["held"] == "yes";
        assert_eq!(self.feedback_zip().is_empty(), is_held);
        self.grades().remove(0)
    }
}

#[test]
fn a_look_is_held_unless_the_record_remembers_no_hold() {
    let scratch = Scratch::with_held_student();
    for (flag, grade) in [
        ("", ""),
        ("--no-hold", "0"),
        ("", "0"),
        ("--hold", ""),
        ("", ""),
    ] {
        assert_eq!(scratch.grade_with("", flag), grade, "{flag}");
    }
    scratch.mark_with("", "").assert_tells("nothing to upload");
    assert_eq!(scratch.read("out/book.csv"), "Student,ID,Island (7)\n");
    assert_eq!(scratch.grade_with("101,hold,,\n", "--no-hold"), "");
}

#[test]
fn a_penalty_alone_ends_no_look_and_no_hold() {
    let scratch = Scratch::with_held_student();
    let mut rows = String::new();
    for (row, grade) in [
        ("101,,,\n", ""),
        ("101,,25,Late\n", ""),
        ("101,80,,\n", "60"),
        ("101,hold,,Referred\n", ""),
        ("101,,50,Later\n", ""),
        ("101,,,Cleared\n", "30"),
    ] {
        rows += row;
        assert_eq!(scratch.grade_with(&rows, ""), grade, "{rows}");
    }
}

#[test]
fn a_number_covers_the_submission_and_any_other_decision_only_the_result() {
    for (row, after_mending) in [("101,add 9,,\n", ""), ("101,9,,\n", "9")] {
        let scratch = Scratch::with_held_student();
        assert_eq!(scratch.grade_with(row, ""), "9");
        scratch.write("out/mended/101.c", "#error still");
        assert_eq!(scratch.grade_with(row, ""), after_mending);
    }
}

#[test]
fn a_zero_for_no_work_is_not_confirmed_by_a_penalty() {
    let scratch = Scratch::with_held_student();
    scratch.mark_with("102,0,,Nothing handed in\n", "");
    assert_eq!(scratch.grades()[1], "0");
    scratch.write("102.c", "#error late");
    scratch.mark_with("102,0,,Nothing handed in\n", "102.c --no-hold");
    scratch.mark_with("102,0,,Nothing handed in\n102,,25,Late\n", "--hold");
    assert_eq!(scratch.grades()[1], "");
}

#[test]
fn a_persons_grade_stays_until_a_decision_or_overwrite() {
    let scratch = Scratch::with_held_student();
    scratch.set_cell("28");
    // Whoever wrote this row had not been shown the 28.
    let rows = "101,50,,\n";
    assert_eq!(scratch.grade_with(rows, "--no-hold"), "28");
    assert!(scratch.summary_of("101")["needs_look"].contains("Canvas's late policy"));
    let rows = "101,50,,\n101,,,Ours is right\n";
    assert_eq!(scratch.grade_with(rows, ""), "50");
    for (cell, flag, grade) in [
        ("50", "", "50"),
        ("28", "", "28"),
        ("28", "--overwrite", "50"),
        ("28", "", "28"),
    ] {
        scratch.set_cell(cell);
        assert_eq!(scratch.grade_with(rows, flag), grade, "{cell} {flag}");
    }
}

#[test]
fn a_row_that_has_gone_is_quoted_and_kept_and_a_hold_still_holds() {
    let scratch = Scratch::with_held_student();
    scratch.mark_with("101,70,,\n101,hold,,Referred\n", "");
    let earlier = scratch.read("out/adjustments.csv");
    scratch
        .mark_with("101,70,,\n", "")
        .assert_warns("\"101,hold,,Referred\"");
    assert_eq!(scratch.kept(""), [earlier]);
    assert_eq!(scratch.grade_with("101,70,,\n", "--no-hold"), "");
    assert_eq!(scratch.grade_with("101,70,,\n101,,,Cleared\n", ""), "70");
    // The same hold is written again, and goes again.
    for rows in [
        "101,70,,\n101,,,Cleared\n101,hold,,Referred\n",
        "101,70,,\n101,,,Cleared\n",
    ] {
        assert_eq!(scratch.grade_with(rows, ""), "");
    }

    scratch.write("out/adjustments.csv", "101,,5,Typed with one arrow\n");
    let refused = scratch.run("mark --out out");
    refused.assert_fails(1, "\"101,,,Cleared\"; the earlier file is kept");
}

#[test]
fn paths_in_one_command_count_as_if_given_in_turn() {
    let scratch = Scratch::new();
    for (zip, text) in [("first.zip", "#error 1"), ("late.zip", "#error 2")] {
        scratch.write(
            zip,
            zipped(&[("Ann_7_assignsubmission_file/a.c", text.into())]),
        );
    }
    scratch.write("7.c", "#error 3");
    for (paths, counts) in [
        ("first.zip late.zip", "#error 2"),
        ("first.zip 7.c", "#error 3"),
    ] {
        for out in ["", &format!("--out '{counts}'")] {
            let [only] = &scratch.mark(&format!("{paths} {out}"))[..] else {
                panic!("{paths} gave two students")
            };
            // Clang leaves the word `#error` out of its message.
            let number = counts.trim_start_matches("#error");
            assert!(only["error"].as_str().unwrap().ends_with(number), "{only}");
        }
        let again = |flag| scratch.run(&format!("mark first.zip --out '{counts}' {flag}"));
        again("").assert_warns("--take-older");
        assert_eq!(scratch.read(&format!("{counts}/sources/7.c")), counts);
        again("--take-older");
        assert_eq!(scratch.read(&format!("{counts}/sources/7.c")), "#error 1");
    }
}

#[test]
fn a_canvas_group_that_lists_each_member_is_no_copy_and_gets_one_feedback() {
    let scratch = Scratch::with_class(&["ann_101_9001_coursework.c", "bo_102_9001_coursework.c"]);
    scratch.mark_with("102,,10,She was late\n", "class --no-hold");
    for id in ["101", "102"] {
        assert_eq!(scratch.summary_of(id)["needs_look"], "it does not compile");
    }
    let files = scratch.feedback_zip();
    assert!(files.len() == 1 && !files["ann_101_9001_feedback.txt"].contains("She was"));
}

#[test]
fn moodle_gets_only_what_has_changed_since_its_export() {
    let scratch = Scratch::with_class(&["Ann_7_assignsubmission_file/coursework.c"]);
    let upload = |grade: &str, comment: &str, rows: &str| {
        let header =
            "Identifier,Status,Grade,Maximum grade,Last modified (grade),Feedback comments";
        let comment = comment.replace('"', "\"\"");
        let row = format!("Participant 7,Submitted,{grade},40,-,\"{comment}\"");
        scratch.write(
            "book.csv",
            format!("{header}\n{row}\nParticipant 8,,,40,-,Hi\n"),
        );
        let flags = "--gradebook book.csv --column Grade --feedback-column Feedback";
        scratch.mark_with(rows, &format!("class {flags}"));
        let book = csv::Reader::from_path(scratch.path("out/book.csv")).unwrap();
        Vec::<[String; 4]>::from_iter(book.into_deserialize().map(Result::unwrap))
    };
    let [[_, grade, _, comment]] = &upload("", "Use <math.h>", "7,87,,\n")[..] else {
        panic!("one row changes")
    };
    assert!(grade == "34.8" && comment.starts_with("Use &lt;math.h&gt;<pre>"));

    let mut exported = comment.clone();
    for (html, text) in [
        ("<pre>", ""),
        ("</pre>", ""),
        ("<br>", ""),
        ("&lt;", "<"),
        ("&gt;", ">"),
    ] {
        exported = exported.replace(html, text);
    }
    assert!(upload("35", &exported, "7,87,,\n").is_empty());
    assert_eq!(scratch.summary_of("7")["held"], "");
    assert_eq!(upload("35", &exported, "7,87,,\n7,add 1,,\n")[0][1], "35.2");
}
