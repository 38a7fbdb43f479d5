//! Whole reports, pinned: what a right program and each faulty one are told.
//!
//! After a change of wording, run the tests with `INSTA_UPDATE=always`, and read the diff.

use super::class::{ISLAND, PATROL, SAILOR, is_pinned_whole};
use crate::needs;

/// Compilers differ in their words. What a program that reads the clock prints is left out.
fn report(text: &str) -> String {
    let own_words = |line: &str| match line.split_once(" warning: ") {
        Some((place, _)) => format!("{place} warning: [the compiler's words]\n"),
        None => format!("{line}\n"),
    };
    let section = |section: &str| {
        let reads_clock =
            (section.split(':').next().unwrap().split('-')).any(|word| word == "clock");
        let is_steady = |line: &&str| !(reads_clock && line.starts_with("      "));
        String::from_iter(section.lines().filter(is_steady).map(own_words))
    };
    Vec::from_iter(text.split("\n\n").map(section)).join("\n")
}

fn islands_report() -> String {
    let pinned = |section: &str| {
        let (name, _) = section.split_once(": grade ")?;
        let mark = ISLAND.named(name);
        if is_pinned_whole(mark) {
            return Some(report(section));
        }
        let feedback = mark.feedback("memory");
        // The sanitizers name a type in the compiler's own way.
        let lines = feedback
            .lines()
            .map(|line| line.split(" type '").next().unwrap());
        Some(format!(
            "{name}, under memory:\n{}\n",
            lines.collect::<Vec<_>>().join("\n")
        ))
    };
    let sections: Vec<_> = ISLAND.report.split("\n\n").filter_map(pinned).collect();
    sections.join("\n")
}

#[test]
fn the_islands_reports_are_as_pinned() {
    needs!(Addr2line, Sanitizers);
    insta::assert_snapshot!("island", islands_report());
}

#[test]
fn the_sailors_reports_are_as_pinned() {
    needs!(Addr2line);
    insta::assert_snapshot!("sailor", report(&SAILOR.report));
}

#[test]
fn the_patrols_reports_are_as_pinned() {
    needs!(Jdk);
    insta::assert_snapshot!("patrol", report(&PATROL.report));
}
