//! Choosing the assignment, and marking one program of each sister assignment.

use crate::common::marks::Mark;
use crate::needs;
use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Scratch, project_text};

#[test]
fn a_sailor_can_be_marked_out_of_60() {
    let scratch = Scratch::new();
    scratch.write(
        "class/ann.c",
        project_text("tests/programs/sailor.c").replace("  West", "West"),
    );
    scratch.write("sailor.toml", "kind = \"sailor\"\nout_of = 60");
    scratch.run("mark class --assignment sailor.toml --out out");
    assert!(
        scratch
            .read("out/feedback/ann.txt")
            .contains("98/100, which is 58.8 out of 60")
    );
    assert!(scratch.read("out/summary.csv").contains(",98,58.8,60,"));
}

#[test]
fn a_right_patrol_gets_100() {
    needs!(Jdk);
    let scratch = Scratch::new();
    scratch.write("P4.java", project_text("tests/programs/P4.java"));
    assert_eq!(
        Mark::all(&scratch, "P4.java --assignment patrol")[0].grade(),
        100.0
    );
}

#[test]
fn marking_the_patrol_stops_at_once_without_javac() {
    let scratch = Scratch::new();
    scratch.write("P4.java", project_text("tests/programs/P4.java"));
    let mut command = scratch.command("mark P4.java --assignment patrol");
    let output = command
        .env("PATH", scratch.path("nowhere"))
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &[][..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a JDK"));
}

#[test]
fn a_mix_up_names_the_command_that_was_meant() {
    let scratch = Scratch::new();
    scratch.write("coursework.c", "#error");
    scratch.write("sailor.c", "#error");
    for command in ["coursework.c", "check coursework.c"] {
        let ran = scratch.run(command);
        assert!(ran.err.contains("mark coursework.c\n"), "{ran:?}");
    }
    scratch
        .run("mark sailor.c")
        .assert_warns("--assignment sailor");
}

#[test]
fn a_program_is_shown_with_each_platforms_rand() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch.submit("coursework.c", "");
    let shown = |rng: &str| {
        scratch
            .run(&format!("mark coursework.c --show-output {rng}"))
            .out
            .replace("\r\n", "\n")
    };
    assert_eq!(shown("glibc"), EXAMPLE_OUTPUT);
    for rng in ["msvc", "macos", "musl"] {
        assert_eq!(
            shown(rng),
            scratch.run(&format!("--rng {rng}")).out,
            "{rng}"
        );
    }
}
