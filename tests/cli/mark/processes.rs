//! Where a submission runs, and that nothing outlives it.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::scratch::{BINARY, Scratch, TIME_LIMIT, assert_all_gone, wait_until};

#[test]
fn a_case_sees_only_its_map_and_leaves_nothing_behind() {
    let scratch = Scratch::with_small_suite();
    let home = scratch.path("").display().to_string();
    scratch.submit_script("spy", &format!("ls > {home}/seen; pwd > {home}/folder\nsleep 600 & echo $! >> {home}/ids\nsetsid sleep 600 & echo $! >> {home}/ids; sleep 0.1"));
    assert_eq!(
        scratch.mark("spy --suite small --time-limit 60")[0]["score"],
        0
    );
    assert_eq!(scratch.read("seen"), "island_map.txt\nspy\n");
    assert!(!std::path::Path::new(scratch.read("folder").trim()).exists());
    assert_all_gone(&scratch.read("ids"));
}

/// There the leader of our session may be out of sight, and Linux gives its id as 0.
#[test]
fn a_class_is_marked_inside_a_container() {
    let container = || {
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--pid", "--kill-child", "--mount-proc"]);
        unshare
    };
    let trial = container().arg("true").output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        eprintln!("skipped: this system does not let us make a process namespace");
        return;
    }
    let scratch = Scratch::with_small_suite();
    scratch.submit("class/right.c", "");
    // The daemon holds the output open, so the run ends only if it is killed.
    scratch.submit_script(
        "class/daemon",
        "setsid sleep 600 & sleep 0.1; printf Error!; exit 1",
    );
    assert_cmd::Command::from_std(container())
        .args([BINARY, "mark", "class", "--suite", "small"])
        .args(["--time-limit", "60", "--format", "csv"])
        .current_dir(scratch.path(""))
        .timeout(TIME_LIMIT)
        .assert()
        .success()
        .stdout("name,score,max_score,mistakes,verdicts,warnings\ndaemon,1,6,,numbers exit-status,0\nright,6,6,,,0\n");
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
    let mut command =
        scratch.command("mark class --suite small --time-limit 600 --threads 1 --format csv");
    let marker = command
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
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .ends_with("warnings\na,1,6,,numbers exit-status,0\n")
    );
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
    assert_eq!(scratch.read("calls"), "cc\n./coursework\n./coursework\n");
    scratch
        .run("mark right.c --cc no-such-compiler")
        .assert_fails(1, "cannot start no-such-compiler");
    scratch
        .run("mark missing.c")
        .assert_fails(1, "missing.c: cannot read it");
}
