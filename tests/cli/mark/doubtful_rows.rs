//! Where a student's row in the grade book is in doubt, `mark` refuses or asks for a look.

use crate::scratch::Scratch;

#[test]
fn a_draft_a_locked_row_and_a_renamed_group_need_a_look() {
    let folders = ["Red_7", "Blue_9", "Crimson_8"]
        .map(|group| format!("{group}_assignsubmission_file/coursework.c"));
    let scratch = Scratch::with_class(&folders.each_ref().map(String::as_str));
    let book = |grade| {
        format!(
            "Identifier,Status,Group,Grade,Grade can be changed\nParticipant 6,Draft (not submitted),Red,{grade},Yes\n\
             Participant 7,Submitted,Blue,{grade},No\nParticipant 8,Submitted,Green,,Yes\n"
        )
    };
    scratch.fill(book(""), "Grade");
    assert_eq!(
        scratch.read("out/book.csv"),
        "Identifier,Grade\nParticipant 6,0\nParticipant 7,0\n"
    );
    let summary = scratch.read("out/summary.csv");
    for (start, reason) in [
        ("Red,6,", "a draft"),
        ("Blue,7,", "cannot be changed"),
        ("Crimson,group 8,", "no row"),
    ] {
        assert!(
            summary
                .lines()
                .any(|row| row.starts_with(start) && row.contains(reason)),
            "{summary}"
        );
    }
}

#[test]
fn a_canvas_name_that_could_be_two_students_fills_neither() {
    let scratch = Scratch::with_class(&["x_2_103_9004_coursework.c"]);
    scratch
        .fill("Student,ID,Lab\nA,2,\nB,103,\n", "Lab")
        .assert_fails(1, "2 or 103");
    scratch
        .fill("Student,ID,Lab\nA,2,\n", "Lab")
        .assert_fails(1, "2 or 103");
    scratch.fill("Student,ID,Lab\nA,2,\nX 2,103,\n", "Lab");
    assert_eq!(scratch.read("out/book.csv"), "Student,ID,Lab\nX 2,103,0\n");
}

#[test]
fn a_folder_that_may_be_a_groups_fills_no_row_without_a_word() {
    let fill = |folders: &[&str], rows: &str| {
        let scratch = Scratch::new();
        for name in folders {
            scratch.write(&format!("class/{name}_assignsubmission_file/a.pdf"), "");
        }
        let ran = scratch.fill(format!("Identifier,{rows}"), "Grade");
        (scratch, ran)
    };
    let one_member = "Full name,Group,Grade\nParticipant 7,Ann,Red,";

    let two_members = format!("{one_member}\nParticipant 8,Bo,Red,");
    let (_, ran) = fill(&["Red_7", "Red_8"], &two_members);
    ran.assert_fails(1, "such as \"group 7\", is in its column Identifier");

    for (folder, rows, reason) in [
        (
            "Red-2_7",
            one_member,
            "no row was filled, because Red-2 may be a group",
        ),
        (
            "Blue_7",
            "Full name,Grade\nParticipant 7,Ann,",
            "has another name: Ann",
        ),
    ] {
        let (scratch, ran) = fill(&[folder], rows);
        assert_eq!(ran.status, 0, "{ran:?}");
        assert!(scratch.read("out/summary.csv").contains(reason));
    }
}
