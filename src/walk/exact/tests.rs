use proptest::prelude::*;

use super::pass::Kernel;
use super::*;
use crate::grid::Position;
use crate::progress::NO_PROGRESS;
use crate::rng::Generator;
use crate::testing::{any_exits, on_threads, rules, seeded};
use crate::walk::{Ending, Sampling, wilson_interval};

fn arrivals(rules: &Rules) -> Arrivals {
    let chain = Chain::new(rules).unwrap();
    chain.arrivals(&[Exit::First], NO_PROGRESS)
}

fn solve(rules: &Rules) -> [Grid<f64>; 3] {
    let found = arrivals(rules);
    [found.percent, found.mean, found.sd]
}

fn assert_close(found: &[Grid<f64>], expected: &[Grid<f64>]) {
    for (found, expected) in found.iter().zip(expected) {
        for (a, b) in found.cells().iter().zip(expected.cells()) {
            assert!((a - b).abs() <= 1e-6 * (1.0 + b), "{a} should be {b}");
        }
    }
}

fn any_limit() -> impl Strategy<Value = StepLimit> {
    prop_oneof![
        (0..30_u32).prop_map(StepLimit::AtMost),
        Just(StepLimit::Unlimited)
    ]
}

/// The lengths of those of the 8^steps sequences of moves that arrive.
fn arriving_paths(rules: &Rules, start: Position, steps: u32) -> Vec<f64> {
    let length_of = |mut moves: usize| {
        let (mut at, mut length) = (start, 0);
        while rules.exits[at].is_none() && length < steps {
            at = rules.after(at, rules.moves[moves % 8]);
            moves /= 8;
            length += 1;
        }
        (rules.exits[at] == Some(Exit::First)).then_some(f64::from(length))
    };
    (0..8_usize.pow(steps)).filter_map(length_of).collect()
}

/// The recurrence, a whole grid at a time.
fn plain_moments(rules: &Rules, mut arriving: Grid<f64>, steps: u32) -> Moments {
    let size = arriving.size();
    let zeros = Grid::filled(size, 0.0);
    let mut moments = [arriving.clone(), zeros.clone(), zeros];
    for step in 1..=steps {
        arriving = Grid::from_fn(size, |at| match rules.exits[at] {
            None => rules
                .moves
                .iter()
                .map(|&way| arriving[rules.after(at, way)] / 8.0)
                .sum(),
            Some(_) => 0.0,
        });
        for (power, grid) in (0..).zip(&mut moments) {
            size.positions()
                .for_each(|at| grid[at] += f64::from(step).powi(power) * arriving[at]);
        }
    }
    moments
}

fn transposed<T: Clone>(grid: &Grid<T>) -> Grid<T> {
    Grid::from_fn(Size::new(grid.size().cols, grid.size().rows), |at| {
        grid[Position::new(at.col, at.row)].clone()
    })
}

