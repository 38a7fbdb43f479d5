use serde_json::json;

use crate::scratch::{Ran, Scratch};

const CITY: &str = "City size in X, Y  (# blocks >= 2 and <= 10): ";
const START: &str = "Starting position (X Y): ";
const TRIALS: &str = "Number of trials: ";
/// glibc's first draws for seed 1 are 1804289383, 846930886 and 1681692777: 3, 2 and 1 modulo 4.
const WALKS: &str = "\
Trial # 1 Start: 1 2
  South: 1 1
  North: 1 2
  East: 2 2
Trial # 1 total steps = 3
Average # of steps over 1 trial: 3.00
";

#[test]
fn typed_answers_and_flags_give_one_transcript() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.type_in("sailor", "2\r\n4 1\n\n+2 1"),
        Ran::new(0, &format!("{CITY}{START}{TRIALS}{WALKS}"), "")
    );
    assert_eq!(
        scratch.run("sailor --city 2x4 --start 1,2 --trials 1"),
        Ran::new(0, WALKS, "")
    );
    assert_eq!(
        scratch.type_in("sailor --city 2x4 --start 1,2", "1").out,
        format!("{TRIALS}{WALKS}")
    );
}

#[test]
fn only_the_failed_prompt_repeats() {
    let ran = Scratch::new().type_in("sailor", "1 11\n3 x 2 4\n2 4\n2 4\n1 2\n11\n1\n");
    let expected = format!(
        "{CITY}# X blocks must be >= 2 and <= 10\n# Y blocks must be >= 2 and <= 10\n{CITY}Could not read input\n{CITY}\
         {START}Starting X position must satisfy (1 <= X <= 1)\nStarting Y position must satisfy (1 <= Y <= 3)\n{START}\
         {TRIALS}Number of trials must be > 0 and <= 10\n{TRIALS}{WALKS}"
    );
    assert_eq!(ran, Ran::new(0, &expected, ""));
}

#[test]
fn input_that_ends_early_is_an_error() {
    for typed in ["", "4", "4 3\n1", "4 3 1 1 word"] {
        Scratch::new()
            .type_in("sailor", typed)
            .assert_fails(1, "the input ended");
    }
}

#[test]
fn the_seed_may_be_asked_for() {
    let scratch = Scratch::new();
    let flags = "sailor --city 9x9 --start 4,4 --trials 3 --rng macos";
    let expected = format!(
        "Enter seed (-1 to use system time): {}",
        scratch.run(&format!("{flags} --seed 77")).out
    );
    assert_eq!(
        scratch.type_in(&format!("{flags} --ask-seed"), "77").out,
        expected
    );
    let by_the_clock = scratch.type_in(&format!("{flags} --ask-seed"), "-1").out;
    assert!(by_the_clock.contains("Average # of steps over 3 trials: "));
    assert_ne!(by_the_clock, expected);
}

#[test]
fn a_summary_is_the_transcripts_last_line() {
    let scratch = Scratch::new();
    for rng in ["glibc", "chacha"] {
        let flags = format!("sailor --city 4x3 --start 3,2 --trials 9000 --rng {rng}");
        let summary = scratch.run(&format!("{flags} --summary")).out;
        assert!(
            summary.starts_with("Average # of steps over 9000 trials: ")
                && scratch.run(&flags).out.ends_with(&summary)
        );
    }
    let found = scratch
        .run("sailor --city 2x4 --start 1,2 --trials 1 --format json")
        .json();
    assert_eq!(
        (
            &found["mean_steps"],
            &found["sd_steps"],
            &found["exit_percent"]["east"]
        ),
        (&json!(3.0), &json!(0.0), &json!(100.0))
    );
}

#[test]
fn exact_answers_need_no_trials() {
    let expected = "Mean # of steps: 2.00\nStandard deviation of steps: 1.41\nChance of leaving by the west side: 37.50%\n\
                    Chance of leaving by the east side: 12.50%\nChance of leaving by the north side: 12.50%\n\
                    Chance of leaving by the south side: 37.50%\n";
    assert_eq!(
        Scratch::new().run("sailor --city 3x3 --start 1,1 --exact"),
        Ran::new(0, expected, "")
    );
}

#[test]
fn flags_have_their_own_limits() {
    for flags in [
        "--city 501x2",
        "--city 1x5",
        "--city 4x4 --start 4,1",
        "--city 4x4 --start 1,0",
        "--trials 0",
        "--trials 1000000001",
    ] {
        let flag_at_fault = flags.rsplit(' ').nth(1).unwrap();
        let ran = Scratch::new().run(&format!("sailor {flags}"));
        ran.assert_fails(2, flag_at_fault);
    }
}

#[test]
fn flags_that_an_exact_answer_ignores_get_a_warning() {
    let scratch = Scratch::new();
    let exact = "sailor --city 3x3 --start 1,1 --exact";
    for (flag, value) in [
        ("--trials", "5"),
        ("--seed", "1"),
        ("--rng", "glibc"),
        ("--summary", ""),
    ] {
        let ran = scratch.run(&format!("{exact} {flag} {value}"));
        ran.assert_warns(&format!("{flag} has no effect with --exact"));
        assert_eq!(ran.out, scratch.run(exact).out);
    }
}
