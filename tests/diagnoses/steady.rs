//! A grade does not depend on the machine's load.

use super::class::{Class, ISLAND, PATROL, SAILOR};
use crate::needs;

fn assert_steady(class: &Class) {
    let cores = std::thread::available_parallelism().unwrap().get();
    let crowded = class.marked_by(4 * cores);
    assert_eq!([class.marks.len(), crowded.len()], [class.sources.len(); 2]);
    for (usual, crowded) in class.marks.iter().zip(&crowded) {
        assert_eq!(usual.verdicts(), crowded.verdicts(), "{usual}\n{crowded}");
    }
}

#[test]
fn each_island_gets_the_same_marks_in_a_crowd() {
    assert_steady(&ISLAND);
}

#[test]
fn each_sailor_gets_the_same_marks_in_a_crowd() {
    assert_steady(&SAILOR);
}

#[test]
fn each_patrol_gets_the_same_marks_in_a_crowd() {
    needs!(Jdk);
    assert_steady(&PATROL);
}
