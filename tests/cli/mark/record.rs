//! The folder of `--out` from run to run: what is reused, what is kept, and what survives a kill.

use std::collections::HashMap;
use std::fs;

use super::zipped;
use crate::scratch::{Ran, Scratch};

pub const FLAGS: &str = "--suite small --gradebook book.csv --column Island --out out";
const BOOK: &str = "Student,ID,Island (7)\nPoints Possible,,40\nAnn Lee,101,\nBo Ng,102,\nCy Wu,103,\nDi Zed,104,\n";

impl Scratch {
    /// `class` has a right program, one that costs 13 points, and one that does not compile. 104 sent nothing.
    pub fn with_course() -> Self {
        let scratch = Self::with_small_suite();
        scratch.write("book.csv", BOOK);
        scratch.submit("class/ann_101_9001_coursework.c", "");
        scratch.submit("class/bo_102_9002_coursework.c", "#define ONE_STEP_TOO_FEW");
        scratch.submit("class/cy_103_9003_coursework.c", "#error <stdio.h>");
        // The sanitizers are missing on Windows, and these rules must not change the grades.
        scratch.write(
            "course.toml",
            "kind = 'island'\n[points]\nmemory = 0\nexit = 7\n",
        );
        scratch
    }

    pub fn update(&self, download: &str) -> Ran {
        self.run(&format!("mark {download} --assignment course.toml {FLAGS}"))
    }

    /// The cells of the filled book.
    pub fn grades(&self) -> Vec<String> {
        self.read("out/book.csv")
            .lines()
            .skip(2)
            .map(|row| row.rsplit(',').next().unwrap().into())
            .collect()
    }

    pub fn summary_of(&self, id: &str) -> HashMap<String, String> {
        let mut summary = csv::Reader::from_path(self.path("out/summary.csv")).unwrap();
        let mut rows = summary
            .deserialize::<HashMap<String, String>>()
            .map(Result::unwrap);
        rows.find(|row| row["id"] == id).expect(id)
    }

    /// The text of each file in a folder of `out/kept`.
    fn kept(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(&format!("out/kept/{folder}"))).unwrap();
        files
            .flat_map(|file| fs::read_to_string(file.unwrap().path()))
            .collect()
    }
}

#[track_caller]
pub fn assert_tells(ran: &Ran, words: &str) {
    assert!(ran.status == 0 && ran.err.contains(words), "{ran:?}");
}

#[test]
fn results_are_reused_until_something_that_they_depend_on_changes() {
    let scratch = Scratch::with_course();
    let first = scratch.update("class");
    assert!(
        first
            .out
            .contains("The class's 3 grades: mean 62.33, median 87, range 0 to 100"),
        "{first:?}"
    );
    assert_eq!(scratch.grades(), ["40", "34.8", "0", ""]);
    let again = scratch.update("class");
    assert_tells(&again, "Reused 3 of 3 results");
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
    assert_tells(&reweighed, "Reused 3 of 3");
    assert_tells(&reweighed, "Grade changed for bo (102): was 87, now 100");

    let result = scratch.read("out/results/102.json");
    scratch.write(
        "out/results/102.json",
        result.replacen("\"score\": ", "\"score\": 1", 1),
    );
    let damaged = scratch.update("class");
    damaged.assert_warns("damaged or edited");
    assert_tells(&damaged, "Reused 2 of 3");
    assert_eq!(scratch.read("out/results/102.json"), result);

    assert_tells(&scratch.update("class --time-limit 9"), "Reused 0 of 3");
    scratch.write("small/c-invalid.txt", "W");
    assert_tells(&scratch.update("class --time-limit 9"), "Reused 0 of 3");
}

#[test]
fn a_late_student_joins_the_class_which_is_marked_again_from_its_sources() {
    let scratch = Scratch::with_course();
    scratch.update("class");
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
        assert_tells(&mark("new"), "Replaced by a newer submission: 1");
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
        .assert_warns("copy the earlier file to mended/ID.c");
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
    scratch.update("class");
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
fn a_folder_from_before_there_were_records_loses_nothing() {
    let scratch = Scratch::with_course();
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

    scratch.update("class");
    assert_eq!(scratch.grades(), ["40", "34.8", "0", "40"]);
    assert_eq!(scratch.kept("feedback"), ["For Ann."]);
}

#[test]
fn a_run_that_is_killed_at_any_moment_leads_to_the_same_files() {
    use rand::{RngExt, SeedableRng};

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
    let started = std::time::Instant::now();
    scratch.run(&command("whole"));
    let whole = started.elapsed();

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    for out in (0..6).map(|round| format!("killed{round}")) {
        // Each run has less to do than the one before, so the kills come sooner.
        for kill in 1..=4 {
            let mut command = scratch.command(&command(&out));
            // A killed run cannot remove its scratch folders.
            let mut marker = command
                .env("TMPDIR", scratch.path(""))
                .stdout(std::process::Stdio::null())
                .stderr(std::process::Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(whole.mul_f64(rng.random::<f64>() / f64::from(kill)));
            marker.kill().unwrap();
            marker.wait().unwrap();
        }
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
        .run("mark a.c --assignment island --format gradescope --visibility after_published")
        .json();
    assert_eq!(results["tests"][0]["visibility"], "after_published");
    scratch
        .run("mark a.c --visibility hidden")
        .assert_warns("--visibility has no effect");
}
