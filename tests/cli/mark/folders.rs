//! Who is in a class that no learning system named.

#[cfg(target_os = "linux")]
use std::os::unix::ffi::OsStrExt;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};

use super::downloads::{rows, source};
use crate::scratch::Scratch;

#[cfg(unix)]
#[test]
fn only_a_link_directly_in_a_class_folder_is_followed() {
    let scratch = Scratch::with_small_suite();
    scratch.write("home/coursework.c", source("home"));
    scratch.write("class/bob/.keep", "");
    symlink("../home", scratch.path("class/ann")).unwrap();
    symlink(
        "../../home/coursework.c",
        scratch.path("class/bob/coursework.c"),
    )
    .unwrap();
    assert_eq!(
        rows(&scratch.mark("class --suite small")),
        [
            "ann|ann|home",
            "bob|bob|coursework.c: it is a link, and links are not followed"
        ]
    );
}

/// macOS refuses a name that is not UTF-8.
#[cfg(target_os = "linux")]
#[test]
fn nobody_in_a_plain_class_is_dropped() {
    let scratch = Scratch::with_small_suite();
    scratch.write("class/first.c", source("x"));
    for program in ["first", "first.last"] {
        scratch.submit_script(&format!("class/{program}"), "true");
    }
    scratch.write(
        "class/first.zip",
        crate::common::submissions::zipped(&[("a.c", source("x"))]),
    );
    scratch.write("class/pasted.txt", source("x"));
    scratch.write("class/notes.txt", "Mark by Friday.");
    for name in [b"M\xFCller.c", b"M\x81ller.c", b"M\xF6ller.c"] {
        let path = scratch
            .path("class")
            .join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, source("x")).unwrap();
    }
    let ran = scratch.run("mark class --suite small --format csv");
    let names: Vec<_> = ran
        .out
        .lines()
        .skip(1)
        .flat_map(|row| row.split(',').next())
        .collect();
    assert_eq!(
        names,
        [
            "Möller",
            "class/Müller.c",
            "class/Müller.c (2)",
            "first",
            "first.last",
            "first.zip",
            "pasted"
        ]
    );
    ran.assert_warns("class/notes.txt is neither");
}

#[test]
fn each_takes_a_path_as_one_students() {
    let scratch = Scratch::with_small_suite();
    for repository in ["ann", "bob"] {
        scratch.write(&format!("{repository}/coursework.c"), source(repository));
        scratch.write(&format!("{repository}/tests/test.c"), source("test"));
    }
    let marks = scratch.mark("--each ann/ bob/tests/.. --suite small");
    assert_eq!(rows(&marks), ["ann|ann|ann", "bob|bob|bob"]);
    scratch
        .run("mark ann --suite small")
        .assert_warns("add --each");
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_gets_the_true_cause() {
    let scratch = Scratch::with_small_suite();
    scratch.write("class/ann/coursework.c", source("x"));
    let set_mode = |name, mode| {
        std::fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    set_mode("class/ann", 0);
    let mut command = scratch.not_as_root("./marker");
    command.args(["mark", "class", "--suite", "small", "--format", "json"]);
    let output = command.output().unwrap();
    set_mode("class/ann", 0o755);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert_eq!(
        rows(report["submissions"].as_array().unwrap()),
        ["ann|ann|the folder: cannot read it: Permission denied (os error 13)"]
    );
}
