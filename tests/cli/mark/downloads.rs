//! Who is in a download, and which of each student's files is marked.

use serde_json::{Value, json};

use crate::common::submissions::{Files, zipped};
use crate::scratch::{Scratch, utf16};

/// It does not compile, which is quick, and the compiler's message shows which file was chosen.
pub fn source(tag: &str) -> Vec<u8> {
    format!("#error <{tag}>\nint main(void) {{ return 0; }}\n").into()
}

/// `name|id|` and then the tag of the source that was built, or else the cause.
pub fn rows(marks: &[Value]) -> Vec<String> {
    let row = |mark: &Value| {
        let [name, id, error] = ["name", "id", "error"].map(|key| mark[key].as_str().unwrap_or(""));
        let tag = error
            .split_once(" <")
            .map(|(_, tag)| tag.trim_end_matches('>'));
        assert_eq!(mark["standing"] == "no-program", tag.is_none(), "{mark}");
        format!("{name}|{id}|{}", tag.unwrap_or(error))
    };
    marks.iter().map(row).collect()
}

/// Marks the files as a zip and as a folder, which must agree.
fn mark_download(files: &Files) -> Vec<Value> {
    let scratch = Scratch::with_small_suite();
    scratch.write("download.zip", zipped(files));
    for (name, content) in files {
        scratch.write(&format!("download/{name}"), content);
    }
    let marks = scratch.mark("download --suite small");
    let from_zip = json!(scratch.mark("download.zip --suite small")).to_string();
    assert_eq!(
        from_zip
            .replace("download.zip/", "download/")
            .replace(r"download.zip\\", r"download\\"),
        json!(marks).to_string()
    );
    marks
}

#[test]
fn blackboards_latest_attempt_counts() {
    let marks = mark_download(&[
        (
            "Lab_1_s_ann_attempt_2026-11-01-09-00-00.txt",
            "Name: Änn Lee (s_ann)\r\n".into(),
        ),
        (
            "Lab_1_s_ann_attempt_2026-11-01-09-00-00_coursework.c",
            source("old"),
        ),
        (
            "Lab_1_s_ann_attempt_2026-11-02-09-00-00_coursework (1).c",
            source("new"),
        ),
        (
            "Lab_1_s_ann_attempt_2026-11-02-09-00-00_report.pdf",
            "%PDF".into(),
        ),
        (
            "Lab_1_s_bob_attempt_2026-11-01-09-00-00.txt",
            source("pasted"),
        ),
        (
            "Lab_1_s_cy_attempt_2026-11-01-09-00-00_coursework.c",
            source("old"),
        ),
        (
            "Lab_1_s_cy_attempt_2026-11-03-09-00-00_report.pdf",
            "%PDF".into(),
        ),
    ]);
    assert_eq!(
        rows(&marks),
        [
            "s_bob|s_bob|no file was handed in",
            "s_cy|s_cy|report.pdf is neither a .c file nor an executable",
            "Änn Lee|s_ann|new",
        ]
    );
    let ann = &marks[2];
    assert_eq!(
        ann["file"],
        "Lab_1_s_ann_attempt_2026-11-02-09-00-00_coursework (1).c"
    );
    assert_eq!(ann["submitted"], "2026-11-02 09:00:00");
    assert_eq!(
        ann["other_files"],
        json!([
            "report.pdf",
            "coursework.c (earlier attempt, 2026-11-01 09:00:00)"
        ])
    );
}

#[test]
fn canvas_tells_who_was_late_and_namesakes_stay_apart() {
    let wide = utf16(&String::from_utf8(source("wide")).unwrap());
    let marks = mark_download(&[
        ("leeann_7_99_coursework.c", source("asked")),
        ("leeann_7_100_coursework-1.c", source("copy")),
        ("leeann_LATE_8_101_coursework.c.txt", wide),
        ("wu_9_text.html", "<p>Sorry.</p>".into()),
    ]);
    assert_eq!(
        rows(&marks),
        [
            "leeann (7)|7|asked",
            "leeann (8)|8|wide",
            "wu|9|no file was handed in"
        ]
    );
    assert_eq!([&marks[0]["late"], &marks[1]["late"]], [false, true]);
    assert!(marks[1]["notes"].to_string().contains("UTF-16"));
}

