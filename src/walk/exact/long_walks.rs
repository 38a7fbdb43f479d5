//! The chance of arriving on each of the next K steps, from only about 6√K steps over the grid.
//!
//! One step of the walk is a symmetric matrix Q, whose eigenvalues are 1/4 + 3/4 cos θ. So the
//! chance of arriving k steps on is a weighted sum of (1/4 + 3/4 cos θ)^k over some angles θ.
//!
//! Chebyshev's recurrence, w' = 2Xw - (the w before) with X = (4Q - 1) / 3, moves like a wave
//! instead of diffusing. Its arrivals on step j are the same weighted sum of
//! cos((j + 1/2)θ) / cos(θ/2), so a cosine transform of them gives weights. Those are exact for
//! polynomials of a degree under the number of the wave's steps, and the kth power differs from
//! such a polynomial by the chance that a one-dimensional walk of k steps strays that far.

use std::f64::consts::PI;

use super::forward::{Goal, totals};
use super::pass::{Kernel, NEGLIGIBLE, Pass, Row, STEPS_PER_PASS};
use crate::grid::Grid;

/// A walk strays this many deviations with a chance of 3 in 10^12.
const DEVIATIONS: f64 = 7.0;
/// The variance of a step of the one-dimensional walk.
const VARIANCE: f64 = 0.75;

pub struct Wave<'a> {
    goal: &'a Goal<'a>,
    /// The latest step and the one before.
    state: [Grid<f64>; 2],
    next: [Grid<f64>; 2],
    arrivals: Vec<f64>,
}

impl<'a> Wave<'a> {
    /// `here` is the chance that the walk is in each open cell.
    pub fn new(goal: &'a Goal, here: Grid<f64>) -> Self {
        Self {
            goal,
            next: [0, 1].map(|_| Grid::filled(here.size(), 0.0)),
            state: [here.clone(), here],
            arrivals: Vec::new(),
        }
    }

    /// The chance that the walk reaches the goal on each of its next `steps` steps.
    pub fn walk_arrivals(&mut self, steps: usize) -> impl Iterator<Item = f64> + use<> {
        while (self.arrivals.len() as f64) < DEVIATIONS * (VARIANCE * steps as f64).sqrt() {
            self.advance();
        }
        let mut terms = terms(&self.arrivals);
        let largest = terms.iter().map(|term| term.value.abs());
        let too_small = largest.fold(0.0, f64::max) * f64::EPSILON.powi(2);
        (0..steps).map(move |_| {
            // The last terms shrink fastest, so few are left after the first steps.
            while terms.pop_if(|term| term.value.abs() <= too_small).is_some() {}
            let mut chance = 0.0;
            for term in &mut terms {
                chance += term.value;
                term.value *= term.ratio;
            }
            // Rounding can take a chance that is nearly zero below it.
            f64::max(chance, 0.0)
        })
    }

    fn advance(&mut self) {
        let (goal, kernel, [now, before]) = (self.goal, Kernel::best(), &self.state);
        let pass = Pass {
            rules: goal.rules,
            from: now,
            steps: STEPS_PER_PASS,
        };
        let ([last, last_but_one], mut by_row) = (&mut self.next, goal.no_arrivals());
        pass.run([last, last_but_one, &mut by_row], |row, out, owned| {
            let two_before = row.two_before.unwrap_or(before.row(row.index));
            kernel.run(
                out,
                #[inline(always)]
                |out| {
                    wave_step(&row, two_before, out);
                    if let Some([last, last_but_one, arrivals]) = owned {
                        goal.record(&row, arrivals);
                        if row.step == STEPS_PER_PASS {
                            last.copy_from_slice(out);
                            last_but_one.copy_from_slice(&row.before[..out.len()]);
                        }
                    }
                },
            );
        });
        self.arrivals.extend(totals(&by_row));
        std::mem::swap(&mut self.state, &mut self.next);
    }
}

#[inline(always)]
fn wave_step(row: &Row, two_before: &[f64], out: &mut [f64]) {
    let (before, two_before) = (&row.before[..out.len()], &two_before[..out.len()]);
    row.fill(out, |i, sum| {
        let value = (sum - 2.0 * before[i]) * (1.0 / 3.0) - two_before[i];
        if value.abs() > NEGLIGIBLE { value } else { 0.0 }
    });
}

/// A part of the chance of arriving, which each step multiplies by `ratio`.
struct Term {
    value: f64,
    ratio: f64,
}

/// As many terms as the wave took steps, at evenly spaced angles, in order of falling ratio.
fn terms(wave_arrivals: &[f64]) -> Vec<Term> {
    let count = wave_arrivals.len();
    // Every angle needed is a whole number of these parts of a circle.
    let circle = 8 * count;
    let cosines: Vec<_> = (0..circle)
        .map(|parts| (2.0 * PI * parts as f64 / circle as f64).cos())
        .collect();
    let term = |half_angle: usize| {
        let (mut angle, mut sum) = (half_angle, 0.0);
        for arrival in wave_arrivals {
            sum += arrival * cosines[angle];
            angle += 2 * half_angle;
            angle -= if angle >= circle { circle } else { 0 };
        }
        Term {
            value: 2.0 / count as f64 * sum * cosines[half_angle],
            ratio: 0.25 + 0.75 * cosines[2 * half_angle],
        }
    };
    (1..2 * count).step_by(2).map(term).collect()
}
