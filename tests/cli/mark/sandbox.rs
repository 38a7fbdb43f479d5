//! A student's code reaches only its own folder. Each target here is the test's own.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::common::course::HEADER;
use crate::needs;
use crate::scratch::{BINARY, Scratch};

const SECRET: &str = "Heliotrope";

impl Scratch {
    /// What a script prints when it is marked. `$H` in the script is this folder.
    fn printed_by(&self, script: &str, flags: &str) -> String {
        let here = self.path("").display().to_string();
        self.write("one/invalid.txt", "L");
        self.submit_script("script", &format!("H={here}\n{script}"));
        let mut marker = self.command(&format!("mark script --suite one --log log {flags}"));
        std::fs::create_dir_all(self.path("tmp")).unwrap();
        let marker = marker.env("TMPDIR", self.path("tmp")).output().unwrap();
        assert!(marker.status.success(), "{marker:?}");
        self.read("log")
    }
}

#[test]
fn a_run_reads_changes_and_starts_nothing_of_the_markers() {
    needs!(Landlock);
    let scratch = Scratch::new();
    scratch.write("book.csv", SECRET);
    scratch.write("out/adjustments.csv", HEADER);
    let script = format!(
        "cat $H/book.csv; {BINARY} --help; echo a,95,, >> $H/out/adjustments.csv; \
         chmod 400 $H/book.csv; rm -f $H/book.csv; echo own > file; cat file"
    );
    let log = scratch.printed_by(&script, "--out out");
    assert!(
        log.contains("stdout:\n  | own\n") && !log.contains("Usage"),
        "{log}"
    );
    assert_eq!(scratch.read("out/adjustments.csv"), HEADER);
    let mode = scratch
        .path("book.csv")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o600, 0o600);

    let log = scratch.printed_by(&script, "--no-sandbox");
    assert!(log.contains(SECRET) && log.contains("Usage"), "{log}");
}

#[test]
fn a_run_opens_no_connection() {
    needs!(Landlock);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let script = format!("bash -c ': > /dev/tcp/127.0.0.1/{port}'");
    Scratch::new().printed_by(&script, "");
    assert!(listener.accept().is_err());
    Scratch::new().printed_by(&script, "--no-sandbox");
    assert!(listener.accept().is_ok());
}

#[test]
fn a_run_signals_only_what_it_started() {
    needs!(SignalScope);
    let mut ours = Command::new("sleep").arg("600").spawn().unwrap();
    let script = format!(
        "kill -0 {} || echo refused; sleep 9 & kill $! && echo own",
        ours.id()
    );
    let log = Scratch::new().printed_by(&script, "");
    ours.kill().and_then(|()| ours.wait()).unwrap();
    assert!(log.contains("  | refused\n  | own\n"), "{log}");
}

#[test]
fn the_folder_above_a_run_is_its_own_too() {
    for flags in ["", "--no-sandbox"] {
        let scratch = Scratch::new();
        scratch.write("tmp/island_map.txt", SECRET);
        let log = scratch.printed_by("echo > ../output.txt; ls ..", flags);
        assert!(log.contains("stdout:\n  | output.txt\n  | run\n"), "{log}");
        assert_eq!(scratch.files_in("tmp"), ["tmp/island_map.txt"]);
    }
}

#[test]
fn a_build_reads_its_toolchain_and_nothing_private_that_lies_there() {
    needs!(Landlock);
    let scratch = Scratch::new();
    scratch.submit_script("bin/course-cc", r#"exec cc "$@""#);
    let files = [
        ("beside_bin", "notes.h", false),
        ("classmate", "named/class/ann.c", false),
        ("in_flag", "named/course.h", true),
        ("installed", "include/own.h", true),
        ("reference", "bin/island-escape", false),
    ];
    for (id, file, _) in files {
        scratch.write(file, format!("#error {SECRET}\n"));
        let source = format!("#include {:?}\n", scratch.path(file));
        scratch.write(&format!("named/class/{id}.c"), source);
    }
    let named = scratch.path("named").display().to_string();
    scratch.run(&format!(
        "mark named/class --out out --cc 'bin/course-cc -I{named}'"
    ));
    // The class is hidden even when the command does not name it.
    let class = scratch.mark("--out out --time-limit 9");
    for (mark, (id, _, is_read)) in class[1..].iter().zip(files) {
        assert_eq!(mark["id"], id);
        assert_eq!(mark.to_string().contains(SECRET), is_read, "{mark}");
    }
}

#[test]
fn a_compiler_that_works_only_outside_the_sandbox_stops_the_run() {
    needs!(Landlock);
    let scratch = Scratch::with_class(&["a.c"]);
    scratch.write("licence", "");
    let licence = scratch.path("licence").display().to_string();
    scratch.submit_script("cc", &format!(r#"cat {licence} && exec cc "$@""#));
    let ran = scratch.run("mark class --cc ./cc");
    ran.assert_fails(1, "fails only inside the sandbox");
    assert_eq!(ran.out, "");
}

#[test]
fn with_no_sandbox_to_be_had_a_class_needs_a_flag_and_one_file_does_not() {
    let scratch = Scratch::with_class(&["a.c", "b.c"]);
    scratch.compile("without_landlock", &[]);
    for (arguments, status, told) in [
        ("class", 1, "--wrap, or go without one with --no-sandbox"),
        ("class/a.c --out out", 1, "--no-sandbox"),
        ("class/a.c", 0, "warning: this machine has no sandbox"),
        ("class --wrap env", 0, ""),
        ("class --out out --no-sandbox", 0, ""),
        ("--out out", 0, "--no-sandbox"),
    ] {
        let mut marker = Command::new(scratch.path("without_landlock"));
        marker.args([BINARY, "mark"]).args(arguments.split(' '));
        let marker = marker.current_dir(scratch.path("")).output().unwrap();
        let is_told = String::from_utf8_lossy(&marker.stderr).contains(told);
        assert!(
            marker.status.code() == Some(status) && is_told,
            "{marker:?}"
        );
    }
}

#[test]
fn flags_are_remembered_before_the_first_build() {
    let scratch = Scratch::with_class(&["a.c"]);
    scratch.run("mark class --out out");
    scratch.write("class/b.c", "#error b");
    scratch
        .run("mark class --out out --wrap false")
        .assert_fails(1, "--wrap");
    assert!(scratch.read("out/flags.txt").contains("--wrap=false"));
}

#[test]
fn an_appeal_is_logged_under_the_records_flags_and_changes_nothing() {
    let scratch = Scratch::with_class(&["a.c", "b.c"]);
    scratch.write("book.csv", "ID,Island\na,\nb,\n");
    scratch.run("mark class --out out --cc 'cc -DCOURSE' --gradebook book.csv --column Island");
    let record = || {
        let files = scratch.files_in("out").into_iter();
        Vec::from_iter(files.map(|file| std::fs::read(scratch.path(&file)).unwrap()))
    };
    let before = record();
    scratch
        .run("mark out/sources/a.c --out out --log a.log --time-limit 9")
        .assert_tells("Taken from");
    let log = scratch.read("a.log");
    assert!(
        log.starts_with("==== a ====") && log.contains("cc -DCOURSE"),
        "{log}"
    );
    assert_eq!(record(), before);
}
