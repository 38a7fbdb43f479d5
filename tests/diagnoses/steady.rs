//! A grade does not depend on the machine's load.
//!
//! `reports.rs` compares the marks from the crowd with pinned marks. Here each program that it cannot
//! compare on this machine is marked again, with the usual number of threads.

use super::class::{Class, ISLAND, PATROL, SAILOR, is_pinned_whole};
use crate::common::tools::Tool;
use crate::needs;

/// `tools` are those that the pinned report needs. The right program is always marked again.
fn assert_steady(class: &Class, tools: &[Tool]) {
    // Pins that are being written from the crowd's marks cannot check those marks.
    let has_pins = cfg!(all(target_os = "linux", target_env = "gnu"))
        && tools.iter().all(|tool| tool.is_here())
        && std::env::var_os("INSTA_UPDATE").is_none_or(|value| value == "no");
    let is_pinned = |name| has_pins && is_pinned_whole(class.named(name));
    let names = class.sources.keys().map(String::as_str);
    let names = Vec::from_iter(names.filter(|&name| name == "right" || !is_pinned(name)));
    let calm_marks = class.marked_calmly(&names);
    assert_eq!(class.marks.len(), class.sources.len());
    assert_eq!(calm_marks.len(), names.len());
    for calm in calm_marks {
        let crowded = class.named(calm.0["name"].as_str().unwrap());
        assert_eq!(calm.verdicts(), crowded.verdicts(), "{calm}\n{crowded}");
    }
}

#[test]
fn each_island_gets_the_same_marks_in_a_crowd() {
    assert_steady(&ISLAND, &[Tool::Addr2line, Tool::Sanitizers]);
}

#[test]
fn each_sailor_gets_the_same_marks_in_a_crowd() {
    assert_steady(&SAILOR, &[Tool::Addr2line]);
}

#[test]
fn each_patrol_gets_the_same_marks_in_a_crowd() {
    needs!(Jdk);
    assert_steady(&PATROL, &[]);
}
