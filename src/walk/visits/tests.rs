use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::grid::Position;
use crate::progress::NO_PROGRESS;
use crate::rng::Generator;
use crate::testing::{any_exits, on_threads, rules, seeded};
use crate::walk::exact::{self, Chain};
use crate::walk::{Ending, Exit, Rules, Sampling, StepLimit};

const GOAL: Exit = Exit::First;

/// The chosen cell is made open, to be the start.
fn rules_and_start(
    mut exits: Grid<Option<Exit>>,
    cell: Index,
    limit: StepLimit,
) -> (Rules, Position) {
    let start = exits.size().position(cell.index(exits.size().cells()));
    exits[start] = None;
    (rules(exits, limit), start)
}

fn exactly(rules: &Rules, start: Position) -> Visits {
    exact::visits(rules, start, GOAL, NO_PROGRESS).unwrap()
}

/// The shorter list counts as ending in zeros.
#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    for index in 0..found.len().max(expected.len()) {
        let [found, expected] = [found, expected].map(|list| *list.get(index).unwrap_or(&0.0));
        let error = (found - expected).abs();
        assert!(
            error <= tolerance * (1.0 + expected),
            "{found} should be {expected} at {index}"
        );
    }
}

#[track_caller]
fn assert_alike(found: &Visits, expected: &Visits, tolerance: f64) {
    assert_close(found.mean.cells(), expected.mean.cells(), tolerance);
    assert_close(
        found.end_percent.cells(),
        expected.end_percent.cells(),
        tolerance,
    );
    assert_close(
        &found.percent_by_steps,
        &expected.percent_by_steps,
        tolerance,
    );
}

/// Follows each of the 8^steps sequences of moves.
fn count_all_paths(rules: &Rules, start: Position, limit: u32) -> Visits {
    let mut visits = Visits::none(rules.exits.size());
    visits.percent_by_steps = vec![0.0; limit as usize + 1];
    let share = 8_f64.powi(-(limit as i32));
    for mut moves in 0..8_usize.pow(limit) {
        let (mut at, mut steps) = (start, 0);
        visits.mean[at] += share;
        while rules.exits[at].is_none() && steps < limit as usize {
            at = rules.after(at, rules.moves[moves % 8]);
            moves /= 8;
            steps += 1;
            visits.mean[at] += share;
        }
        visits.end_percent[at] += 100.0 * share;
        visits.percent_by_steps[steps] += 100.0 * share * f64::from(rules.exits[at] == Some(GOAL));
    }
    visits
}

/// The share of walks that reach the goal, and their mean steps.
fn summary(visits: &Visits) -> [f64; 2] {
    let percent: f64 = visits.percent_by_steps.iter().sum();
    let steps = (0..).zip(&visits.percent_by_steps);
    let total: f64 = steps
        .map(|(steps, percent)| f64::from(steps) * percent)
        .sum();
    [
        percent + visits.percent_rest,
        if percent > 0.0 { total / percent } else { 0.0 },
    ]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn exact_visits_agree_with_a_count_of_all_paths(exits in any_exits(9), cell: Index, steps in 0..6_u32) {
        let (rules, start) = rules_and_start(exits, cell, StepLimit::AtMost(steps));
        assert_alike(&exactly(&rules, start), &count_all_paths(&rules, start, steps), 1e-12);
    }

    #[test]
    fn exact_visits_agree_with_the_tables(exits in any_exits(40), cell: Index, steps in prop::option::of(0..60_u32)) {
        let (rules, start) = rules_and_start(exits, cell, steps.map_or(StepLimit::Unlimited, StepLimit::AtMost));
        prop_assume!(rules.exits.cells().iter().any(Option::is_some));
        let (visits, chain) = (exactly(&rules, start), Chain::new(&rules).unwrap());
        let tables = chain.arrivals(&[GOAL], NO_PROGRESS);
        assert_close(&summary(&visits), &[tables.percent[start], tables.mean[start]], 1e-6);
        assert_close(&[visits.end_percent.cells().iter().sum()], &[100.0], 1e-10);
        for exit in Exit::ALL {
            let cells = rules.exits.size().positions().filter(|&at| rules.exits[at] == Some(exit));
            let percent = cells.map(|at| visits.end_percent[at]).sum();
            assert_close(&[percent], &[chain.arrivals(&[exit], NO_PROGRESS).percent[start]], 1e-10);
        }
    }

    #[test]
    fn sampled_visits_are_the_runs_own_walks(
        exits in any_exits(8),
        cell: Index,
        steps in prop_oneof![0..12_u32, Just(101)],
        walks in prop_oneof![1..100_u64, 4000..13_000_u64],
        generator in prop::sample::select(<Generator as strum::VariantArray>::VARIANTS),
        threads in 1..4_usize,
    ) {
        let (rules, start) = rules_and_start(exits, cell, StepLimit::AtMost(steps));
        let sampling = Sampling { walks, seed: 7, generator };
        let mut tallies = Grid::filled(rules.exits.size(), None);
        sampling.run(&rules, rules.open_cells(), NO_PROGRESS, |at, tally| tallies[at] = Some(tally.clone()));
        let tally = tallies[start].as_ref().unwrap();

        let (visits, _) = on_threads(threads, || sampling.visits(&rules, start, GOAL, NO_PROGRESS));
        let arrivals = tally.summary(&[GOAL]);
        assert_close(&summary(&visits), &[arrivals.percent, arrivals.mean], 1e-12);
        let on_open_cells = rules.open_cells().map(|at| visits.end_percent[at]).sum();
        let expected = [tally.percent(Ending::OutOfSteps), 1.0 + tally.draws() as f64 / walks as f64];
        assert_close(&[on_open_cells, visits.mean.cells().iter().sum()], &expected, 1e-12);
    }
}

