//! `mark` on real sailors and patrols.

use super::class::{PATROL, SAILOR};
use super::slips::{self, Slip, program};
use crate::common::marks::Mark;
use crate::needs;
use crate::scratch::{Scratch, utf16};

#[test]
fn right_sailors_get_100_as_source_or_executable() {
    let scratch = Scratch::new();
    scratch.write("beginner.c", program("sailor.c"));
    scratch.write("by-lines.c", program("sailor_by_lines.c"));
    // Windows has no random().
    let other = if cfg!(unix) { "random()" } else { "rand()" };
    scratch.write("by-random.c", program("sailor.c").replace("rand()", other));
    scratch.compile("sailor", &[]);
    let class = Mark::all(&scratch, ". --assignment sailor");
    let executable = format!("sailor{}", std::env::consts::EXE_SUFFIX);
    for name in ["beginner", "by-lines", "by-random", &executable] {
        let mark = Mark::named(&class, name);
        assert_eq!(mark.rules_with("pass").len(), 17, "{}", mark);
        assert_eq!(mark.grade(), 100.0);
    }
}

#[test]
fn each_slip_of_a_sailor_fails_the_rules_in_its_row_alone() {
    // Only these keep a program from showing the rest, so that other rules are blocked.
    const HIDE_OTHERS: [&str; 15] = [
        "endless-trials",
        "missing-ampersand",
        "never-steps",
        "never-stops",
        "city-test-inverted",
        "crashes-at-once",
        "ignores-the-answers",
        "no-trials",
        "trials-as-bare-numbers",
        "no-step-lines",
        "own-generator",
        "prints-for-ever",
        "prompts-swapped",
        "trials-asked-first",
        "trials-asked-second",
    ];
    for Slip { name, rules, .. } in slips::table("sailor") {
        let mark = SAILOR.named(&name);
        assert_eq!(mark.rules_with("fail"), rules, "{mark}");
        assert_eq!(
            !mark.rules_with("blocked").is_empty(),
            HIDE_OTHERS.contains(&&*name),
            "{name}"
        );
        assert!(
            mark.rules_with("skipped").is_empty() && (mark.grade() < 100.0 || mark.needs_look()),
            "{name}"
        );
    }
}

#[test]
fn a_sailors_slips_are_each_found_among_others_and_mending_one_raises_the_grade() {
    let chosen = [
        "city-misworded",
        "start-allows-0",
        "bad-line-kept",
        "seeded-by-time",
        "north-goes-down",
        "past-the-west",
        "only-x-restarts",
        "one-trial-more",
        "whole-average",
        "blank-line",
    ];
    let slips: Vec<_> = slips::table("sailor")
        .into_iter()
        .filter(|slip| chosen.contains(&&*slip.name))
        .collect();
    assert_eq!(slips.len(), chosen.len());
    let scratch = Scratch::new();
    for mended in 0..slips.len() {
        let source = slips[mended..]
            .iter()
            .fold(program("sailor.c"), |source, slip| slip.apply(&source));
        scratch.write(&format!("mended-{mended}.c"), source);
    }
    let class = Mark::all(&scratch, ". --assignment sailor");
    let mut grade = 0.0;
    for mended in 0..slips.len() {
        let mark = Mark::named(&class, &format!("mended-{mended}"));
        let rules: Vec<_> = slips[mended..].iter().map(|slip| &slip.rules[0]).collect();
        assert_eq!(mark.rules_with("fail"), rules);
        assert!(mark.grade() > std::mem::replace(&mut grade, mark.grade()));
    }
}

#[test]
fn a_file_weighs_the_sailors_rules_and_the_islands_flags_get_a_warning() {
    let scratch = Scratch::new();
    scratch.write("spaced.c", program("sailor.c").replace("  West", "West"));
    scratch.write("lax.toml", "kind = 'sailor'\n[points]\nlayout = 0");
    let class = Mark::all(&scratch, "spaced.c --assignment lax.toml");
    assert_eq!(
        (class[0].grade(), class[0].rules_with("fail")),
        (100.0, vec!["layout"])
    );

    let ran = scratch
        .run("mark spaced.c --assignment sailor --suite none --exact-layout --score-debatable");
    assert!(ran.out.starts_with("spaced: grade 98/100"), "{ran:?}");
    for flag in ["--suite", "--exact-layout", "--score-debatable"] {
        ran.assert_warns(&format!("{flag} has no effect on the sailor"));
    }
}

