//! The judging functions, on evidence written by hand.

use super::arithmetic::{Table, classify_tables};
use super::validation::{error_report, validation};
use super::{Source, calls, judge, output};
use crate::assignments::island::evidence::tables::Start;
use crate::assignments::island::evidence::{
    Calls, CaseRun, Evidence, FileForm, FileUse, MemoryFault, Sanitized, ScriptedRuns,
};
use crate::assignments::island::model::{Mistake, Tally, Walker};
use crate::assignments::island::reading::Printed;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::settings::MarkingSettings;
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{Log, NoShim};
use crate::grid::Position;
use crate::island::Coursework;
use crate::marking::{Finding, Findings, Run, Witness};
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
    let run = Run::canned(stdout, End::Exited(status));
    CaseRun::new(&case, run, MarkingSettings::DEFAULT)
}

fn drew(draws: u32) -> Option<Log> {
    Some(Log {
        draws,
        ..Log::default()
    })
}

#[test]
fn the_seed_is_read_from_the_log() {
    let seeded = |seedings, first_seed, draws_before_seeding| Log {
        seedings,
        first_seed,
        draws_before_seeding,
        ..Log::default()
    };
    let seed = |log| {
        let witness = Witness::default();
        let evidence = Evidence {
            calls: Some(Calls { log, witness }),
            ..Evidence::default()
        };
        calls::seed(&evidence, 7)
    };
    // The numbers are the calls of srand, the first seed, and the draws before it.
    assert_eq!(seed(seeded(1, 7, 0)), Finding::Pass);
    assert_eq!(seed(Log::default()), Finding::Untested);
    for (log, words) in [
        (drew(9).unwrap(), "never calls srand"),
        (seeded(1, 8, 0), "calls srand(8)"),
        (seeded(1, 7, 1), "rand() before srand"),
        (seeded(5, 7, 0), "srand 5 times"),
    ] {
        assert!(feedback(&seed(log)).contains(words), "{words}");
    }
}

#[test]
fn validation_earns_the_share_accepted_times_the_share_refused() {
    let (accepts, refuses_valid) = (case_run(MAP, TABLES, 0), case_run(MAP, "Error!", 1));
    let (refuses, lets_through) = (case_run("L", "No good", 0), case_run("L", TABLES, 0));
    let scripted = Some(ScriptedRuns {
        file_use: FileUse::Right,
        form: FileForm::RIGHT,
        short_buffer: None,
        baseline: accepts.clone(),
        walk: None,
        refused_letter: None,
        layout: Default::default(),
        opening: Default::default(),
    });
    let evidence = Evidence {
        scripted,
        ..Evidence::default()
    };
    let share = |runs: &[&CaseRun]| validation(runs, &evidence, COURSEWORK).share();
    assert_eq!(share(&[&accepts, &refuses]), 1.0);
    assert_eq!(share(&[&accepts, &refuses, &lets_through]), 0.5);
    assert_eq!(
        share(&[&accepts, &refuses_valid, &refuses, &lets_through]),
        0.25
    );
}

#[test]
fn a_hang_counts_against_validation_only_if_the_checks_were_reached() {
    let hangs = |file, draws| CaseRun {
        run: Run::canned("", End::TimedOut),
        log: drew(draws),
        ..case_run(file, "", 0)
    };
    let judge = |runs: &[&CaseRun]| validation(runs, &Evidence::default(), COURSEWORK);
    let (stuck, refuses) = (hangs("L", 0), case_run("L", "Error!", 1));
    assert_eq!(judge(&[&hangs(MAP, 0), &stuck]), Finding::Untested);
    for runs in [
        &[&hangs(MAP, 5), &stuck][..],
        &[&hangs(MAP, 0), &hangs("L", 5)],
        &[&hangs(MAP, 0), &stuck, &refuses],
        &[&case_run(MAP, TABLES, 0), &stuck],
    ] {
        assert!(feedback(&judge(runs)).contains("lets 1 of"));
    }
}

#[test]
fn an_explanation_is_reused_only_for_the_same_numbers() {
    let expected = Case::new("case".into(), Some(MAP.into()), COURSEWORK).expected;
    let mistakes = |output: &str| expected.judge(output.as_bytes(), false).mistakes();
    let wrong = TABLES.replace("100.00", "  0.00");
    for _ in 0..2 {
        assert_eq!(mistakes(&wrong), Mistake::BridgeNot100);
        assert!(mistakes(&wrong.replace("37.40", "99.90")).is_empty());
    }
}

