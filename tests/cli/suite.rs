use crate::scratch::{Ran, Scratch, project_text};

#[test]
fn each_case_holds_what_the_bare_run_does_there() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("suite unseen --seed 1"),
        Ran::new(0, "Wrote 25 cases to unseen\n", "")
    );
    for case in std::fs::read_dir(scratch.path("unseen"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let ran = scratch.command("").current_dir(&case).output().unwrap();
        let read = |name| std::fs::read_to_string(case.join(name)).unwrap();
        assert_eq!(
            String::from_utf8(ran.stdout).unwrap(),
            read("expected_output.txt")
        );
        assert_eq!(
            format!("{}\n", ran.status.code().unwrap()),
            read("expected_status.txt")
        );
    }
}

#[test]
fn a_seed_keeps_its_maps_and_no_seed_gives_new_ones() {
    let scratch = Scratch::new();
    let maps = |folder: &str, flags: &str| {
        let ran = scratch.run(&format!("suite {folder} {flags}"));
        let map = |name| scratch.read(&format!("{folder}/{name}/island_map.txt")) + "\n";
        (
            ["valid-inland", "valid-crowded", "debatable-no-bridge"]
                .map(map)
                .join("\n"),
            ran.err,
        )
    };
    assert_eq!(
        maps("pinned", "--seed 1").0,
        project_text("tests/golden/suite_seed_1.txt")
    );
    let (fresh, hint) = maps("fresh", "");
    assert_ne!(fresh, maps("other", "").0);
    assert_eq!(
        fresh,
        maps("again", hint.strip_suffix(" gives this again\n").unwrap()).0
    );
}

#[test]
fn nothing_is_written_over() {
    let scratch = Scratch::new();
    scratch.write("mine/notes.txt", "kept");
    scratch
        .run("suite mine --seed 1")
        .assert_fails(1, "not empty");
    assert_eq!(std::fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
}