#[test]
fn ordinary_names_do_not_pass_for_a_canvas_download() {
    for names in [
        ["ann_1_2_a", "bob_1_3_a"],
        ["ann_1_2_a", "bob_3_2_a"],
        ["lab_1_2_ann", "lab_1_3_bob"],
        ["ann", "bob_1_2_a"],
    ] {
        let files = names.map(|name| format!("{name}.c"));
        let marks = mark_download(&[(&files[0], source("x")), (&files[1], source("x"))]);
        assert_eq!(rows(&marks), names.map(|name| format!("{name}|{name}|x")));
    }
}

#[test]
fn moodles_folders_and_prefixes_are_read_inside_one_more_folder() {
    let inner = zipped(&[
        ("work\\coursework.c", source("nested")),
        ("__MACOSX/work/._coursework.c", "\0\x05".into()),
    ]);
    let marks = mark_download(&[
        (
            "all/. Sari_1_assignsubmission_file_/coursework.c",
            source("a"),
        ),
        (
            "all/. Sari_1_assignsubmission_onlinetext_/onlinetext.html",
            source("typed"),
        ),
        (
            "all/B, B_2_assignsubmission_file/outer.zip",
            zipped(&[("inner.zip", inner)]),
        ),
        ("all/C_3_assignsubmission_file_main.cpp", source("c")),
        (
            "all/D_4_assignsubmission_onlinetext/onlinetext.html",
            source("typed"),
        ),
    ]);
    assert_eq!(
        rows(&marks),
        [
            ". Sari|1|a",
            "B, B|2|nested",
            "C|3|c",
            "D|4|no file was handed in"
        ]
    );
}

#[test]
fn the_plainest_source_is_chosen_and_equals_are_not_guessed() {
    let marks = mark_download(&[
        ("asked/src/coursework.c", source("asked")),
        ("asked/coursework (1).c", source("copy")),
        ("copies/a.c", source("same")),
        ("copies/b.c", source("same")),
        ("equals/coursework (1).c", source("one")),
        ("equals/coursework (2).c", source("two")),
        ("helper/grid.c", "int rows;".into()),
        ("helper/walk.c", source("main")),
        ("near/coursework.c.txt", source("near")),
        ("near/test.c", source("test")),
        ("rich/coursework.c", "{\\rtf1 int main".into()),
        ("text/answer.txt", source("text")),
        ("text/island_map.txt", "L B".into()),
    ]);
    assert_eq!(
        rows(&marks),
        [
            "asked|asked|asked",
            "copies|copies|same",
            "equals|equals|there are several programs (coursework (1).c, coursework (2).c); \
             keep one, and name it coursework.c",
            "helper|helper|main",
            "near|near|near",
            "rich|rich|coursework.c: it is Rich Text, not plain text",
            "text|text|text",
        ]
    );
    assert_eq!(
        marks[0]["needs_look"][0],
        "src/coursework.c was marked, not coursework (1).c"
    );
}