#[test]
fn only_a_refusal_shows_how_errors_are_reported() {
    let judge = |stdout, status| error_report(&[&case_run("L", stdout, status)], "Error!");
    assert_eq!(judge("Error!", 1), Finding::Pass);
    assert_eq!(judge(TABLES, 0), Finding::Untested);
    assert!(feedback(&judge("Error!\n", 1)).contains(r#"prints "Error!\n""#));
    assert!(feedback(&judge("Error!", 2)).contains("exits with status 2"));
}

#[test]
fn a_refusal_earns_nothing_if_the_valid_original_is_refused_too() {
    let evidence = Evidence {
        unearned_refusals: vec!["case".into()],
        ..Evidence::default()
    };
    let runs = [&case_run(MAP, TABLES, 0), &case_run("L", "Error!", 1)];
    let finding = validation(&runs, &evidence, COURSEWORK);
    assert!(finding.share() == 0.0 && feedback(&finding).contains("earn nothing"));
}

#[test]
fn an_error_in_the_middle_of_a_walk_is_no_refusal_of_the_map() {
    let errs_in_walk = CaseRun {
        log: drew(3),
        ..case_run(MAP, "Error!", 1)
    };
    let runs = [&errs_in_walk, &case_run("L", "Error!", 1)];
    assert_eq!(
        validation(&runs, &Evidence::default(), COURSEWORK),
        Finding::Pass
    );
}

#[test]
fn only_a_run_with_tables_can_fail_exit() {
    assert!(feedback(&output::exit(&[&case_run(MAP, TABLES, 3)], false)).contains("status 3"));
    let ends_early = case_run(MAP, "Map:", 3);
    assert!(matches!(
        output::exit(&[&ends_early], false),
        Finding::Undecided(_)
    ));
    assert_eq!(output::exit(&[&ends_early], true), Finding::Untested);
}

fn findings_for(stdout: &str, sanitized: Result<Sanitized, NoShim>) -> Findings {
    let cases = vec![case_run(MAP, stdout, 0)];
    let evidence = Evidence {
        has_right_numbers: stdout == TABLES,
        cases,
        sanitized: Some(sanitized),
        ..Evidence::default()
    };
    let source = Source {
        name: "a.c",
        bytes: b"",
        warnings: &[],
    };
    judge(&evidence, Some(source), MarkingSettings::DEFAULT).findings
}

#[test]
fn a_walk_that_cannot_be_scripted_passes_only_with_right_numbers() {
    let unscripted = |stdout: &str| findings_for(stdout, Err(NoShim::ForThisSource));
    let right = unscripted(TABLES);
    let wrong = unscripted(&TABLES.replacen("100.00", " 99.00", 1));
    for rule in Rule::OF_THE_WALK {
        assert_eq!(right.get(rule), &Finding::Pass);
        assert!(matches!(wrong.get(rule), Finding::Undecided(_)));
    }
    assert!(feedback(wrong.get(Rule::Numbers)).contains("should be 100.00, and is 99.00"));
}

#[test]
fn memory_is_skipped_only_for_the_machine() {
    let memory = |sanitized| findings_for(TABLES, sanitized).get(Rule::Memory).clone();
    let on_machine = memory(Err(NoShim::OnThisMachine));
    assert!(matches!(on_machine, Finding::Unavailable(_)));
    let for_source = memory(Err(NoShim::ForThisSource));
    assert!(matches!(for_source, Finding::Undecided(_)));
    let first_fault = Some(MemoryFault {
        case_name: "coast".into(),
        is_valid_map: true,
        has_no_file: false,
        changes_numbers: false,
        report: Some("index 9".into()),
        baseline_is_clean: false,
        shows_without_escapes: false,
        witness: Witness::default().at_lines([4]),
    });
    let found = memory(Ok(Sanitized {
        first_fault,
        reached_tables: false,
    }));
    assert!(feedback(&found).contains("index 9") && found.witness().unwrap().lines == [4]);
}

/// Of 1000 walks, three escape, after 2, 3 and 10 steps. Their mean is 5, and their variance 38/3.
fn judge_table(table: usize, printed: [f64; 3]) -> Table {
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
    classify_tables(&[start], &Walker::right(COURSEWORK))[table]
}

#[test]
fn a_table_is_judged_against_the_walks_that_were_taken() {
    assert!((0..3).all(|table| judge_table(table, [0.3, 5.0, 3.56]) == Table::Right));
    for (table, printed, mistake) in [
        (0, [3.0, 5.0, 3.56], Mistake::CountNotPercentage),
        (1, [0.3, 4.0, 3.56], Mistake::LengthOffByOne),
        (2, [0.3, 5.0, 4.36], Mistake::SampleSd),
        (2, [0.3, 5.0, 12.67], Mistake::VarianceNotRooted),
    ] {
        assert_eq!(judge_table(table, printed), Table::Known(mistake));
    }
}

#[test]
fn a_wrong_mean_is_not_charged_again_under_deviation() {
    // The squared distances from 7 are 25, 16 and 9.
    assert_eq!(judge_table(2, [0.3, 7.0, 4.08]), Table::Right);
    assert_eq!(judge_table(2, [0.3, 7.0, 9.99]), Table::Hidden);
}
