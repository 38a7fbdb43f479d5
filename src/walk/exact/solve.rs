//! No step limit: three linear systems that share one sparse Cholesky factor.
//!
//! With Q the steps between open cells and b the chance of arriving in one step, the moments solve
//! (I - Q) p = b, (I - Q) m = p and (I - Q) s = 2m - p. The triangular solves add only terms of one
//! sign, so a tiny chance is as accurate, relative to itself, as a large one.

use rsparse::data::Sprs;

use super::{ExactError, Moments, dissection};
use crate::grid::{Grid, Position};
use crate::walk::Rules;

const STEP_CHANCE: f64 = 1.0 / 8.0;

pub struct Factors {
    /// The open cell that each unknown stands for.
    unknowns: Vec<Position>,
    lower: Sprs<f64>,
}

impl Factors {
    pub fn new(rules: &Rules) -> Result<Self, ExactError> {
        let mut unknowns = dissection::order(rules.exits.size());
        unknowns.retain(|&at| rules.exits[at].is_none());
        let matrix = upper_triangle(rules, &unknowns);
        const AS_ORDERED: i8 = -1;
        let mut pattern = rsparse::schol(&matrix, AS_ORDERED);
        let lower = rsparse::chol(&matrix, &mut pattern)
            .map_err(|_| ExactError::Singular)?
            .l;
        Ok(Self { unknowns, lower })
    }

    /// `arrived` is 1 at the exits that count and 0 elsewhere.
    pub fn moments(&self, rules: &Rules, arrived: Grid<f64>) -> Moments {
        let in_one_step = |&at: &Position| {
            STEP_CHANCE
                * rules
                    .moves
                    .iter()
                    .map(|&way| arrived[rules.after(at, way)])
                    .sum::<f64>()
        };
        let chance = self.solve(self.unknowns.iter().map(in_one_step).collect());
        let steps = self.solve(chance.clone());
        let squares = self.solve(
            steps
                .iter()
                .zip(&chance)
                .map(|(steps, chance)| 2.0 * steps - chance)
                .collect(),
        );

        let zeros = Grid::filled(arrived.size(), 0.0);
        let mut moments = [arrived, zeros.clone(), zeros];
        for (grid, values) in moments.iter_mut().zip([chance, steps, squares]) {
            for (&at, value) in self.unknowns.iter().zip(values) {
                grid[at] = value;
            }
        }
        moments
    }

    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        rsparse::lsolve(&self.lower, &mut values);
        rsparse::ltsolve(&self.lower, &mut values);
        values
    }
}

/// Of I - Q, which is symmetric because clamping is the same in both directions along an edge.
fn upper_triangle(rules: &Rules, unknowns: &[Position]) -> Sprs<f64> {
    let mut numbers = Grid::filled(rules.exits.size(), usize::MAX);
    for (number, &at) in unknowns.iter().enumerate() {
        numbers[at] = number;
    }
    let (mut column_starts, mut rows, mut values) = (vec![0], Vec::new(), Vec::new());
    for (column, &at) in unknowns.iter().enumerate() {
        let first = rows.len();
        rows.push(column);
        values.push(1.0);
        for row in rules.moves.map(|way| numbers[rules.after(at, way)]) {
            match rows[first..].iter().position(|&known| known == row) {
                Some(offset) => values[first + offset] -= STEP_CHANCE,
                None if row < column => {
                    rows.push(row);
                    values.push(-STEP_CHANCE);
                }
                None => {}
            }
        }
        column_starts.push(rows.len() as isize);
    }
    Sprs {
        nzmax: rows.len(),
        m: unknowns.len(),
        n: unknowns.len(),
        p: column_starts,
        i: rows,
        x: values,
    }
}
