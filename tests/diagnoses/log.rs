//! `--log`.

use crate::scratch::Scratch;

#[test]
fn the_log_shows_each_students_runs_in_order_and_changes_no_result() {
    let scratch = Scratch::with_small_suite();
    let hostile = "#include <stdio.h>\nint main(void) { puts(\"\\033[2J\"); return 7; }";
    scratch.submit("class/ann.c", "");
    scratch.write("class/bob.c", hostile);
    scratch.write("class/cy.c", hostile);
    let mark = |flags: &str| scratch.run(&format!("mark class --suite small --threads 2 {flags}"));

    assert_eq!(mark("--out marked --log log").out, mark("--out plain").out);

    let log = scratch.read("log");
    let blocks: Vec<_> = log.split("==== ").skip(1).collect();
    let [ann, bob, cy] = blocks[..] else {
        panic!("{log}")
    };
    assert!(ann.starts_with("ann ====") && bob.starts_with("bob ===="));
    assert!(ann.contains("coursework.c -o coursework"), "{ann}");
    assert!(ann.contains("file island_map.txt:\n  | L\n"), "{ann}");
    assert!(bob.contains("status 7\nstdout:\n  | \\u{1b}[2J\n"), "{bob}");
    assert!(!ann.contains("status 7") && !log.contains("file shim.dat"));
    assert_eq!(cy, "cy ====\n\nSee bob, whose program is the same.\n\n");

    mark("--out marked --log log");
    assert_eq!(scratch.read("log").matches("in sources/").count(), 3);

    mark("--log class/bob.c").assert_fails(1, "choose another file");
    mark("--out marked --log marked/record.json").assert_fails(1, "choose another file");
    mark("--log log --show-output msvc").assert_fails(2, "cannot be used with");
    assert_eq!(scratch.read("class/bob.c"), hostile);
}