/// Open but for the goal in one corner and a hazard in another.
fn open_grid(size: Size, limit: StepLimit) -> Rules {
    let mut exits = Grid::filled(size, None);
    exits[Position::new(0, 0)] = Some(GOAL);
    exits[Position::new(0, size.cols - 1)] = Some(Exit::Second);
    rules(exits, limit)
}

#[test]
fn long_walks_are_listed_as_single_steps_would_list_them() {
    for (size, start) in [(Size::new(18, 21), (17, 9)), (Size::new(1, 90), (0, 80))] {
        let start = Position::new(start.0, start.1);
        let unlimited = exactly(&open_grid(size, StepLimit::Unlimited), start);
        let stepped = exactly(&open_grid(size, StepLimit::AtMost(100_000)), start);
        let (listed, later) = stepped
            .percent_by_steps
            .split_at(unlimited.percent_by_steps.len());
        assert!(listed.len() > 10_000 && unlimited.percent_rest < 1e-7);
        assert_alike(&unlimited, &stepped, 1e-9);
        assert_close(&unlimited.percent_by_steps, listed, 1e-13);
        assert_close(&[unlimited.percent_rest], &[later.iter().sum()], 1e-9);
    }
}

#[test]
fn one_region_among_others_is_solved_as_if_it_were_alone() {
    let walled = |limit| {
        let mut rules = open_grid(Size::new(30, 40), limit);
        let is_wall = |at: &Position| {
            at.row == 5 || at.col == 7 || at.row + at.col == 50 || at.row + at.col == 51
        };
        for at in rules.exits.size().positions().filter(is_wall) {
            rules.exits[at] = Some(Exit::ALL[at.col % 4]);
        }
        exactly(&rules, Position::new(20, 15))
    };
    let unlimited = walled(StepLimit::Unlimited);
    assert!(unlimited.percent_by_steps.len() > 1500);
    assert_alike(&unlimited, &walled(StepLimit::AtMost(10_000)), 1e-9);
}

/// On a line, a walk from the middle reaches either end with a chance of one half.
#[test]
fn walks_too_long_to_list_are_the_rest() {
    let rules = open_grid(Size::new(1, 2001), StepLimit::Unlimited);
    let visits = exactly(&rules, Position::new(0, 1000));
    assert_eq!(visits.percent_by_steps.len(), Visits::MOST_LISTED_STEPS + 1);
    // The first two terms of the series for diffusion with a variance of 3/4 a step.
    let pi = std::f64::consts::PI;
    let term = |n: f64| 4.0 / (n * pi) * (-0.375 * (n * pi / 2000.0).powi(2) * 1e6).exp();
    let rest = 50.0 * (term(1.0) - term(3.0));
    assert_close(
        &[visits.percent_rest, summary(&visits)[0]],
        &[rest, 50.0],
        1e-5,
    );
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    for limit in [StepLimit::AtMost(70), StepLimit::Unlimited] {
        // Walled in, so that the walks end soon, but not before the long walks' method is used.
        let mut rules = open_grid(Size::new(140, 130), limit);
        for at in rules.exits.size().positions().filter(|at| at.col % 26 == 0) {
            rules.exits[at] = Some(GOAL);
        }
        let [serial, parallel] =
            [1, 2].map(|threads| on_threads(threads, || exactly(&rules, Position::new(69, 65))));
        assert!(serial == parallel);
        assert!(limit != StepLimit::Unlimited || serial.percent_by_steps.len() > 2000);
    }
}
