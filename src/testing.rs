//! What the unit tests of several modules share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::{Direction, Grid, Size};
use crate::mouse::maze::{Maze, Sides};
use crate::walk::{Exit, Rules, StepLimit};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(123_456),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(job)
}

/// With all eight moves.
pub fn rules(exits: Grid<Option<Exit>>, limit: StepLimit) -> Rules {
    Rules {
        exits,
        moves: Direction::ALL,
        limit,
    }
}

/// Grids of any shape up to `side` each way, from nearly bare to crowded with exits.
pub fn any_exits(side: usize) -> impl Strategy<Value = Grid<Option<Exit>>> {
    let density = prop::sample::select(&[0.003, 0.05, 0.2, 0.5][..]);
    (1..=side, 1..=side, density).prop_flat_map(|(rows, cols, density)| {
        let cell = prop::option::weighted(density, prop::sample::select(&Exit::ALL[..]));
        prop::collection::vec(cell, rows * cols)
            .prop_map(move |cells| Grid::from_cells(Size::new(rows, cols), cells).unwrap())
    })
}

/// Mazes of any shape and density, solvable or not, with the start and one or two goals anywhere.
pub fn any_maze(side: usize) -> impl Strategy<Value = Maze> {
    (1..=side, 1..=side, 0.0..0.6).prop_flat_map(|(rows, cols, density)| {
        let size = Size::new(rows, cols);
        let place = prop::sample::select(size.positions().collect::<Vec<_>>());
        let has_wall = prop::collection::vec(prop::bool::weighted(density), 2 * size.cells());
        (has_wall, place.clone(), prop::collection::vec(place, 1..3)).prop_map(
            move |(has_wall, start, goals)| {
                let mut walls = Sides::border(size);
                let sides = size
                    .positions()
                    .flat_map(|at| [(at, Direction::North), (at, Direction::West)]);
                sides
                    .zip(has_wall)
                    .filter(|&(_, wall)| wall)
                    .for_each(|((at, side), _)| walls.set(at, side, true));
                Maze::new(walls, Some(start), &goals)
            },
        )
    })
}
