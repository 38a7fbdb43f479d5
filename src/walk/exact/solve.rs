//! No step limit: three linear systems that share one sparse Cholesky factor.
//!
//! With Q the steps between open cells and b the chance of arriving in one step, the moments solve
//! (I - Q) p = b, (I - Q) m = p and (I - Q) s = 2m - p. The triangular solves add only terms of one
//! sign, so a tiny chance is as accurate, relative to itself, as a large one.

use std::iter::zip;

use super::cholesky::{Cholesky, Matrix, from_columns};
use super::{ExactError, Moments, dissection};
use crate::grid::{Grid, Position, Size};
use crate::walk::Rules;

const STEP_CHANCE: f64 = 1.0 / 8.0;

pub struct Factors {
    /// The open cell that each unknown stands for.
    unknowns: Vec<Position>,
    cholesky: Cholesky,
}

impl Factors {
    /// An upper estimate, in bytes, of the most that making and using the factors holds at once.
    pub fn memory_needed(rules: &Rules) -> usize {
        const BYTES_PER_ENTRY: usize = size_of::<(usize, f64)>();
        // These two are measured: the matrices and the library's work space, and the dense line.
        const BYTES_PER_UNKNOWN: usize = 300;
        const BYTES_PER_PAIR_ON_THE_LINE: usize = 40;
        let (size, line) = (rules.exits.size(), dissection::open_cells_on_line(rules));
        BYTES_PER_ENTRY * dissection::most_entries(rules)
            + BYTES_PER_UNKNOWN * rules.open_cells().count()
            + BYTES_PER_PAIR_ON_THE_LINE * line * line
            + 3 * size_of::<f64>() * size.cells()
    }

    pub fn new(rules: &Rules) -> Result<Self, ExactError> {
        let mut parts = dissection::halves_and_line(rules.exits.size());
        for part in &mut parts {
            part.retain(|&at| rules.exits[at].is_none());
        }
        let [first, second, line] = &parts;
        let halves = [first, second].map(|half| upper_triangle(rules, &[&half[..], line].concat()));
        Ok(Self {
            cholesky: Cholesky::new(halves, &upper_triangle(rules, line))?,
            unknowns: parts.concat(),
        })
    }

    /// The mean number of steps that a walk from `start` takes from each cell. That is a row of
    /// the inverse of I - Q, and so by symmetry a column.
    pub fn departures(&self, size: Size, start: Position) -> Grid<f64> {
        let values = self.solve(self.unknowns.iter().map(|&at| f64::from(at == start)));
        self.placed(values, Grid::filled(size, 0.0))
    }

    /// `arrived` is 1 at the exits that count and 0 elsewhere.
    pub fn moments(&self, rules: &Rules, arrived: Grid<f64>) -> Moments {
        let in_one_step = |&at: &Position| {
            let neighbours = rules.moves.iter().map(|&way| arrived[rules.after(at, way)]);
            STEP_CHANCE * neighbours.sum::<f64>()
        };
        let chance = self.solve(self.unknowns.iter().map(in_one_step));
        let steps = self.cholesky.solve(&chance);
        let squares = self.solve(zip(&steps, &chance).map(|(steps, chance)| 2.0 * steps - chance));

        let zeros = Grid::filled(arrived.size(), 0.0);
        [
            self.placed(chance, arrived),
            self.placed(steps, zeros.clone()),
            self.placed(squares, zeros),
        ]
    }

    fn solve(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        self.cholesky.solve(&values.collect::<Vec<_>>())
    }

    /// `grid` with each unknown's value in its cell.
    fn placed(&self, values: Vec<f64>, mut grid: Grid<f64>) -> Grid<f64> {
        for (&at, value) in zip(&self.unknowns, values) {
            grid[at] = value;
        }
        grid
    }
}

/// The upper triangle of I - Q for these cells. The matrix is symmetric, because clamping is the
/// same both ways along an edge.
pub fn upper_triangle(rules: &Rules, unknowns: &[Position]) -> Matrix {
    let mut numbers = Grid::filled(rules.exits.size(), usize::MAX);
    for (number, &at) in unknowns.iter().enumerate() {
        numbers[at] = number;
    }
    from_columns(unknowns.iter().enumerate().map(|(column, &at)| {
        let mut entries = vec![(column, 1.0)];
        for row in rules.moves.map(|way| numbers[rules.after(at, way)]) {
            match entries.iter_mut().find(|(known, _)| *known == row) {
                Some((_, value)) => *value -= STEP_CHANCE,
                None if row < column => entries.push((row, -STEP_CHANCE)),
                None => {}
            }
        }
        entries
    }))
}
