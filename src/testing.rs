//! What the unit tests of several modules share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::{Grid, Size};
use crate::walk::Exit;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(123_456),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Grids of any shape up to `side` each way, from nearly bare to crowded with exits.
pub fn any_exits(side: usize) -> impl Strategy<Value = Grid<Option<Exit>>> {
    (
        1..=side,
        1..=side,
        prop::sample::select(&[0.003, 0.05, 0.2, 0.5][..]),
    )
        .prop_flat_map(|(rows, cols, density)| {
            let cell = prop::option::weighted(density, prop::sample::select(&Exit::ALL[..]));
            prop::collection::vec(cell, rows * cols)
                .prop_map(move |cells| Grid::from_cells(Size::new(rows, cols), cells).unwrap())
        })
}
