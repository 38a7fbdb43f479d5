//! Ordinary slips get true advice, and ordinary machines give one grade.

use super::class::ISLAND;
use super::rules::marks_of;
use super::slips::program;
use crate::common::marks::Mark;
use crate::needs;
use crate::scratch::Scratch;

#[test]
fn draws_for_other_cells_hide_no_rule() {
    for name in [
        "walks-from-every-cell",
        "walks-from-bridges-too",
        "draws-before-the-test",
        "draws-twice-at-each-hazard",
    ] {
        let mark = ISLAND.named(name);
        assert_eq!(mark.rules_with("fail"), ["starts", "numbers"], "{mark}");
        assert_eq!(mark.rules_with("blocked"), [""; 0], "{mark}");
    }
}

#[test]
fn the_advice_fits_the_slip() {
    needs!(Sanitizers, Addr2line);
    for (name, rule, words) in [
        (
            "two-edges-out-of-reach",
            "edges",
            "onto the top row: north\n",
        ),
        (
            "two-edges-out-of-reach",
            "edges",
            "onto the right column: east\n",
        ),
        ("north-leaves-the-map", "edges", "from the top row: north\n"),
        (
            "refuses-its-own-wrong-move",
            "edges",
            "only where the fault shows",
        ),
        (
            "remainder-by-7",
            "directions",
            "Draw 7 acts as draw 0, so look at the %",
        ),
        (
            "skips-line-ends",
            "validation",
            "cannot see where lines end",
        ),
        (
            "skips-line-ends",
            "validation",
            "\n  invalid-trailing-space, at line",
        ),
        (
            "spins-after-the-tables",
            "exit",
            "--> 106 |         printf(\"\\n\");",
        ),
        ("total-has-no-first-value", "memory", "never set"),
    ] {
        let feedback = ISLAND.named(name).feedback(rule);
        assert!(feedback.contains(words), "{name}: {feedback}");
    }
}

#[test]
fn ragged_columns_and_a_plain_inline_cost_nothing() {
    let source = program("beginner.c").replace("%6.2f", "%.2f");
    let source = source.replace("int status(void)", "inline int status(void)");
    let mark = &marks_of(&Scratch::new(), &[source], "")[0];
    assert_eq!(mark.grade(), 100.0, "{mark}");
    assert!(mark.0["remarks"].to_string().contains("line up"));
    assert_eq!(ISLAND.named("right").0["remarks"], serde_json::json!([]));
}

#[test]
fn a_suite_that_git_gave_crlf_marks_as_before() {
    let scratch = Scratch::new();
    scratch.run("suite cases --seed 5");
    for file in scratch.files_in("cases") {
        let text = scratch.read(&file).replace("\r\n", "\n");
        scratch.write(&file, text.replace('\n', "\r\n"));
    }
    scratch.submit("right.c", "");
    assert_eq!(
        Mark::all(&scratch, "right.c --suite cases")[0].grade(),
        100.0
    );
}

#[test]
fn the_assignments_file_can_ask_for_the_exact_layout_and_the_debatable_files() {
    let scratch = Scratch::new();
    let keys = "kind = 'island'\nexact_layout = true\nscore_debatable = true";
    scratch.write("strict.toml", keys);
    let mark = &marks_of(
        &scratch,
        &[program("beginner.c")],
        "--assignment strict.toml",
    )[0];
    assert_eq!(mark.blamed(), ["layout", "validation"], "{mark}");
    assert!(mark.feedback("layout").contains("with the reference"));
}

#[cfg(unix)]
#[test]
fn an_old_compiler_gets_a_warning_and_clangs_folded_array_a_remark() {
    needs!(Sanitizers);
    let scratch = Scratch::with_small_suite();
    let folds =
        "coursework.c:1:1: warning: array folded to constant array [-Wgnu-folding-constant]";
    let script =
        format!(r#"case "$*" in *auto-var-init*) exit 1;; esac; echo '{folds}' >&2; exec cc "$@""#);
    scratch.submit_script("cc", &script);
    scratch.submit("right.c", "");
    let ran = scratch.run("mark right.c --suite small --cc ./cc");
    ran.assert_warns("use GCC 12");
    assert!(ran.out.contains("Remark: GCC refuses this"), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_patrol_that_sleeps_is_told_so() {
    needs!(Jdk);
    let (scratch, sleep) = (
        Scratch::new(),
        "try { Thread.sleep(9000); } catch (Exception e) { }",
    );
    let source =
        program("P4.java").replace("maze.moveTo(r, c);", &format!("maze.moveTo(r, c); {sleep}"));
    scratch.write("P4.java", source);
    let mark = &Mark::all(&scratch, "P4.java --assignment patrol --time-limit 1")[0];
    assert!(
        mark.feedback("test1").contains("ran out of time, asleep"),
        "{mark}"
    );
}

#[test]
fn two_slips_in_a_sailors_ranges_are_each_explained() {
    let scratch = Scratch::new();
    let source = program("sailor.c").replace("width > 10", "width > 11");
    scratch.write("sailor.c", source.replace("startX < 1", "startX < 0"));
    let report = scratch.run("mark sailor.c --assignment sailor").out;
    assert!(
        report.matches("FAIL").count() == 2 && !report.contains("same slip"),
        "{report}"
    );
}
