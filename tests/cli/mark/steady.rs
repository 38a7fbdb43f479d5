//! A grade does not depend on the machine's load.

use super::class::{Class, ISLAND, PATROL, SAILOR};

fn assert_steady(class: &Class) {
    let cores = std::thread::available_parallelism().unwrap().get();
    let [alone, crowded] = [1, 4 * cores].map(|threads| class.marked_by(threads));
    assert_eq!([alone.len(), crowded.len()], [class.sources.len(); 2]);
    for (alone, crowded) in alone.iter().zip(&crowded) {
        assert_eq!(alone.verdicts(), crowded.verdicts(), "{alone}\n{crowded}");
    }
}

#[test]
#[ignore = "marks every faulty program twice more"]
fn each_c_program_gets_the_same_marks_alone_and_in_a_crowd() {
    assert_steady(&ISLAND);
    assert_steady(&SAILOR);
}

#[test]
#[ignore = "needs a JDK"]
fn jdk_each_patrol_gets_the_same_marks_alone_and_in_a_crowd() {
    assert_steady(&PATROL);
}
