use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::grid::Size;
use crate::progress::NO_PROGRESS;
use crate::testing::{any_exits, on_threads, rules, seeded};
use crate::walk::{Exit, plain};

fn walk_plainly(
    rules: &Rules,
    start: Position,
    walks: u64,
    stream: &mut impl Stream,
    tally: &mut Tally,
) {
    for _ in 0..walks {
        let Ok((ending, steps)) =
            plain::walk::<std::convert::Infallible>(rules, start, stream, |_| Ok(()));
        tally.record(ending, steps, 1);
    }
}

struct Plainly<'a>(&'a Rules, &'a [Position], u64);

impl StreamJob for Plainly<'_> {
    type Output = Vec<Tally>;

    fn run(self, mut stream: impl Stream) -> Vec<Tally> {
        let tally_from = |&start| {
            let mut tally = Tally::default();
            walk_plainly(self.0, start, self.2, &mut stream, &mut tally);
            tally
        };
        self.1.iter().map(tally_from).collect()
    }
}

fn plainly(rules: &Rules, starts: &[Position], sampling: Sampling) -> Vec<Tally> {
    if sampling.generator != Generator::ChaCha {
        return sampling
            .generator
            .seeded(sampling.seed, Plainly(rules, starts, sampling.walks));
    }
    let tally_from = |&start| {
        let mut tally = Tally::default();
        for block in sampling.blocks(rules, start) {
            let mut stream = ChaCha::new(sampling.seed, block.stream);
            let walks = block.walks.count() as u64;
            walk_plainly(rules, start, walks, &mut stream, &mut tally);
        }
        tally
    };
    starts.iter().map(tally_from).collect()
}

fn quickly(rules: &Rules, starts: &[Position], sampling: Sampling, threads: usize) -> Vec<Tally> {
    let mut tallies = Vec::new();
    on_threads(threads, || {
        sampling.run(rules, starts.iter().copied(), NO_PROGRESS, |_, tally| {
            tallies.push(tally.clone())
        })
    });
    tallies
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn every_path_gives_the_plain_walkers_tallies(
        exits in prop_oneof![any_exits(16), any_exits(24)],
        has_two_kinds: bool,
        steps in prop_oneof![4 => 0..18_u32, 1 => 18..130_u32],
        walks in prop_oneof![1..300_u64, 4000..30_000_u64, 30_000..250_000_u64],
        is_unlimited in prop::bool::weighted(0.1),
        seed: u32,
        generator in prop::sample::select(Generator::VARIANTS),
        threads in 1..5_usize,
    ) {
        let exits = exits.map(|exit| exit.map(|exit| if has_two_kinds { Exit::ALL[exit as usize % 2] } else { exit }));
        let can_end = exits.cells().iter().any(Option::is_some);
        let (limit, walks) = match is_unlimited && can_end {
            true => (StepLimit::Unlimited, walks % 700 + 1),
            false => (StepLimit::AtMost(steps), walks),
        };
        let rules = rules(exits, limit);
        let spacing = rules.open_cells().count().div_ceil(3).max(1);
        let starts: Vec<_> = rules.open_cells().step_by(spacing).collect();
        let sampling = Sampling { walks, seed, generator };
        prop_assert_eq!(quickly(&rules, &starts, sampling, threads), plainly(&rules, &starts, sampling));
    }
}

/// A side of 17 is too long for the vector loop, and so tests the portable one.
fn one_exit_in_a_corner(side: usize, steps: u32) -> Rules {
    let mut exits = Grid::filled(Size::new(side, side), None);
    exits[Position::new(0, 0)] = Some(Exit::First);
    rules(exits, StepLimit::AtMost(steps))
}

/// From 11,11 the exit is out of reach; from 7,7 so few walks end early that seams seldom close.
#[test]
fn lanes_that_never_meet_are_still_right() {
    let starts = [11, 7, 1].map(|index| Position::new(index, index));
    let sampling = Sampling {
        walks: 150_000,
        seed: 5,
        generator: Generator::Glibc,
    };
    for rules in [16, 17].map(|side| one_exit_in_a_corner(side, 10)) {
        assert_eq!(
            quickly(&rules, &starts, sampling, 3),
            plainly(&rules, &starts, sampling)
        );
    }
}

/// Microsoft's short period biases the walks' lengths, so some rounds overshoot; and ChaCha needs a second block.
#[test]
fn long_runs_are_still_right() {
    let starts = [(0, 1), (1, 0), (1, 1)].map(|(row, col)| Position::new(row, col));

    for (generator, walks, side) in [
        (Generator::Msvc, 6_000_000, 17),
        (Generator::ChaCha, 1_100_000, 16),
    ] {
        let rules = one_exit_in_a_corner(side, 3);
        let sampling = Sampling {
            walks,
            seed: 1,
            generator,
        };
        assert_eq!(
            quickly(&rules, &starts, sampling, 2),
            plainly(&rules, &starts, sampling)
        );
    }
}

#[test]
fn endless_walks_are_not_taken() {
    let rules = rules(Grid::filled(Size::new(2, 2), None), StepLimit::Unlimited);
    let sampling = Sampling {
        walks: 7,
        seed: 1,
        generator: Generator::Glibc,
    };
    let tallies = quickly(&rules, &[Position::new(0, 0)], sampling, 1);
    assert_eq!(tallies[0].count(Ending::OutOfSteps), 7);
}
