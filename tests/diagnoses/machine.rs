//! What a program is charged for, and what is the fault of the marker's machine.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::marks::scores;
use crate::scratch::{BINARY, Scratch, wait_until, without_sandbox_if_none};

const REFUSE: &str = "printf Error!; exit 1";

impl Scratch {
    /// The suite `one` has an invalid map alone, for which [`REFUSE`] earns 1 point.
    fn with_one_case() -> Self {
        let scratch = Self::new();
        scratch.write("one/invalid.txt", "L");
        scratch
    }

    /// `mark` on that suite, from a shell that first does `setup`.
    fn marker_after(&self, setup: &str, arguments: &str) -> Command {
        let script = format!("{setup}; exec \"$0\" mark {arguments} --suite one --format json");
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &script, BINARY])
            .current_dir(self.path(""));
        shell
    }

    fn mark_after(&self, setup: &str, arguments: &str) -> Output {
        self.marker_after(setup, arguments).output().unwrap()
    }

    fn first_case(&self, arguments: &str) -> String {
        self.mark(&format!("{arguments} --suite one"))[0]["cases"][0].to_string()
    }
}

#[track_caller]
fn assert_our_failure(marker: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&marker.stderr);
    assert!(
        marker.status.code() == Some(1) && said.contains(cause),
        "{marker:?}"
    );
}

#[test]
fn a_short_sleep_is_free_and_an_endless_one_is_a_time_out() {
    let scratch = Scratch::with_one_case();
    scratch.submit_script("class/nap", &format!("sleep 1; {REFUSE}"));
    scratch.submit_script("class/sleeper", "sleep 600");
    let class = scratch.mark("class --suite one --time-limit 0.3");
    assert_eq!(class[0]["score"], 1);
    assert!(class[1]["cases"][0].to_string().contains("time-out"));
}

#[test]
fn the_processor_time_of_children_counts() {
    let scratch = Scratch::with_one_case();
    // No one child comes near the limit, and together they would end.
    let child = "sh -c 'i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done'";
    scratch.submit_script(
        "parent",
        &format!("for _ in $(seq 200); do {child}; done; {REFUSE}"),
    );
    assert!(
        scratch
            .first_case("parent --time-limit 0.3")
            .contains("time-out")
    );
}

#[test]
fn a_time_out_or_a_kill_is_charged_only_if_it_happens_twice() {
    for mishap in ["while :; do :; done", "kill -KILL $$"] {
        let scratch = Scratch::with_one_case();
        let seen = scratch.path("seen").display().to_string();
        let once = format!("[ -e {seen} ] || {{ : > {seen}; {mishap}; }}; {REFUSE}");
        scratch.submit_script("class/always", mishap);
        scratch.submit_script("class/once", &once);
        let marker = scratch.mark_after(":", "class --no-sandbox --time-limit 0.3");
        assert_eq!(scores(&marker.stdout), ["always 0", "once 1"], "{mishap}");
    }
}

#[test]
fn a_program_that_fills_its_folder_is_stopped_alone() {
    let scratch = Scratch::with_one_case();
    let logs = |write| format!("i=0; while :; do i=$((i + 1)); {write} > $i.log; done");
    scratch.submit_script("class/large", &logs("head -c 4000000 /dev/zero"));
    scratch.submit_script("class/many", &logs("echo"));
    scratch.submit_script("class/right", REFUSE);
    let class = scratch.mark("class --suite one --time-limit 60");
    for filler in &class[..2] {
        assert!(
            filler.to_string().contains("filling its folder"),
            "{filler}"
        );
    }
    assert_eq!(class[2]["score"], 1);
}

