//! `--gradebook` and `--out`.

use crate::scratch::{Ran, Scratch, utf16};

const FLAGS: &str = "--gradebook book.csv --no-hold --out out";

impl Scratch {
    pub fn fill(&self, book: impl AsRef<[u8]>, column: &str) -> Ran {
        self.write("book.csv", book);
        self.run(&format!("mark class {FLAGS} --column '{column}'"))
    }

    /// A row gives the grade, which is quicker than marking a right program.
    fn give_100(&self, file: &str, id: &str) {
        self.write(&format!("class/{file}"), "#error mine");
        self.adjust(&format!("{id},100,,\n"));
    }

    fn filled(&self) -> Vec<u8> {
        std::fs::read(self.path("out/book.csv")).unwrap()
    }
}

#[test]
fn blackboards_upload_keeps_the_bytes_of_the_rows_that_change() {
    let scratch = Scratch::with_class(&[
        "Lab_0_0123_attempt_2026-11-01-09-00-00_coursework.c",
        "Lab_0_pdf_attempt_2026-11-01-09-00-00_report.pdf",
        "Lab_0_zed_attempt_2026-11-01-09-00-00_coursework.c",
    ]);
    scratch.give_100(
        "Lab_0_ann_attempt_2026-11-01-09-00-00_coursework.c",
        "0_ann",
    );
    let book = |ann, number, rest| {
        utf16(&format!(
            "\"Last Name\"\t\"Username\"\t\"Lab [Total Pts: 40 Score] |7\"\t\"Student ID\"\n\
             \"Ünë\"\t\"0_ann\"\t\"{ann}\"\t\"00123\"\n\
             \"B\"\t\"0_0123\"\t{number}\t1e5\n\
             {rest}"
        ))
    };
    let unchanged = "\"C\"\t\"0_pdf\"\t\"\"\t\"\"\n\"D\"\t\"0_absent\"\t\"\"\t\"\"";
    let ran = scratch.fill(book("Needs Grading", "", unchanged), "Lab");
    ran.assert_warns("1 student in the grade book with no submission: 0_absent");
    ran.assert_warns("1 student with a submission but not in the grade book: 0_zed");
    assert_eq!(scratch.filled(), book("40", "0", ""));
    assert!(
        scratch
            .read("out/report.txt")
            .contains("Lateness is not known")
    );

    let feedback = scratch.read("out/feedback/0_ann.txt");
    assert!(feedback.contains("100/100, which is 40 out of 40") && !feedback.contains("zed"));
    assert_eq!(
        std::fs::read_dir(scratch.path("out/feedback"))
            .unwrap()
            .count(),
        4
    );
    let summary = scratch.read("out/summary.csv");
    assert!(summary.starts_with("\u{FEFF}name,id,needs_look,"));
    let place = |id| summary.find(id).unwrap();
    assert!(
        place("0_pdf").max(place("0_zed")) < place("0_ann"),
        "{summary}"
    );
}

#[test]
fn the_books_maximum_wins_over_the_assignments() {
    let scratch = Scratch::new();
    scratch.give_100("ann_7_90_coursework.c", "7");
    scratch.write("next.toml", "kind = \"island\"\nout_of = 30");
    for (points_possible, grade) in [("12.50", "12.5"), ("", "30")] {
        let book = |grade| {
            format!(
                "Student,ID,Lab (5)\n,,Manual Posting\n  Points\u{A0}Possible,,{points_possible}\n\"Lee, A\",7,{grade}\n"
            )
        };
        scratch.write("book.csv", book(""));
        let ran = scratch.run(&format!(
            "mark class {FLAGS} --column Lab --assignment next.toml"
        ));
        assert_eq!(scratch.read("out/book.csv"), book(grade));
        assert_eq!(
            ran.err.contains("maximum of 12.5 is used"),
            grade == "12.5",
            "{ran:?}"
        );
    }
}