fn mirrored<T: Clone>(grid: &Grid<T>) -> Grid<T> {
    Grid::from_fn(grid.size(), |at| {
        grid[Position::new(at.row, grid.size().cols - 1 - at.col)].clone()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn agrees_with_a_count_of_all_paths(exits in any_exits(4), steps in 0..6_u32) {
        let rules = rules(exits, StepLimit::AtMost(steps));
        let mut expected = [0; 3].map(|_| Grid::filled(rules.exits.size(), 0.0));
        for at in rules.exits.size().positions() {
            let lengths = arriving_paths(&rules, at, steps);
            let count = (lengths.len() as f64).max(1.0);
            let mean = lengths.iter().sum::<f64>() / count;
            expected[0][at] = 100.0 * lengths.len() as f64 / 8_f64.powi(steps as i32);
            expected[1][at] = mean;
            expected[2][at] = (lengths.iter().map(|length| (length - mean).powi(2)).sum::<f64>() / count).sqrt();
        }
        assert_close(&solve(&rules), &expected);
    }

    #[test]
    fn a_mirrored_or_rotated_grid_gives_the_same_answers_likewise(exits in any_exits(12), limit in any_limit()) {
        let answers = solve(&rules(exits.clone(), limit));
        assert_close(&solve(&rules(mirrored(&exits), limit)), &answers.each_ref().map(mirrored));
        let rotated = answers.each_ref().map(|grid| mirrored(&transposed(grid)));
        assert_close(&solve(&rules(mirrored(&transposed(&exits)), limit)), &rotated);
    }

    /// Late steps add less than a sum's last bit, so there the order of additions shows.
    #[test]
    fn rounding_never_lowers_a_chance(exits in any_exits(6), first in 30..200_u32) {
        let within = |steps| solve(&rules(exits.clone(), StepLimit::AtMost(steps)))[0].clone();
        let percents: Vec<_> = (first..first + 16).map(within).collect();
        prop_assert!(exits.size().positions().all(|at| percents.iter().map(|percent| percent[at]).is_sorted()));
    }

    #[test]
    fn more_steps_never_lower_a_chance(exits in any_exits(12), steps in 0..30_u32) {
        let limits = [StepLimit::AtMost(steps), StepLimit::AtMost(steps + 1), StepLimit::Unlimited];
        let [fewer, more, any] = limits.map(|limit| solve(&rules(exits.clone(), limit))[0].clone());
        prop_assert!(exits.size().positions().all(|at| fewer[at] <= more[at] && more[at] <= any[at] + 1e-9));
    }

    #[test]
    fn the_factor_is_no_larger_than_its_estimate(exits in any_exits(20)) {
        let rules = rules(exits, StepLimit::Unlimited);
        prop_assume!(has_exits_and_open_cells(&rules));
        let mut order = dissection::halves_and_line(rules.exits.size()).concat();
        order.retain(|&at| rules.exits[at].is_none());
        let columns = rsparse::schol(&solve::upper_triangle(&rules, &order), -1).cp;
        prop_assert!(columns[order.len()] as usize <= dissection::most_entries(&rules));
    }

    #[test]
    fn no_limit_is_the_limit_of_many_steps(exits in any_exits(6)) {
        let many = solve(&rules(exits.clone(), StepLimit::AtMost(5000)));
        assert_close(&solve(&rules(exits, StepLimit::Unlimited)), &many);
    }
}

proptest! {
    #![proptest_config(seeded(16))]
    #[test]
    fn bands_passes_and_kernels_follow_the_plain_recurrence(
        tile in any_exits(30), rows in 1..260_usize, cols in 100..200_usize, steps in 0..20_u32, threads in 1..6_usize,
    ) {
        let tiled = |at: Position| tile[Position::new(at.row % tile.size().rows, at.col % tile.size().cols)];
        let rules = rules(Grid::from_fn(Size::new(rows, cols), tiled), StepLimit::AtMost(steps));
        let arrived = rules.exits.map(|&exit| f64::from(exit == Some(Exit::First)));
        let portable = stencil::moments(&rules, arrived.clone(), steps, Kernel::PORTABLE, NO_PROGRESS);
        let best = on_threads(threads, || stencil::moments(&rules, arrived.clone(), steps, Kernel::best(), NO_PROGRESS));
        prop_assert!(best == portable);
        assert_close(&best, &plain_moments(&rules, arrived, steps));
    }
}

/// One open row between hazards, with the goal at its west end.
fn corridor(length: usize, limit: StepLimit) -> Rules {
    let exit = |at: Position| match (at.row, at.col) {
        (1, 0) => Some(Exit::First),
        (1, col) if col < length => None,
        _ => Some(Exit::Second),
    };
    rules(Grid::from_fn(Size::new(3, length + 1), exit), limit)
}

/// By hand: each cell is passed with generating function g = z (1 + g²) / 8, so with chance
/// 4 - √15, in a mean of 4 / √15 steps, with a variance of 4 / 15^1.5.
#[test]
fn a_tiny_chance_has_a_right_mean() {
    for limit in [StepLimit::Unlimited, StepLimit::AtMost(400)] {
        let [percent, mean, sd] =
            solve(&corridor(120, limit)).map(|grid| grid[Position::new(1, 60)]);
        let root = 15_f64.sqrt();
        assert!((percent / (100.0 * (4.0 - root).powi(60)) - 1.0).abs() < 1e-9 && percent < 1e-50);
        assert!((mean - 60.0 * 4.0 / root).abs() < 1e-9);
        assert!((sd - (60.0 * 4.0 / root.powi(3)).sqrt()).abs() < 1e-9);
    }
}

#[test]
fn a_chance_too_small_to_hold_is_reported() {
    for limit in [StepLimit::Unlimited, StepLimit::AtMost(500)] {
        let underflows = |length| arrivals(&corridor(length, limit)).underflowed;
        assert!(!underflows(300) && underflows(400));
    }
}

#[test]
fn samples_fall_within_their_intervals_nineteen_times_in_twenty() {
    let exit = |at: Position| match (at.row * 3 + at.col) % 7 {
        0 => Some(Exit::First),
        1 => Some(Exit::Second),
        _ => None,
    };
    let exits = Grid::from_fn(Size::new(60, 60), exit);
    let rules = rules(exits, StepLimit::AtMost(10));
    let [truth, ..] = solve(&rules);
    let (mut covered, mut cells) = (0.0, 0.0);
    Sampling {
        walks: 400,
        seed: 1,
        generator: Generator::ChaCha,
    }
    .run(&rules, rules.open_cells(), NO_PROGRESS, |at, tally| {
        let (low, high) = wilson_interval(tally.count(Ending::Reached(Exit::First)), tally.walks());
        covered += f64::from((low..=high).contains(&truth[at]));
        cells += 1.0;
    });
    // Three standard errors over some 2,500 cells.
    assert!(
        (covered / cells - 0.95).abs() < 0.013,
        "{covered} of {cells}"
    );
}