#[test]
fn a_locked_or_deep_folder_is_removed() {
    let scratch = Scratch::with_one_case();
    let deep = "d/".repeat(200);
    scratch.submit_script(
        "locker",
        &format!("mkdir -p {deep}; chmod 0 d/d d .; ls || {{ {REFUSE}; }}"),
    );
    let script = "mkdir tmp; ulimit -n 64; TMPDIR=$PWD/tmp ./marker mark locker --no-sandbox --suite one --format json";
    let marker = scratch
        .not_as_root("sh")
        .args(["-c", script])
        .output()
        .unwrap();
    assert_eq!(scores(&marker.stdout), ["locker 1"]);
    assert_eq!(scratch.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn an_executable_that_cannot_start_is_not_run() {
    let scratch = Scratch::with_one_case();
    let files: [(&[u8], _); 2] = [
        (b"#!/no/such/interpreter\n", "No such file or directory"),
        (b"\xCF\xFA\xED\xFE\x0C\0\0\x01", "Exec format error"),
    ];
    for (bytes, cause) in files {
        scratch.write("program", bytes);
        fs::set_permissions(scratch.path("program"), PermissionsExt::from_mode(0o755)).unwrap();
        let case = scratch.first_case("program");
        assert!(case.contains("not-run") && case.contains(cause), "{case}");
    }
}

#[test]
fn a_broken_machine_or_wrapper_is_our_failure() {
    let scratch = Scratch::with_one_case();
    scratch.submit_script("right", REFUSE);
    for (setup, flags, cause) in [
        ("ulimit -n 6", "", "Too many open files"),
        ("export TMPDIR=$PWD/missing", "", "scratch folder"),
        (":", "--wrap false", "check --wrap"),
        (
            ":",
            "--wrap no-such-wrapper",
            "cannot start no-such-wrapper",
        ),
    ] {
        assert_our_failure(&scratch.mark_after(setup, &format!("right {flags}")), cause);
    }
}

#[test]
fn a_compiler_that_is_killed_is_our_failure() {
    let scratch = Scratch::with_one_case();
    scratch.submit("right.c", "/* doomed */");
    scratch.submit_script(
        "cc",
        "grep -qs doomed coursework.c && kill -KILL $$; exec cc \"$@\"",
    );
    assert_our_failure(&scratch.mark_after(":", "right.c --cc ./cc"), "signal 9");
}

#[test]
fn threads_that_run_short_of_descriptors_take_turns() {
    let scratch = Scratch::with_one_case();
    for number in 10..30 {
        scratch.submit_script(&format!("class/{number}"), &format!("sleep 0.1; {REFUSE}"));
    }
    let flags = without_sandbox_if_none().unwrap_or_default();
    let marker = scratch.mark_after("ulimit -n 20", &format!("class --threads 20 {flags}"));
    let full_marks: Vec<_> = (10..30).map(|number| format!("{number} 1")).collect();
    assert_eq!(scores(&marker.stdout), full_marks);
}

#[test]
fn ignored_signals_change_nothing() {
    let scratch = Scratch::with_one_case();
    let home = scratch.path("").display().to_string();
    let wait = format!(": > {home}/started; until [ -e {home}/go ]; do sleep 0.05; done");
    scratch.submit_script("patient", &format!("{wait}; {REFUSE}"));
    let mut marker =
        scratch.marker_after("trap '' HUP CHLD", "patient --no-sandbox --time-limit 60");
    let marker = marker.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("it to start", || scratch.path("started").exists());
    kill_process(Pid::from_child(&marker), Signal::HUP).unwrap();
    scratch.write("go", "");
    let marker = marker.wait_with_output().unwrap();
    assert!(marker.status.success());
    assert_eq!(scores(&marker.stdout), ["patient 1"]);
}

#[test]
fn a_sanitized_run_gets_little_more_than_the_limit_on_memory() {
    crate::needs!(Sanitizers);
    let scratch = Scratch::with_one_case();
    let source = "#include <stdlib.h>\n#include <string.h>\n\
                  int main(void) { for (;;) { char *p = malloc(1 << 16); if (p) memset(p, 1, 1 << 16); } }";
    scratch.write("greedy.c", source);
    scratch.run("mark greedy.c --suite one --time-limit 0.3 --memory-limit 64 --log log");
    assert!(
        scratch
            .read("log")
            .contains("hard rss limit exhausted (104Mb")
    );
}

#[test]
fn a_temporary_file_costs_nothing_in_the_sandbox() {
    let scratch = Scratch::with_one_case();
    let source = "#include <stdio.h>\n\
                  int main(void) { if (tmpfile()) printf(\"Error!\"); return 1; }";
    scratch.write("a.c", source);
    assert_eq!(scratch.mark("a.c --suite one")[0]["score"], 1);
}