#[test]
fn a_bad_archive_costs_one_row() {
    let good = zipped(&[("coursework.c", source("x"))]);
    let nested = (0..3).fold(good.clone(), |inner, _| zipped(&[("z.zip", inner)]));
    let names: Vec<_> = (0..=10_000).map(|number| number.to_string()).collect();
    let many: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), Vec::new()))
        .collect();
    let directory = good
        .windows(4)
        .position(|four| four == b"PK\x01\x02")
        .unwrap();
    let edited = |at: usize, byte| {
        let mut zip = good.clone();
        zip[directory + at] = byte;
        zip
    };
    let marks = mark_download(&[
        ("bomb.zip", zipped(&[("a.c", vec![b' '; (4 << 20) + 1])])),
        ("cut.zip", good[..40].into()),
        ("deep.zip", nested),
        ("escape.zip", zipped(&[("../../a.c", source("escape"))])),
        ("liar.zip", edited(24, 1)),
        ("locked.zip", edited(8, 1)),
        ("m-bzip2.zip", edited(10, 12)),
        // Without long repeats, Deflate64 is the same as deflate.
        ("m-deflate64.zip", edited(10, 9)),
        ("many.zip", zipped(&many)),
        ("other.tar.gz", "x".into()),
    ]);
    assert_eq!(
        rows(&marks),
        [
            "bomb|bomb|bomb.zip/a.c: it is larger than the limit of 4 MiB",
            "cut|cut|cut.zip: the zip is damaged, cut short or not a zip",
            "deep|deep|deep.zip/z.zip/z.zip/z.zip: it passes the limit of 3 zips inside one another",
            "escape|escape|escape",
            "liar|liar|liar.zip/coursework.c: the zip is damaged, cut short or not a zip",
            "locked|locked|locked.zip/coursework.c: the zip needs a password",
            "m-bzip2|m-bzip2|m-bzip2.zip/coursework.c: the zip is compressed with bzip2, which cannot be read; \
             unpack it, or zip it again in the usual way",
            "m-deflate64|m-deflate64|x",
            "many|many|many.zip: it passes the limit of 10000 files",
            "other|other|other.tar.gz: it is an archive, but only zips can be opened",
        ]
    );
}

#[test]
fn a_number_in_a_canvas_name_or_file_is_no_id() {
    let marks = mark_download(&[
        ("ann_101_9001_coursework.c", source("ann")),
        ("bo_102_9002_20261234_coursework.c", source("bo")),
        (
            "cy_104_9003_my_copy_2026-11-01-09-00-00_coursework.c",
            source("cy"),
        ),
        ("student_2_103_9004_coursework.c", source("two")),
    ]);
    assert_eq!(
        rows(&marks),
        ["ann|101|ann", "bo|102|bo", "cy|104|cy", "student_2|103|two"]
    );
}

#[test]
fn of_two_canvas_downloads_the_later_counts() {
    let scratch = Scratch::with_small_suite();
    scratch.write("new/ann_7_95_coursework-1.c", source("new"));
    scratch.write("old/ann_7_90_coursework.c", source("old"));
    assert_eq!(rows(&scratch.mark("new old --suite small")), ["ann|7|new"]);
}

#[test]
fn anonymous_names_give_the_id_and_lateness() {
    let marks = mark_download(&[
        ("anon_Ab3xZ_9001_coursework.c", source("a")),
        ("LATE_anon_q7RtY_9002_coursework.c", source("q")),
        ("LATE_anon_q7RtY_9003_notes.txt", "None.".into()),
    ]);
    assert_eq!(rows(&marks), ["Ab3xZ|Ab3xZ|a", "q7RtY|q7RtY|q"]);
    assert_eq!([&marks[0]["late"], &marks[1]["late"]], [false, true]);
}

#[test]
fn folders_that_wrap_a_class_are_passed_through_and_a_project_stays_whole() {
    for (files, expected) in [
        (
            ["a/b/ann/coursework.c", "a/b/bo/main.c"],
            &["ann|ann|1", "bo|bo|2"][..],
        ),
        (["a/ann.c", "a/bo.c"], &["ann|ann|1", "bo|bo|2"]),
        (
            [
                "a/b/c/A_1_assignsubmission_file/a.c",
                "a/b/c/B_2_assignsubmission_file/a.c",
            ],
            &["A|1|1", "B|2|2"],
        ),
        (
            ["ann/work/src/coursework.c", "ann/work/tests/test.c"],
            &["ann|ann|1"],
        ),
        (["ann/coursework.c", "ann/draft.c"], &["ann|ann|1"]),
    ] {
        let marks = mark_download(&[(files[0], source("1")), (files[1], source("2"))]);
        assert_eq!(rows(&marks), expected);
    }
}
