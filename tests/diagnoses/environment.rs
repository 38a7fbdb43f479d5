//! A grade does not depend on the marker's variables, kernel, processor or linker.

use serde_json::Value;

use super::class::{ISLAND, PATROL};
use crate::common::marks::Mark;
use crate::needs;
use crate::scratch::Scratch;

/// Marks `source` with these variables set. Also gives stderr.
fn mark(
    scratch: &Scratch,
    source: &str,
    flags: &str,
    variables: &[(&str, &str)],
) -> (Mark, String) {
    let file = if flags.contains("patrol") {
        "P4.java"
    } else {
        "one.c"
    };
    scratch.write(file, source);
    let mut command = scratch.command(&format!("mark {file} {flags} --format json"));
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let json: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let stderr = String::from_utf8(output.stderr).unwrap();
    (Mark(json["submissions"][0].clone()), stderr)
}

#[track_caller]
fn assert_as_usual(scratch: &Scratch, slip: &str, flags: &str, variables: &[(&str, &str)]) {
    let (mark, _) = mark(scratch, &ISLAND.sources[slip], flags, variables);
    assert_eq!(mark.0["rules"], ISLAND.named(slip).0["rules"]);
}

/// A value of `PATH` in which the scratch folder's `bin` comes first.
fn path_with_mocks(scratch: &Scratch) -> String {
    let usual = std::env::var("PATH").unwrap();
    format!("{}:{usual}", scratch.path("bin").display())
}

#[test]
fn the_markers_variables_reach_no_program() {
    let variables = [
        ("LD_PRELOAD", "libm.so.6"),
        ("ASAN_OPTIONS", "log_path=x"),
        ("LANGUAGE", "de"),
    ];
    assert_as_usual(&Scratch::new(), "too-few-bytes", "", &variables);
}

#[test]
fn the_markers_java_options_change_nothing() {
    needs!(Jdk);
    let options = [("JAVA_TOOL_OPTIONS", "-Duser.language=ja -Xss1k")];
    for (name, source) in PATROL.sources.iter().take(2) {
        let (mark, _) = mark(&Scratch::new(), source, "--assignment patrol", &options);
        assert_eq!(mark.0["rules"], PATROL.named(name).0["rules"]);
    }
}

#[test]
fn a_wrapper_gets_a_variable_that_it_needs() {
    let scratch = Scratch::new();
    scratch.submit_script("wrap", r#"[ -n "$SITE_LICENCE" ] && exec "$@""#);
    assert_as_usual(&scratch, "right", "--wrap ./wrap", &[("SITE_LICENCE", "1")]);
}

#[test]
fn sanitizers_that_die_at_some_starts_give_no_verdict() {
    needs!(Sanitizers);
    let scratch = Scratch::new();
    let count = scratch.path("count").display().to_string();
    let script = format!(
        r#"if grep -qs __asan_init "$1"; then
            echo >> {count}
            [ $(($(wc -l < {count}) % 2)) = 0 ] || {{ echo "ERROR: AddressSanitizer: SEGV" >&2; exit 1; }}
        fi
        exec "$@""#
    );
    scratch.submit_script("wrap", &script);
    for slip in ["right", "too-few-bytes"] {
        assert_as_usual(&scratch, slip, "--wrap ./wrap", &[]);
    }
}

#[test]
fn sanitizers_that_spin_are_given_up_after_one_test() {
    needs!(Sanitizers);
    let scratch = Scratch::new();
    let count = scratch.path("count").display().to_string();
    let spin = format!("echo >> {count}; while :; do :; done");
    let script = format!(r#"if grep -qs __asan_init "$1"; then {spin}; fi; exec "$@""#);
    scratch.submit_script("wrap", &script);
    let (mark, stderr) = mark(&scratch, &ISLAND.sources["right"], "--wrap ./wrap", &[]);
    assert_eq!(mark.rules_with("skipped"), ["memory"]);
    assert!(stderr.contains("`memory` is skipped"), "{stderr}");
    assert_eq!(scratch.read("count").lines().count(), 1);
}

#[test]
fn an_unsigned_char_and_a_linker_without_wrap_change_nothing() {
    let scratch = Scratch::new();
    let compiler =
        r#"case "$*" in *--wrap*) exit 1;; esac; PATH=${PATH#*:} exec cc -funsigned-char "$@""#;
    scratch.submit_script("bin/cc", compiler);
    let path = [("PATH", &*path_with_mocks(&scratch))];
    assert_as_usual(&scratch, "fgets-too-short", "", &path);
    let source = ISLAND.sources["returns-1"].replace(
        "if (fgetc(file) != EOF)",
        "char last = fgetc(file);\n    if (last != EOF)",
    );
    assert_eq!(mark(&scratch, &source, "", &path).0.blamed(), ["exit"]);
}

#[test]
fn a_machine_that_cannot_find_lines_says_so_once() {
    let scratch = Scratch::new();
    scratch.submit_script("bin/addr2line", "exit 127");
    let path = [("PATH", &*path_with_mocks(&scratch))];
    let (mark, stderr) = mark(&scratch, &ISLAND.sources["fgets-too-short"], "", &path);
    assert_eq!(mark.verdicts(), ISLAND.named("fgets-too-short").verdicts());
    assert_eq!(stderr.matches("install binutils").count(), 1, "{stderr}");
}