#[test]
fn a_sailors_feedback_says_what_was_typed() {
    for name in [
        "always-plural",
        "blank-line",
        "city-misworded",
        "coloured",
        "error-runs-on",
        "ignores-the-answers",
        "welcome",
    ] {
        let mark = SAILOR.named(name);
        let feedback = mark.feedback(mark.rules_with("fail")[0]);
        assert!(feedback.starts_with("We typed the lines \""), "{feedback}");
    }
}

#[test]
fn a_right_patrol_gets_100_however_it_was_saved_and_with_any_maze() {
    needs!(Jdk);
    let right = format!("// Zo\u{EB}\n{}", program("P4.java"));
    let latin_1: Vec<_> = right.chars().map(|c| c as u8).collect();
    for source in [format!("\u{FEFF}{right}").into(), latin_1, utf16(&right)] {
        let scratch = Scratch::new();
        scratch.write("class/zoe/P4.java", source);
        scratch.write("class/zoe/Maze.java", "This one must not be compiled.");
        let class = Mark::all(&scratch, "class --assignment patrol");
        assert_eq!(class[0].grade(), 100.0, "{}", class[0]);
    }
}

#[test]
fn each_slip_of_a_patrol_fails_the_tests_that_meet_it() {
    needs!(Jdk);
    for Slip { name, rules, .. } in slips::table("patrol") {
        assert_eq!(PATROL.named(&name).rules_with("fail"), rules, "{name}");
    }
}

#[test]
fn a_patrols_feedback_gives_the_case_and_its_cause() {
    needs!(Jdk);
    for (name, test, words) in [
        (
            "forgets-the-right-edge",
            "test2",
            "test for being on the edge",
        ),
        (
            "climbs-short",
            "test9",
            "from 1,3 to 0,3. Yours moved to 1,2.",
        ),
        ("climbs-short", "test9", "where your climb stops"),
        ("climbs-short-and-laps-up", "test9", "look at the climb"),
        ("and-for-or", "test9", "Go on until she is back"),
        ("always-fourteen-moves", "test10", "Go on until she is back"),
        ("refuses-eight-rows", "test11", "Tried 8 rows and 8 columns"),
    ] {
        let feedback = PATROL.named(name).feedback(test);
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn a_patrol_named_in_the_wrong_case_gets_a_note() {
    needs!(Jdk);
    let scratch = Scratch::new();
    scratch.write("class/ann/p4.java", program("P4.java"));
    scratch.write("class/bob/P4.java", program("P4.java"));
    let report = scratch.run("mark class --assignment patrol").out;
    assert!(
        report.contains("Note: p4.java must be named P4.java: case matters"),
        "{report}"
    );
    assert_eq!(report.matches("Note:").count(), 1);
    assert_eq!(report.matches("grade 100/100").count(), 2);
}

#[test]
fn a_file_sets_the_patrols_class_and_its_heap() {
    needs!(Jdk);
    let scratch = Scratch::new();
    let greedy = "byte[] all = new byte[100 << 20]; Maze maze";
    scratch.write(
        "class/one/Lap.java",
        program("P4.java")
            .replace("P4", "Lap")
            .replace("Maze maze", greedy),
    );
    scratch.write("lap.toml", "kind = 'patrol'\nsource_file = 'Lap.java'");
    assert_eq!(
        Mark::all(&scratch, "class --assignment lap.toml")[0].grade(),
        100.0
    );
    let class = Mark::all(&scratch, "class --assignment lap.toml --memory-limit 32");
    assert!(class[0].feedback("test1").contains("OutOfMemoryError"));
}

#[test]
fn a_second_scanner_is_named_once() {
    needs!(Jdk);
    let report = PATROL.report_on("second-scanner");
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words.matches("one Scanner").count(), 1, "{report}");
}
