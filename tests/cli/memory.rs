//! Runs under a limit on memory.

use std::process::Command;

use crate::exact::square_map;
use crate::scratch::{BINARY, Scratch};

/// The MiB that the run says it needs, or `None` if it succeeds. Anything else fails the test.
fn refusal(scratch: &Scratch, arguments: &str, limit_mib: usize) -> Option<usize> {
    let script = format!(
        "ulimit -v {}; exec \"$0\" {arguments} --size any --threads 2",
        limit_mib << 10
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script, BINARY])
        .current_dir(scratch.path(""));
    let ran = shell.output().unwrap();
    if ran.status.success() {
        return None;
    }
    let cause = String::from_utf8_lossy(&ran.stderr);
    let amount = cause
        .split_once(" MiB of memory")
        .filter(|_| ran.status.code() == Some(1));
    let (before, _) = amount.unwrap_or_else(|| panic!("{script}: {}: {cause}", ran.status));
    Some(before.rsplit(' ').next().unwrap().parse().unwrap())
}

/// The factors of this map take about half a GiB.
#[test]
fn a_run_that_cannot_fit_says_what_it_needs() {
    let scratch = Scratch::with_map(square_map(700));
    for command in ["", "visits --cell 0,2"] {
        let needed = refusal(
            &scratch,
            &format!("{command} --exact --steps unlimited"),
            244,
        );
        assert!(matches!(needed, Some(400..700)), "{needed:?}");
    }
}

#[test]
fn a_run_succeeds_under_the_lowest_limit_that_it_accepts() {
    for (side, arguments) in [
        (250, "--exact --steps unlimited --details -q"),
        (250, "visits --cell 0,2 --exact --steps unlimited -q"),
        (600, "visits --cell 0,2 --exact --steps 600 -q"),
        (900, "--exact --details -q"),
        (900, "--walks 1 --details --rng chacha -q"),
        (900, "--walks 1 --plot a.svg -q"),
        (900, "trace --cell 1,2 --walks 2"),
        (900, "visits --cell 1,2 --plot a.svg -q"),
        (40, "--details --plot a.svg -q"),
    ] {
        let scratch = Scratch::with_map(square_map(side));
        let mut limit = 40;
        while let Some(needed) = refusal(&scratch, arguments, limit) {
            limit = needed.max(limit + 1);
            assert!(limit < 160, "{arguments}");
        }
    }
}

#[test]
fn a_mouse_that_has_no_room_for_threads_gets_an_error() {
    let scratch = Scratch::new();
    scratch.write("maze.txt", scratch.run("mouse generate --seed 1").out);
    let script = "ulimit -v 100000; RAYON_NUM_THREADS=99 exec \"$0\" mouse solve maze.txt";
    let mut shell = Command::new("sh");
    let ran = shell
        .args(["-c", script, BINARY])
        .current_dir(scratch.path(""));
    let ran = ran.output().unwrap();
    let is_told = String::from_utf8_lossy(&ran.stderr).contains("raise the memory limit");
    assert!(ran.status.code() == Some(1) && is_told, "{ran:?}");
}
