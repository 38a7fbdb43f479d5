//! Whole reports, pinned: what a right program and each faulty one are told.
//!
//! After a change of wording, run the tests with `INSTA_UPDATE=always`, and read the diff.

use super::class::{Class, ISLAND, PATROL, SAILOR};

/// Compilers differ in their words.
fn report(class: &Class) -> String {
    let own_words = |line: &str| match line.split_once(" warning: ") {
        Some((place, _)) => format!("{place} warning: [the compiler's words]\n"),
        None => format!("{line}\n"),
    };
    class.report.lines().map(own_words).collect()
}

#[test]
fn the_islands_reports_are_as_pinned() {
    insta::assert_snapshot!("island", report(&ISLAND));
}

#[test]
fn the_sailors_reports_are_as_pinned() {
    insta::assert_snapshot!("sailor", report(&SAILOR));
}

#[test]
#[ignore = "needs a JDK"]
fn jdk_the_patrols_reports_are_as_pinned() {
    insta::assert_snapshot!("patrol", report(&PATROL));
}
