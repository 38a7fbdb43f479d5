//! What makes a record mark its students again.

use std::fs;

use crate::common::course::{BOOK, COURSE};
use crate::common::marks::Mark;
use crate::scratch::Scratch;

#[test]
fn a_result_is_made_again_if_it_is_damaged_or_its_limits_or_suite_change() {
    let scratch = Scratch::with_course();
    let result = scratch.read("out/results/102.json");
    scratch.write(
        "out/results/102.json",
        result.replacen("\"score\": ", "\"score\": 1", 1),
    );
    let damaged = scratch.update("class");
    damaged.assert_warns("damaged or edited");
    damaged.assert_tells("Reused 2 of 3");
    assert_eq!(scratch.read("out/results/102.json"), result);

    scratch
        .update("class --time-limit 9")
        .assert_tells("Reused 0 of 3");
    scratch.write("small/c-invalid.txt", "W");
    scratch
        .update("class --time-limit 9")
        .assert_tells("Reused 0 of 3");
}

#[test]
fn a_late_student_joins_the_class_which_is_marked_again_from_its_sources() {
    let scratch = Scratch::with_course();
    assert_eq!(
        scratch.read("out/sources/102.c"),
        scratch.read("class/bo_102_9002_coursework.c")
    );
    fs::remove_dir_all(scratch.path("class")).unwrap();
    scratch.submit("late/di_LATE_104_9004_coursework.c", "// Mine.");
    let late = scratch.update("late");
    assert!(
        late.out.starts_with("di: grade 100") && !late.out.contains("bo:"),
        "{late:?}"
    );
    assert_eq!(scratch.grades(), ["40", "34.8", "0", "40"]);

    scratch.write(
        "course.toml",
        format!("steps = 9\n{}", scratch.read("course.toml")),
    );
    scratch.update("late");
    assert_eq!(scratch.grades(), ["34.8", "40", "0", "34.8"]);

    scratch.write("out/record.json", "{\n\"students\": [],\n}");
    scratch
        .update("late")
        .assert_fails(1, "trailing comma at line 3");
    assert!(scratch.read("out/record.json").ends_with(",\n}"));

    // The results are enough to make the index again.
    fs::remove_file(scratch.path("out/record.json")).unwrap();
    scratch
        .update("late")
        .assert_warns("record.json was missing");
    assert_eq!(scratch.grades(), ["34.8", "40", "0", "34.8"]);
}

#[test]
fn a_folder_from_before_there_were_records_loses_nothing() {
    let scratch = Scratch::with_unmarked_course();
    let old_book = BOOK.replace("101,", "101,40").replace("102,", "102,35");
    scratch.write("out/book.csv", &old_book);
    scratch.write("out/feedback/101.txt", "For Ann.");
    scratch.write(
        "out/summary.csv",
        "\u{FEFF}name,id,needs_look,grade,points,out_of,late,submitted,error,failed_rules,file,other_files,notes,feedback\n\
         ann,101,,100,40,40,,,,,a.c,,,feedback/101.txt\nbo,102,,87,34.8,40,yes,,,numbers,b.c,,,feedback/102.txt\n",
    );
    scratch.submit("late/di_104_9004_coursework.c", "// Mine.");
    scratch.update("late").assert_warns("adjustments.csv");
    assert_eq!(scratch.grades(), ["40", "34.8", "", "40"]);
    assert!(scratch.kept("").contains(&old_book));
    assert_eq!(scratch.read("out/feedback/101.txt"), "For Ann.");
    assert_eq!(scratch.summary_of("102")["late"], "yes");
    let class = Mark::all(&scratch, "--out out");
    assert_eq!(Mark::named(&class, "bo").0["highest_grade"], 87.0);

    scratch.update("class");
    assert_eq!(scratch.grades(), ["40", "34.8", "0", "40"]);
    assert_eq!(scratch.kept("feedback"), ["For Ann."]);
}

#[test]
fn a_flag_that_is_left_out_is_the_records_and_a_given_one_wins() {
    let scratch = Scratch::with_course();
    let first = &COURSE.first_run;
    let again = scratch.run("mark --out out");
    again.assert_tells("--assignment=../course.toml --column=Island");
    again.assert_tells("Reused 3 of 3");
    assert_eq!(again.out, first.out);

    scratch.submit("104.c", "// Mine.");
    scratch.run("mark 104.c --out out");
    assert_eq!(scratch.grades(), ["40", "34.8", "0", "40"]);

    scratch.write(
        "nine.toml",
        format!("steps = 9\n{}", scratch.read("course.toml")),
    );
    let changed = scratch.run("mark --out out --assignment nine.toml");
    changed.assert_tells("steps: was 10, now 9");
    scratch.run("mark --out out").assert_tells("Reused 4 of 4");
    assert_eq!(scratch.grades(), ["34.8", "40", "0", "34.8"]);
}
