//! Marking on canned runs, with no compiler.

use std::collections::BTreeSet;

use super::model::{Mistake, names as names_of_mistakes};
use super::suite::{Case, Suite};
use super::{DEFAULTS, Island, MarkingSettings, rule};
use crate::marking::{
    Assignment, Built, BuiltSubmission, Job, Marks, Outcome, Program, Run, Verdict,
};
use crate::process::{End, Signal};

/// Marks a canned executable. `change` turns a right program's output and status into the executable's.
fn marks(change: impl Fn(&str, i32) -> (String, End) + Sync) -> Marks {
    let coursework = &MarkingSettings::DEFAULT.coursework;
    let island = Island::new(
        DEFAULTS.setup(),
        MarkingSettings::DEFAULT.clone(),
        Suite::built_in(coursework),
    );
    let runner = |job: &Job| {
        let map = job
            .files
            .iter()
            .find(|file| file.name == coursework.map_file);
        let file = map.map(|file| file.bytes.to_vec());
        let right = Case::new(String::new(), file, coursework).expected;
        let (stdout, end) = change(right.output(), right.status());
        Run::canned(&stdout, end)
    };
    let built = &Built::from(Ok(Program::executable("canned", b"")));
    let found = island
        .assess(&BuiltSubmission {
            runner: &runner,
            source: None,
            built,
        })
        .unwrap();
    Marks::new(found, &rule::rubric())
}

fn names(marks: &Marks, status: Outcome) -> Vec<&str> {
    marks.rules_with(status).map(|rule| rule.name).collect()
}

#[test]
fn a_right_executable_has_full_marks_on_the_rules_that_need_no_source() {
    let marks = marks(|output, status| (output.into(), End::Exited(status)));
    assert_eq!((marks.score(), marks.grade()), ((45, 45), 100.0));
    assert_eq!(
        names(&marks, Outcome::Skipped),
        ["memory", "warnings", "comments"]
    );
}

#[test]
fn refusing_everything_earns_nothing_for_validation() {
    let marks = marks(|_, _| ("Error!".into(), End::Exited(1)));
    assert_eq!(names(&marks, Outcome::Fail), ["validation"]);
    // Only error-report is earned: 4 of the 90 points that need no source.
    assert!((marks.grade() - 4.44).abs() < 0.02, "{}", marks.grade());
}

#[test]
fn a_crash_after_right_tables_costs_exit_alone() {
    let marks = marks(|output, status| match status {
        0 => (output.into(), End::Crashed(Signal(11))),
        _ => (output.into(), End::Exited(1)),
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
fn wrong_numbers_that_no_rule_explains_need_a_look() {
    let marks = marks(|output, status| (output.replace("37.40", "37.50"), End::Exited(status)));
    assert_eq!(names(&marks, Outcome::Fail), ["numbers"]);
    assert!(marks.needs_look[0].contains("no other rule explains why"));
}

/// The tests of the binary give the sample program each mistake in this list, and expect it to be named.
#[test]
fn every_named_mistake_is_in_the_list_of_slips() {
    let rows = include_str!("../../../tests/programs/mistakes.tsv").lines();
    let listed = rows.skip(1).flat_map(|row| row.split('\t').next());
    let named = names_of_mistakes(Mistake::IN_WALKING | Mistake::IN_ARITHMETIC);
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(named));
}

#[test]
fn an_executables_error_on_some_valid_maps_is_undecided() {
    // It may come from the middle of a walk, which only our own rand could show.
    let marks = marks(|output, status| match output.contains("37.40") {
        true => ("Error!".into(), End::Exited(1)),
        false => (output.into(), End::Exited(status)),
    });
    assert!(
        names(&marks, Outcome::Blocked).contains(&"validation") && !marks.needs_look.is_empty()
    );
}
