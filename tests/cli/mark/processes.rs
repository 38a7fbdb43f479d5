//! Where a submission runs, and that nothing outlives it. A script that writes to the test needs `--no-sandbox`.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::marks::scores;
use crate::scratch::{
    BINARY, Scratch, TIME_LIMIT, assert_all_gone, wait_until, with_default_signals,
};

#[test]
fn a_case_sees_only_its_map_and_leaves_nothing_behind() {
    let scratch = Scratch::with_small_suite();
    let home = scratch.path("").display().to_string();
    scratch.submit_script("spy", &format!("ls > {home}/seen; pwd > {home}/folder\nsleep 600 & echo $! >> {home}/ids\nsetsid sleep 600 & echo $! >> {home}/ids; sleep 0.1"));
    assert_eq!(
        scratch.mark("spy --no-sandbox --suite small --time-limit 60")[0]["score"],
        0
    );
    assert_eq!(scratch.read("seen"), "island_map.txt\nspy\n");
    assert!(!std::path::Path::new(scratch.read("folder").trim()).exists());
    assert_all_gone(&scratch.read("ids"));
}

/// The test holds the pipes itself, as a daemon that we cannot kill would on macOS.
#[test]
#[cfg(target_os = "linux")]
fn a_pipe_that_outlives_its_program_is_not_waited_for() {
    let scratch = Scratch::new();
    scratch.write("cases/invalid.txt", "L");
    let home = scratch.path("").display().to_string();
    let script = format!(
        "echo $$ > {home}/id\nuntil [ -e {home}/held ]; do sleep 0.05; done\nprintf Error!; exit 1"
    );
    scratch.submit_script("a", &script);
    let mut command =
        scratch.command("mark a --no-sandbox --suite cases --time-limit 600 --format json");
    let mut marker = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("it to start", || {
        scratch.path("id").exists() && scratch.read("id").ends_with('\n')
    });
    let id = scratch.read("id");
    let _held = [1, 2].map(|stream| {
        let path = format!("/proc/{}/fd/{stream}", id.trim());
        std::fs::File::options().write(true).open(path).unwrap()
    });
    scratch.write("held", "");
    wait_until("the marker to end", || marker.try_wait().unwrap().is_some());
    assert_eq!(scores(&marker.wait_with_output().unwrap().stdout), ["a 1"]);
}

/// There the leader of our session may be out of sight, and Linux gives its id as 0.
#[test]
#[ignore = "needs unshare, and the right to make a process namespace"]
fn a_class_is_marked_inside_a_container() {
    let scratch = Scratch::with_small_suite();
    scratch.submit("class/right.c", "");
    // The daemon holds the output open, so the run ends only if it is killed.
    scratch.submit_script(
        "class/daemon",
        "setsid sleep 600 & sleep 0.1; printf Error!; exit 1",
    );
    let marker = assert_cmd::Command::new("unshare")
        .args(["--map-root-user", "--pid", "--kill-child", "--mount-proc"])
        .args([BINARY, "mark", "class", "--suite", "small"])
        .args(["--time-limit", "60", "--format", "json"])
        .current_dir(scratch.path(""))
        .timeout(TIME_LIMIT)
        .assert()
        .success();
    assert_eq!(scores(&marker.get_output().stdout), ["daemon 1", "right 6"]);
}

#[test]
fn an_interrupted_batch_keeps_what_was_finished() {
    let scratch = Scratch::with_small_suite();
    scratch.submit_script("class/a", "printf Error!; exit 1");
    scratch.submit_script(
        "class/b",
        &format!(
            "setsid sleep 600 & echo $$ $! > {}; wait",
            scratch.path("ids").display()
        ),
    );
    std::fs::create_dir(scratch.path("tmp")).unwrap();
    let marker = with_default_signals(BINARY)
        .args(
            "mark class --no-sandbox --suite small --time-limit 600 --threads 1 --format json"
                .split(' '),
        )
        .current_dir(scratch.path(""))
        .env("TMPDIR", scratch.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("b to start", || {
        scratch.path("ids").exists() && scratch.read("ids").ends_with('\n')
    });
    kill_process(Pid::from_child(&marker), Signal::INT).unwrap();
    let output = marker.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(scores(&output.stdout), ["a 1"]);
    assert_eq!(scratch.path("tmp").read_dir().unwrap().count(), 0);
    assert_all_gone(&scratch.read("ids"));
}

#[test]
fn a_wrapper_goes_round_each_build_and_run() {
    let scratch = Scratch::with_small_suite();
    scratch.submit("right.c", "");
    scratch.submit_script(
        "wrapper",
        &format!(
            "shift; echo \"$1\" >> {}; exec \"$@\"",
            scratch.path("calls").display()
        ),
    );
    assert_eq!(
        scratch.mark("right.c --suite small --wrap \"./wrapper 'one word'\"")[0]["score"],
        6
    );
    let calls = scratch.read("calls");
    assert!(calls.starts_with("cc\n"), "{calls}");
    assert!(calls.contains("\n./coursework\n./coursework\n"), "{calls}");
    scratch
        .run("mark right.c --cc no-such-compiler")
        .assert_fails(1, "cannot start no-such-compiler");
    scratch
        .run("mark missing.c")
        .assert_fails(1, "missing.c: cannot read it");
}
