//! Marking without a compiler: our own sailor plays the program, and its output is then edited.

use proptest::prelude::*;

use super::reading::{Meaning, Transcript};
use super::*;
use crate::assignments::{Definition, Kind};
use crate::grid::Direction;
use crate::marking::{Built, Job, Marks, Outcome, Program, Run};
use crate::process::End;
use crate::rng::Generator;
use crate::sailor::dialogue::Dialogue;
use crate::sailor::report::write_transcript;
use crate::walk::Sampling;

fn right_output(stdin: &[u8]) -> String {
    seeded_output(stdin, Generator::Glibc, 1)
}

fn seeded_output(stdin: &[u8], generator: Generator, seed: u32) -> String {
    let mut out = Vec::new();
    let mut dialogue = Dialogue::new(stdin, &mut out);
    let answers = dialogue
        .city()
        .and_then(|city| Ok((dialogue.start(city)?, dialogue.trials()?)));
    if let Ok((trial, walks)) = answers {
        let sampling = Sampling {
            walks,
            seed,
            generator,
        };
        write_transcript(&mut out, trial, sampling).unwrap();
    }
    String::from_utf8(out).unwrap()
}

/// As for an executable, there is no build against the shim.
fn mark(program: impl Fn(&[u8]) -> String + Sync) -> Marks {
    let runner = |job: &Job| Run::canned(&program(&job.stdin), End::Exited(0));
    let built = Built::from(Ok(Program::executable("sailor", b"")));
    let sailor = Sailor::new(Definition::of_kind(Kind::Sailor).setup);
    let submission = BuiltSubmission {
        runner: &runner,
        source: None,
        built: &built,
    };
    Marks::new(sailor.assess(&submission).unwrap(), &rule::rubric())
}

fn names(marks: &Marks, status: Outcome) -> Vec<&'static str> {
    marks.rules_with(status).map(|rule| rule.name).collect()
}

/// The rule, and the edit of the output that breaks it.
const EDITS: [(&str, &str, &str); 12] = [
    ("city-prompt", "City size", "Size"),
    ("start-prompt", "(X Y)", "(X, Y)"),
    ("trials-prompt", "Number of trials: ", "Trials? "),
    ("city-range", "# Y blocks", "# X blocks"),
    ("start-range", "(1 <= X", "(0 <= X"),
    ("trials-range", "> 0 and", ">= 1 and"),
    ("unreadable-input", "Could not read input\n", ""),
    ("trials", "Trial # 2", "Trial # 1"),
    ("step-count", "steps = 1\n", "steps = 0\n"),
    ("average", ".00\n", "\n"),
    ("wording", "total steps", "steps"),
    ("layout", "  East", " East"),
];

fn mark_edited(edits: &[(&str, &str, &str)]) -> Marks {
    mark(|stdin| {
        let right = right_output(stdin);
        edits
            .iter()
            .fold(right, |output, (_, old, new)| output.replace(old, new))
    })
}

#[test]
fn a_right_program_gets_100_with_any_c_library_and_line_end() {
    let line_ends = ["\n", "\r\n", "\n", "\n"];
    for (generator, line_end) in Generator::C_LIBRARIES.into_iter().zip(line_ends) {
        let marks = mark(|stdin| seeded_output(stdin, generator, 1).replace('\n', line_end));
        assert_eq!(marks.grade(), 100.0, "{marks:#?}");
        assert!(marks.needs_look.is_empty(), "{marks:#?}");
    }
}

#[test]
fn each_edit_fails_its_own_rule_alone() {
    for edit in EDITS {
        let marks = mark_edited(&[edit]);
        assert_eq!(names(&marks, Outcome::Fail), [edit.0]);
        assert_eq!(names(&marks, Outcome::Blocked), [""; 0], "{}", edit.0);
    }
}

#[test]
fn without_scripted_draws_another_seed_is_left_to_a_person() {
    let marks = mark(|stdin| seeded_output(stdin, Generator::Glibc, 99));
    assert_eq!(names(&marks, Outcome::Fail), [""; 0]);
    assert_eq!(names(&marks, Outcome::Blocked), ["seed", "directions"]);
    assert_eq!(marks.needs_look.len(), 1);
}