#[test]
fn moodles_book_keeps_its_decimal_comma_and_tells_who_was_late() {
    let scratch = Scratch::new();
    scratch.give_100("Ann_7_assignsubmission_file_/coursework.c", "7");
    let book = |grade| {
        format!(
            "\u{FEFF}Identifier,Status,Grade,\"Maximum Grade\",\"Grade can be changed\"\r\n\
             \"Participant 7\",Submitted - 2 hours late,{grade},\"7,50\",Yes\r\n"
        )
    };
    assert!(
        scratch
            .fill(book(""), "Grade")
            .out
            .contains("Handed in late.")
    );
    assert_eq!(
        scratch.read("out/book.csv"),
        "\u{FEFF}Identifier,Grade\r\n\"Participant 7\",\"7,5\"\r\n"
    );
}

#[test]
fn a_book_as_people_save_it_is_filled_alike() {
    let scratch = Scratch::with_class(&["00123.c"]);
    for (before, after) in [
        (
            &b"sep=;\nMarks for \xE9t\xE9\n\nID;Lab\n00123;"[..],
            &b"0\n;\n"[..],
        ),
        (b"id , lab \r 00123 ,", b"0\r"),
        (b"Note,ID,Lab\n\"two\nlines, \"\"quoted\"\"\",123,", b"0"),
        (b"ID,Lab\n123,\n00123,", b"0\n"),
    ] {
        let ran = scratch.fill([before, &after[1..]].concat(), "Lab");
        assert_eq!(scratch.filled(), [before, after].concat(), "{ran:?}");
    }
    scratch.fill("ID,Note,Lab\n00123\n", "Lab");
    assert_eq!(scratch.filled(), b"ID,Note,Lab\n00123,,0\n");
}

#[test]
fn a_book_that_does_not_fit_stops_before_marking() {
    let scratch = Scratch::with_class(&["ann_7_90_coursework.c"]);
    for (book, column, cause) in [
        ("ID,Lab 1,Lab 2\n7,,", "Lab", "2 columns match \"Lab\""),
        (
            "ID,Lab 1,Lab 2\n7,,",
            "Exam",
            "\"ID\", \"Lab 1\", \"Lab 2\"",
        ),
        ("ID,Lab\n7,", "ID", "holds the students' ids"),
        ("ID,Lab\n8,", "Lab", "such as \"7\""),
        (
            "Identifier,Lab\nParticipant 7,",
            "Lab",
            "from Canvas, but there is no column ID",
        ),
        (
            "ID,Lab\nPoints Possible,(read only)\n7,",
            "Lab",
            "line 2 gives the column's maximum",
        ),
        (
            "Student,ID,Lab\nPunkte,,40\nA,7,",
            "Lab",
            "write Points Possible",
        ),
        ("ID,Name,Lab\n7,Lee, A,5", "Lab", "line 2 has more cells"),
        ("ID,Lab\n7,\"", "Lab", "line 2 opens a quote"),
        ("Name,Lab\nann,", "Lab", "no header row"),
        ("PK\x03\x04", "Lab", "save it as CSV"),
        ("ID,Lab 01,Lab 10\n7,,", "Lab 1", "no column matches"),
        ("ID,SIS User ID,Lab\n7,,", "SIS", "holds the students' ids"),
        (
            "ID,Lab,Maximum grade\n7,,40",
            "Maximum",
            "holds the maximum",
        ),
        ("ID,Lab\n7,\n8,complete", "Lab", "takes no partial grade"),
        (
            "ID,Lab [Total Pts: 1.000]\n7,",
            "Lab",
            "decimals or thousands",
        ),
        ("Kennung,Lab\n7,", "Lab", "--id-column"),
        ("ID,Section,Lab\n7,A,", "Section", "student details"),
        ("ID,Lab <Numeric MaxPoints:40>\n7,", "Lab", "--out-of"),
        (
            "ID;A;B;Lab [Total Pts: 1.000]\n7;1.2;7,5;",
            "Lab",
            "decimals or thousands",
        ),
    ] {
        let ran = scratch.fill(book, column);
        ran.assert_fails(1, cause);
        assert!(ran.out.is_empty() && !scratch.path("out").exists());
    }
}

#[test]
fn no_input_is_overwritten() {
    let scratch = Scratch::with_class(&["7.c"]);
    scratch.write("book.csv", "ID,Lab\n7,");
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", scratch.path("here")).unwrap();
    let here = if cfg!(unix) { "here" } else { "CLASS/.." };
    for out in [".", here, "new/.."] {
        scratch
            .run(&format!(
                "mark class --gradebook book.csv --column Lab --out {out}"
            ))
            .assert_fails(1, "would overwrite book.csv");
    }
    scratch
        .run("mark class --out class/out")
        .assert_fails(1, "would pass for a student");
    assert_eq!(scratch.read("book.csv"), "ID,Lab\n7,");
}

