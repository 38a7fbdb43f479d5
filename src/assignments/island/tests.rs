//! Marking on canned runs, with no compiler.

use super::*;
use crate::assignments::Kind;
use crate::marking::{Built, Job, Outcome, Program, Verdict};
use crate::process::{End, Signal};

/// Marks an executable that behaves as `change` makes of a right program's output and status.
fn marks(change: impl Fn(&str, i32) -> (String, End) + Sync) -> Marks {
    let coursework = &Coursework::DEFAULT;
    let island = Island::new(
        Definition::of_kind(Kind::Island),
        Suite::built_in(coursework),
        Strictness::default(),
    );
    let runner = |job: &Job| {
        let map = job
            .files
            .iter()
            .find(|file| file.name == coursework.map_file);
        let right = Case::new(
            String::new(),
            map.map(|file| file.bytes.to_vec()),
            coursework,
        )
        .expected;
        let (stdout, end) = change(right.output(), right.status());
        Run::canned(&stdout, end)
    };
    let built = &Built {
        warnings: Vec::new(),
        program: Ok(Program::executable("canned", b"")),
    };
    island
        .mark(&Bench {
            runner: &runner,
            source: None,
            built,
        })
        .unwrap()
}

fn names(marks: &Marks, status: Outcome) -> Vec<&str> {
    marks.rules_with(status).map(|rule| rule.name).collect()
}

#[test]
fn a_right_executable_has_full_marks_on_the_rules_that_need_no_source() {
    let marks = marks(|output, status| (output.into(), End::Exited(status)));
    assert_eq!((marks.score(), marks.grade()), ((45, 45), 100.0));
    assert_eq!(
        names(&marks, Outcome::Pass),
        ["layout", "validation", "error-report", "exit", "numbers"]
    );
}

#[test]
fn refusing_everything_earns_nothing_for_validation() {
    let marks = marks(|_, _| ("Error!".into(), End::Exited(1)));
    assert_eq!(names(&marks, Outcome::Fail), ["validation"]);
    // Only error-report is earned: 4 of the 33 points that can be tested.
    assert!((marks.grade() - 12.12).abs() < 0.02, "{}", marks.grade());
}

#[test]
fn a_crash_after_right_tables_costs_exit_alone() {
    let marks = marks(|output, status| {
        (
            output.into(),
            if status == 0 {
                End::Crashed(Signal(11))
            } else {
                End::Exited(1)
            },
        )
    });
    assert_eq!(names(&marks, Outcome::Fail), ["exit"]);
    assert_eq!(
        (marks.score().0, marks.verdicts()),
        (15, Verdict::Crash.into())
    );
}

#[test]
fn a_program_that_cannot_start_is_blamed_for_no_rule() {
    let marks = marks(|_, _| (String::new(), End::NotStarted(2)));
    assert_eq!(names(&marks, Outcome::Blocked).len(), marks.rules.len());
}

#[test]
fn an_error_text_of_punctuation_is_not_found_in_every_output() {
    let coursework = &Coursework {
        error_text: "!!!".into(),
        ..Coursework::DEFAULT
    };
    let case = Case::new("no-map".into(), None, coursework);
    let refuses = |stdout| {
        conduct::Response::new(&case, Run::canned(stdout, End::TimedOut), coursework, false).refuses
    };
    assert!(refuses("!!!") && !refuses("working"));
}

#[test]
fn wrong_numbers_that_no_rule_explains_need_a_look() {
    let marks = marks(|output, status| (output.replace("37.40", "37.50"), End::Exited(status)));
    assert_eq!(names(&marks, Outcome::Fail), ["numbers"]);
    assert_eq!(marks.needs_look.len(), 1);
}

#[test]
fn the_sample_program_can_make_every_mistake() {
    let sample = include_str!("../../../tests/programs/coursework.c");
    let table = include_str!("../../../tests/cli/mark/slips.rs");
    for name in mistake::names(mistake::Mistakes::all()) {
        assert!(
            sample.contains(&name.replace('-', "_").to_uppercase()),
            "{name}"
        );
        assert!(table.contains(&format!("\"{name}\"")), "{name}");
    }
}
