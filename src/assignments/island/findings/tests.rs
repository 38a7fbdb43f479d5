//! The judging functions, on evidence written by hand.

use super::{arithmetic, calls, conduct, loops};
use crate::assignments::island::evidence::tables::Start;
use crate::assignments::island::evidence::{CaseRun, FileForm};
use crate::assignments::island::model::{Mistake, Order, Tally, Walker};
use crate::assignments::island::reading::Printed;
use crate::assignments::island::settings::Settings;
use crate::assignments::island::suite::Case;
use crate::assignments::shim::Log;
use crate::grid::Position;
use crate::island::Coursework;
use crate::marking::{Finding, Run};
use crate::process::End;

const COURSEWORK: &Coursework = &Coursework::DEFAULT;
const MAP: &str = include_str!("../../../../maps/island_map.txt");
const TABLES: &str = include_str!("../../../../tests/golden/island_map.txt");

#[track_caller]
fn feedback(finding: &Finding) -> String {
    finding.fault().expect("a fault").feedback()
}

fn case_run(file: &str, stdout: &str, status: i32) -> CaseRun {
    let case = Case::new("case".into(), Some(file.into()), COURSEWORK);
    CaseRun::without_numbers(
        &case,
        Run::canned(stdout, End::Exited(status)),
        Settings::DEFAULT,
    )
}

#[test]
fn the_seed_is_read_from_the_log() {
    let right = Log {
        seedings: 1,
        first_seed: 7,
        ..Log::default()
    };
    assert_eq!(calls::seed(Some(&right), 7), Finding::Pass);
    assert_eq!(calls::seed(None, 7), Finding::Untested);
    for (log, words) in [
        (Log::default(), "never calls srand"),
        (
            Log {
                first_seed: 8,
                ..right.clone()
            },
            "another number",
        ),
        (
            Log {
                draws_before_seeding: 1,
                ..right.clone()
            },
            "rand() before srand",
        ),
        (
            Log {
                seedings: 5,
                ..right
            },
            "srand 5 times",
        ),
    ] {
        assert!(
            feedback(&calls::seed(Some(&log), 7)).contains(words),
            "{words}"
        );
    }
}

#[test]
fn validation_earns_the_share_accepted_times_the_share_refused() {
    let (accepts, refuses_valid) = (case_run(MAP, TABLES, 0), case_run(MAP, "Error!", 1));
    let (refuses, lets_through) = (case_run("L", "No good", 0), case_run("L", TABLES, 0));
    let share = |runs: &[&CaseRun]| conduct::validation(runs, FileForm::default()).share();
    assert_eq!(share(&[&accepts, &refuses]), 1.0);
    assert_eq!(share(&[&accepts, &refuses, &lets_through]), 0.5);
    assert_eq!(
        share(&[&accepts, &refuses_valid, &refuses, &lets_through]),
        0.25
    );
}

#[test]
fn only_a_refusal_shows_how_errors_are_reported() {
    let judge = |stdout, status| conduct::error_report(&[&case_run("L", stdout, status)], "Error!");
    assert_eq!(judge("Error!", 1), Finding::Pass);
    assert_eq!(judge(TABLES, 0), Finding::Untested);
    assert!(feedback(&judge("Error!\n", 1)).contains(r#"prints "Error!\n""#));
    assert!(feedback(&judge("Error!", 2)).contains("exits with status 2"));
}

#[test]
fn only_row_order_is_right() {
    assert_eq!(loops::wrong_order(Order::Rows), None);
    assert!(
        loops::wrong_order(Order::Columns)
            .unwrap()
            .text
            .contains("down each column")
    );
}

/// Of 1000 walks, three escape, after 2, 3 and 10 steps. Their mean is 5, and their variance 38/3.
fn judge_table(table: usize, printed: [f64; 3]) -> Finding {
    let mut tally = Tally::default();
    tally.died.count = 997;
    [2, 3, 10]
        .into_iter()
        .for_each(|length| tally.add_escape(length, 10));
    let start = Start {
        at: Position::new(1, 1),
        tally,
        walks_asked_for: 1000,
        printed: printed.map(|value| Some(Printed { value, decimals: 2 })),
    };
    let earlier_failed = table == 2 && printed[1] != 5.0;
    arithmetic::judge_table(
        table,
        &[start],
        &Walker::right(COURSEWORK),
        earlier_failed,
        COURSEWORK,
    )
}

#[test]
fn a_table_is_judged_against_the_walks_that_were_taken() {
    assert!((0..3).all(|table| judge_table(table, [0.3, 5.0, 3.56]) == Finding::Pass));
    for (table, printed, mistake) in [
        (0, [3.0, 5.0, 3.56], Mistake::CountNotPercentage),
        (1, [0.3, 4.0, 3.56], Mistake::LengthOffByOne),
        (2, [0.3, 5.0, 4.36], Mistake::SampleSd),
        (2, [0.3, 5.0, 12.67], Mistake::VarianceNotRooted),
    ] {
        assert_eq!(
            judge_table(table, printed).fault().unwrap().advice,
            mistake.advice(COURSEWORK)
        );
    }
}

#[test]
fn a_wrong_mean_is_not_charged_again_under_deviation() {
    // The squared distances from 7 are 25, 16 and 9.
    assert_eq!(judge_table(2, [0.3, 7.0, 4.08]), Finding::Pass);
    assert_eq!(judge_table(2, [0.3, 7.0, 9.99]), Finding::Untested);
}
