//! The chance that a walk from one start is in each cell, a step at a time.
//!
//! A move from one cell to another is as likely as the move back, so the chances spread forwards
//! by the same averaging that `stencil` uses.

use super::pass::{Kernel, Pass, Row, STEPS_PER_PASS};
use crate::grid::{Grid, Position, Size};
use crate::walk::{Exit, Rules};

pub struct Forward<'a> {
    goal: &'a Goal<'a>,
    /// The chance that the walk is in each open cell after the latest step.
    here: Grid<f64>,
    /// The mean number of steps taken from each cell so far.
    departures: Grid<f64>,
    /// The chance of reaching the goal on each step so far, from step 0.
    arrivals: Vec<f64>,
    next: Grid<f64>,
}

impl<'a> Forward<'a> {
    /// `start` is an open cell.
    pub fn new(goal: &'a Goal, start: Position) -> Self {
        let zeros = || Grid::filled(goal.rules.exits.size(), 0.0);
        let mut here = zeros();
        here[start] = 1.0;
        Self {
            goal,
            here,
            departures: zeros(),
            arrivals: vec![0.0],
            next: zeros(),
        }
    }

    /// The departures, the chances of being in each cell, and the arrivals.
    pub fn finish(self) -> (Grid<f64>, Grid<f64>, Vec<f64>) {
        (self.departures, self.here, self.arrivals)
    }

    pub fn has_ended(&self) -> bool {
        self.here.cells().iter().all(|&chance| chance == 0.0)
    }

    /// True once the walks that go on are too few to change the chance of arriving.
    pub fn has_ended_but_for_rounding(&self) -> bool {
        let has_goal = self.goal.is_near.contains(&true);
        let arrived = if has_goal {
            self.arrivals.iter().sum()
        } else {
            1.0
        };
        let (negligible, mut going_on) = (1e-15 * arrived, 0.0);
        self.here.cells().iter().all(|chance| {
            going_on += chance;
            going_on <= negligible
        })
    }

    pub fn steps_taken(&self) -> usize {
        self.arrivals.len() - 1
    }

    /// Takes from 1 to [`STEPS_PER_PASS`] steps.
    pub fn advance(&mut self, steps: usize) {
        let (goal, kernel) = (self.goal, Kernel::best());
        let pass = Pass {
            rules: goal.rules,
            from: &self.here,
            steps,
        };
        let mut by_row = goal.no_arrivals();
        let outputs = [&mut self.next, &mut self.departures, &mut by_row];
        pass.run(outputs, |row, out, owned| {
            kernel.run(
                out,
                #[inline(always)]
                |out| {
                    row.average(out);
                    if let Some([next, departures, arrivals]) = owned {
                        for (sum, chance) in departures.iter_mut().zip(row.before) {
                            *sum += chance;
                        }
                        goal.record(&row, arrivals);
                        if row.step == steps {
                            next.copy_from_slice(out);
                        }
                    }
                },
            );
        });
        self.arrivals.extend(totals(&by_row).take(steps));
        std::mem::swap(&mut self.here, &mut self.next);
    }
}

/// The exit whose arrivals are counted by step.
pub struct Goal<'a> {
    pub rules: &'a Rules,
    /// How many of each open cell's moves reach the goal.
    moves_in: Grid<u8>,
    /// False for a row that has no such move.
    is_near: Vec<bool>,
}

impl<'a> Goal<'a> {
    pub fn new(rules: &'a Rules, goal: Exit) -> Self {
        let size = rules.exits.size();
        let mut moves_in = Grid::filled(size, 0);
        for exit in size.positions().filter(|&at| rules.exits[at] == Some(goal)) {
            for from in rules.moves.map(|way| rules.after(exit, way)) {
                moves_in[from] += u8::from(rules.exits[from].is_none());
            }
        }
        let is_near = moves_in.rows().map(|row| row.iter().any(|&n| n > 0));
        Self {
            rules,
            is_near: is_near.collect(),
            moves_in,
        }
    }

    /// A zero for each row and each step of a pass. The rows are summed only afterwards, so that
    /// the number of threads cannot change the rounding.
    pub fn no_arrivals(&self) -> Grid<f64> {
        Grid::filled(Size::new(self.is_near.len(), STEPS_PER_PASS), 0.0)
    }

    /// Notes the chance that this step goes from the row to the goal. `arrivals` is the row's part
    /// of [`Self::no_arrivals`].
    #[inline(always)]
    pub fn record(&self, row: &Row, arrivals: &mut [f64]) {
        // Separate sums let the loop be vectorized.
        const SUMS: usize = 16;
        if !self.is_near[row.index] {
            return;
        }
        let moves = self.moves_in.row(row.index);
        let (chances, last_chances) = row.before[..moves.len()].as_chunks::<SUMS>();
        let (moves, last_moves) = moves.as_chunks::<SUMS>();
        let mut sums = [0.0; SUMS];
        for (chances, moves) in chances.iter().zip(moves) {
            for i in 0..SUMS {
                sums[i] += chances[i] * f64::from(moves[i]);
            }
        }
        let last = last_chances.iter().zip(last_moves);
        let last = last.map(|(chance, &moves)| chance * f64::from(moves));
        arrivals[row.step - 1] = (sums.iter().sum::<f64>() + last.sum::<f64>()) / 8.0;
    }
}

/// For each step of a pass, the sum over the rows.
pub fn totals(by_row: &Grid<f64>) -> impl Iterator<Item = f64> {
    (0..STEPS_PER_PASS).map(|step| by_row.rows().map(|row| row[step]).sum())
}