#[test]
fn banners_colours_and_stray_bytes_cost_only_wording() {
    for (old, new) in [
        (
            "City size",
            "Start at 1 1. North 1, and the average of 2 trials is 1.5\nCity size",
        ),
        ("Trial # 1 Start", "Now for the average.\nTrial # 1 Start"),
        ("East", "\x1b[32mEast\x1b[0m"),
        ("East", "East\u{1}\u{FFFD}"),
    ] {
        let marks = mark(|stdin| right_output(stdin).replacen(old, new, 1));
        assert_eq!(marks.grade(), 96.0, "{new}");
        assert_eq!(names(&marks, Outcome::Fail), ["wording"], "{new}");
    }
}

#[test]
fn a_heading_alone_divides_the_trials() {
    let marks = mark(|stdin| {
        let right = right_output(stdin);
        let lines = right.lines().filter(|line| !line.contains("total steps ="));
        lines
            .map(|line| format!("{}\n", line.split(" Start: ").next().unwrap()))
            .collect()
    });
    assert_eq!(names(&marks, Outcome::Fail), ["step-count", "wording"]);
}

#[test]
fn a_question_for_a_seed_is_charged_once_in_any_words() {
    let marks = mark(|stdin| {
        let rest = stdin.splitn(2, |&byte| byte == b'\n').last().unwrap();
        format!("Lucky number> {}", right_output(rest))
    });
    assert_eq!(marks.grade(), 96.0);
    assert_eq!(names(&marks, Outcome::Fail), ["seed"]);
}

#[test]
fn a_stub_earns_little() {
    assert_eq!(mark(|_| String::new()).grade(), 0.0);
    for typed in ["2 2 1 1 3", "8 7 5 2 3"] {
        assert_eq!(mark(|_| right_output(typed.as_bytes())).grade(), 12.0);
    }
}

#[test]
fn the_questions_alone_earn_their_own_rules() {
    let marks = mark(|stdin| right_output(stdin).split("Trial #").next().unwrap().into());
    assert_eq!(marks.grade(), 44.0);
    assert_eq!(names(&marks, Outcome::Fail), ["trials"]);
    let blocked: Vec<_> = marks
        .rules_with(Outcome::Blocked)
        .map(|rule| &rule.feedback)
        .collect();
    assert_eq!(
        blocked,
        ["This cannot be tested until you mend `trials`."; 8]
    );
}

#[test]
fn lines_are_read_whatever_their_words_and_spacing() {
    let read = Transcript::read("Trials (1-10)? trial 1 begins at (2, 3)south 2,2");
    assert_eq!(read.dialogue, "Trials (1-10)? ");
    assert_eq!(
        read.lines[0].meaning,
        Meaning::Start {
            trial: Some(1),
            at: Some([2, 3])
        }
    );
    let read =
        Transcript::read("Number of trials: Moved south to 2,2\nLeft: 1 2\nSteps: 2\nAvg 2.0");
    let meanings: Vec<_> = read.lines.into_iter().map(|line| line.meaning).collect();
    assert_eq!(
        meanings,
        [
            Meaning::Step {
                name: Some(Direction::South),
                to: [2, 2]
            },
            Meaning::Step {
                name: None,
                to: [1, 2]
            },
            Meaning::Total {
                trial: None,
                steps: 2
            },
            Meaning::Average {
                trials: None,
                value: Some("2.0".into())
            },
        ]
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]
    #[test]
    fn mending_a_slip_never_lowers_the_grade(
        edits in prop::sample::subsequence(&EDITS[..], 1..=6),
        mended in any::<prop::sample::Index>(),
    ) {
        let mut fewer = edits.clone();
        fewer.remove(mended.index(edits.len()));
        let marks = mark_edited(&edits);
        prop_assert!(mark_edited(&fewer).grade() >= marks.grade());
        prop_assert!(names(&marks, Outcome::Fail).iter().all(|rule| edits.iter().any(|edit| edit.0 == *rule)));
    }

    #[test]
    fn any_damage_to_the_output_gives_a_grade(
        damage in prop::collection::vec((0..400_usize, "[-.:é\u{A0}\n 0-9]{0,12}|trial|North|Average"), 1..8),
    ) {
        let marks = mark(|stdin| {
            let mut output: Vec<_> = right_output(stdin).chars().collect();
            for (at, text) in &damage {
                let at = at % output.len();
                output.splice(at..=at, text.chars());
            }
            output.into_iter().collect()
        });
        prop_assert!((0.0..=100.0).contains(&marks.grade()));
    }
}