/// Elsewhere, `ann.c` and `Ann.c` are one file.
#[cfg(target_os = "linux")]
#[test]
fn out_works_without_a_book() {
    let scratch = Scratch::with_class(&["=Ünë.c", "ann.c", "Ann.c"]);
    scratch
        .run("mark class --out out --column Lab")
        .assert_warns("--column has no effect");
    assert!(scratch.read("out/summary.csv").contains("\n'=Ünë,'=Ünë,"));
    for (file, name) in [("_Ünë", "=Ünë"), ("Ann", "Ann"), ("ann-2", "ann")] {
        let feedback = scratch.read(&format!("out/feedback/{file}.txt"));
        assert!(feedback.starts_with(&format!("Feedback for {name}\nGrade: 0/100\n")));
        assert!(feedback.contains("#error"), "{feedback}");
    }
}

#[test]
fn a_book_with_decimal_commas_gets_one_and_its_points_are_thousands() {
    let scratch = Scratch::new();
    scratch.give_100("7.c", "7");
    for (book, grade) in [
        ("ID;Quiz;Lab [Total Pts: 1.000]\n7;7,5;", "1000"),
        ("ID;Quiz;Lab [Total Pts: 1,000]\n7;7.5;", "1000"),
    ] {
        scratch.fill(book, "Lab");
        assert_eq!(scratch.read("out/book.csv"), format!("{book}{grade}"));
    }
    scratch.write("book.csv", "ID;Quiz;Lab\n7;7,5;");
    scratch.run(&format!("mark class {FLAGS} --column Lab --out-of 2.5"));
    assert_eq!(scratch.read("out/book.csv"), "ID;Quiz;Lab\n7;7,5;2,5");
}

#[test]
fn an_excused_cell_stays_even_under_overwrite() {
    let scratch = Scratch::with_class(&["1.c", "2.c", "3.c", "4.pdf"]);
    scratch.write("book.csv", "ID,Lab\n1,EX\n2,0.00\n3,5\n4,6\n");
    let ran = scratch.run(&format!("mark class {FLAGS} --column Lab --overwrite"));
    assert_eq!(
        scratch.read("out/book.csv"),
        "ID,Lab\n1,EX\n2,0.00\n3,0\n4,6\n"
    );
    ran.assert_warns("1 student excused (EX), whose cell is left as it is: 1");
    ran.assert_warns("1 student whose grade in the book is replaced: 3");
}

#[test]
fn a_translated_worksheet_needs_the_flags_that_its_refusal_suggests() {
    let scratch = Scratch::new();
    scratch.give_100("Ann_101_assignsubmission_file/coursework.c", "101");
    let book = |grade| format!("ID;Bewertung;Bestwertung\nTeilnehmer/in101;{grade};12,50\n");
    scratch.write("book.csv", book(""));
    let run = |flags| scratch.run(&format!("mark class {FLAGS} {flags}"));
    run("--column Bewertung").assert_fails(1, "--id-column, and its maximum with --out-of");
    run("--column Bewertung --id-column ID").assert_fails(1, "--out-of");
    run("--column Bestwertung --id-column ID --out-of 12.5").assert_fails(1, "holds the maximum");
    run("--column Bewertung --id-column ID --out-of 100").assert_fails(1, "12,50 in every row");
    run("--column Bestwertung --id-column ID --out-of 100").assert_fails(1, "holds the maximum");
    run("--column Bewertung --id-column ID --out-of 12.5");
    assert_eq!(
        scratch.read("out/book.csv"),
        "ID;Bewertung\nTeilnehmer/in101;12,5\n"
    );
}

#[test]
fn a_warning_lists_a_screenful_at_most() {
    let scratch = Scratch::with_class(&["0.c"]);
    let rows: String = (0..500).map(|id| format!("{id},\n")).collect();
    scratch
        .fill(format!("ID,Lab\n{rows}"), "Lab")
        .assert_warns("19, 20 and 479 more");
}
