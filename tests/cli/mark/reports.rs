//! Whole reports, pinned: a right program and a slip for each rule, of each assignment.
//!
//! After a change of wording, run the tests with `INSTA_UPDATE=always`, and read the diff.

use std::collections::HashSet;

use super::slips::{self, source_with};
use crate::assignments::{self, program};
use crate::scratch::Scratch;

/// Marks each named source, and gives the class's report.
fn report(kind: &str, file: &str, sources: &[(String, String)]) -> String {
    let scratch = Scratch::new();
    for (name, source) in sources {
        scratch.write(&format!("class/{name}/{file}"), source);
    }
    let ran = scratch.run(&format!("mark class --assignment {kind}"));
    assert_eq!((ran.status, &*ran.err), (0, ""));
    // Compilers differ in their words.
    let own_words = |line: &str| match line.split_once(" warning: ") {
        Some((place, _)) => format!("{place} warning: [the compiler's words]\n"),
        None => format!("{line}\n"),
    };
    ran.out.lines().map(own_words).collect()
}

/// The right program, the first slip that breaks each set of rules, and one that blocks others.
fn sister_sources(kind: &str, file: &str) -> Vec<(String, String)> {
    let (right, mut seen) = (program(file), HashSet::new());
    let mut slips = assignments::slips(kind);
    slips.retain(|slip| seen.insert(slip.rules.clone()) || slip.name == "never-stops");
    let faulty = slips
        .iter()
        .map(|slip| (slip.name.clone(), slip.apply(&right)));
    faulty.chain([("right".into(), right.clone())]).collect()
}

#[test]
fn the_islands_reports_are_as_pinned() {
    let (mut slips, mut seen) = (slips::all(), HashSet::new());
    slips.retain(|slip| seen.insert(slip.rule));
    let mut sources: Vec<_> = slips
        .iter()
        .map(|slip| (slip.name.clone(), source_with([slip])))
        .collect();
    let right = source_with([]);
    let is_code = |line: &&str| !(line.trim().starts_with("/*") && line.ends_with("*/"));
    let uncommented: Vec<_> = right.lines().filter(is_code).collect();
    sources.push(("no-comments".into(), uncommented.join("\n") + "\n"));
    sources.push(("right".into(), right));
    insta::assert_snapshot!("island", report("island", "coursework.c", &sources));
}

#[test]
fn the_sailors_reports_are_as_pinned() {
    let sources = sister_sources("sailor", "sailor.c");
    insta::assert_snapshot!("sailor", report("sailor", "sailor.c", &sources));
}

#[test]
#[ignore = "needs a JDK"]
fn jdk_the_patrols_reports_are_as_pinned() {
    let sources = sister_sources("patrol", "P4.java");
    insta::assert_snapshot!("patrol", report("patrol", "P4.java", &sources));
}
