//! The `assignment` command, and one file given to the commands that take it.

use std::fs;

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Ran, Scratch};

const NEXT_YEAR: &str = "\
kind = 'island'
rows = 5
cols = 7
walks = 40
steps = 13
seed = 2027
map_file = 'atoll.txt'
error_text = 'Bad map'
[headings]
map = 'Atoll'
mean = 'Mean walk'
";
const ATOLL: &str = "W W W B W W W\nW L L L L L W\nL L V L L L B\nW L L L D L W\nW W L L W W W\n";

fn next_year() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("next.toml", NEXT_YEAR);
    scratch.write("atoll.txt", ATOLL);
    scratch
}

#[test]
fn the_default_file_changes_nothing() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch.write("same.toml", scratch.run("assignment island").out);
    assert_eq!(
        scratch.run("--assignment same.toml"),
        Ran::new(0, EXAMPLE_OUTPUT, "")
    );
}

#[test]
fn the_simulator_and_trace_take_the_files_values_unless_a_flag_is_given() {
    let scratch = next_year();
    let flags = "atoll.txt --size 5x7 --walks 40 --steps 13 --seed 2027";
    let by_flags = scratch
        .run(flags)
        .out
        .replace("Map:", "Atoll")
        .replace("Mean path length:", "Mean walk");
    assert!(by_flags.starts_with("Atoll\nW W W B W W W\n"));
    assert_eq!(
        scratch.run("--assignment next.toml"),
        Ran::new(0, &by_flags, "")
    );
    assert_eq!(
        scratch
            .run("--assignment next.toml --seed 5 --format json")
            .json(),
        scratch
            .run(&format!("{} --format json", flags.replace("2027", "5")))
            .json()
    );
    let trace = "trace --cell 2,3 --walk 1-40";
    let by_file = scratch.run(&format!("{trace} --assignment next.toml"));
    assert_eq!(
        by_file,
        Ran::new(0, &scratch.run(&format!("{trace} {flags}")).out, "")
    );
}

#[test]
fn the_suites_golden_files_are_what_the_simulator_prints_and_check_accepts() {
    let scratch = next_year();
    assert_eq!(
        scratch
            .run("suite cases --seed 1 --assignment next.toml")
            .status,
        0
    );
    let mut statuses = Vec::new();
    for case in fs::read_dir(scratch.path("cases")).unwrap() {
        let case = format!("cases/{}", case.unwrap().file_name().display());
        let (map, golden) = (
            format!("{case}/atoll.txt"),
            format!("{case}/expected_output.txt"),
        );
        if !scratch.path(&map).is_file() {
            continue;
        }
        let ran = scratch.run(&format!("{map} --assignment next.toml"));
        assert_eq!(ran.out, scratch.read(&golden), "{case}");
        assert_eq!(ran.status == 1, ran.out == "Bad map");
        let check = format!("check {golden} --map {map} --exact-layout");
        assert_eq!(
            scratch
                .run(&format!("{check} --assignment next.toml"))
                .status,
            0,
            "{case}"
        );
        if ran.status == 0 {
            assert_eq!(scratch.run(&check).status, 1, "{case}");
        }
        statuses.push(ran.status);
    }
    assert!(statuses.contains(&0) && statuses.contains(&1));
}

#[test]
fn the_bare_run_reads_no_assignment_file() {
    let scratch = Scratch::with_map(EXAMPLE);
    for name in ["assignment.toml", "island.toml", "island-escape.toml"] {
        scratch.write(name, NEXT_YEAR);
    }
    assert_eq!(scratch.run(""), Ran::new(0, EXAMPLE_OUTPUT, ""));
}

#[test]
fn every_command_refuses_a_bad_file_before_it_does_anything() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch.write("typo.toml", "kind = 'island'\nstepz = 12");
    scratch.write("a.c", "");
    for command in ["", "check -", "trace --cell 1,2", "suite cases", "mark a.c"] {
        let ran = scratch.run(&format!("{command} --assignment typo.toml"));
        ran.assert_fails(1, "typo.toml:2: `stepz = 12`: the island has no such key");
        assert_eq!(ran.out, "");
    }
    assert!(!scratch.path("cases").exists());
    scratch
        .run("--assignment none.toml")
        .assert_fails(1, "none.toml: ");
    scratch
        .run("mark a.c --assignment sailer")
        .assert_fails(2, "give island, sailor, patrol or a .toml file");
    scratch
        .run("--assignment sailor")
        .assert_fails(2, "this command is for the island");
}
