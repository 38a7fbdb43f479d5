//! Where the walks from one start go, exactly.

use super::forward::{Forward, Goal};
use super::long_walks::Wave;
use super::part::Part;
use super::pass::{self, STEPS_PER_PASS};
use super::solve::Factors;
use super::{Chain, ExactError, check_size};
use crate::grid::Position;
use crate::progress::Progress;
use crate::walk::{Exit, Rules, StepLimit, Visits};

/// With no step limit, the list of arrivals ends once this share of them is left.
const NEGLIGIBLE_SHARE: f64 = 1e-9;
/// This many steps are taken one at a time, which keeps even a tiny chance accurate.
const PLAIN_STEPS: usize = 1024;
/// The faster method for later steps would lose a smaller chance in its rounding.
const SMALLEST_LATE_CHANCE: f64 = 1e-12;

/// `start` is an open cell. With no step limit, the grid has an exit.
pub fn visits(
    rules: &Rules,
    start: Position,
    goal: Exit,
    progress: Progress,
) -> Result<Visits, ExactError> {
    check_size(rules)?;
    let part = Part::reached_from(rules, start);
    match rules.limit {
        StepLimit::AtMost(steps) => Ok(with_limit(&part, goal, steps as usize, progress)),
        StepLimit::Unlimited => without_limit(&part, goal, progress),
    }
}

/// An upper estimate, in bytes, of what [`visits`] allocates. `result` is the size of the
/// [`Visits`], which the estimate includes.
pub fn visits_memory(rules: &Rules, start: Position, result: usize) -> usize {
    let part = Part::reached_from(rules, start).rules;
    let cells = part.exits.size().cells();
    let rows = pass::memory_needed(part.exits.size());
    match rules.limit {
        StepLimit::AtMost(_) => result + 18 * cells + rows,
        // One grid of chances is held while the factors are made, and they are freed before the wave.
        StepLimit::Unlimited => {
            (Chain::memory_needed(&part) + 10 * cells).max(result + 34 * cells + rows)
        }
    }
}

fn with_limit(part: &Part, goal: Exit, limit: usize, progress: Progress) -> Visits {
    let goal = Goal::new(&part.rules, goal);
    let mut forward = Forward::new(&goal, part.start);
    for done in (0..limit).step_by(STEPS_PER_PASS) {
        if forward.has_ended() {
            progress((limit - done) as f64 / limit as f64);
            break;
        }
        let steps = STEPS_PER_PASS.min(limit - done);
        forward.advance(steps);
        progress(steps as f64 / limit as f64);
    }

    let (departures, out_of_steps, arrivals) = forward.finish();
    let mut visits = part.visits(&departures);
    for at in part.window.positions() {
        let chance = out_of_steps[part.window.local(at)];
        visits.mean[at] += chance;
        visits.end_percent[at] += 100.0 * chance;
    }
    visits.percent_by_steps = percents(arrivals);
    visits
}

fn without_limit(part: &Part, goal_exit: Exit, progress: Progress) -> Result<Visits, ExactError> {
    let (rules, start) = (&part.rules, part.start);
    let (size, goal) = (rules.exits.size(), Goal::new(rules, goal_exit));
    let mut forward = Forward::new(&goal, start);
    let mut has_ended = false;
    while !has_ended && forward.steps_taken() < PLAIN_STEPS {
        forward.advance(STEPS_PER_PASS);
        has_ended = forward.has_ended_but_for_rounding();
    }
    let (mut departures, here, early_arrivals) = forward.finish();
    // Among many exits the walks end soon, and those few steps cost far less than the factors.
    if !has_ended {
        drop(departures);
        departures = Factors::new(rules)?.departures(size, start);
    }
    progress(0.5);
    let mut visits = part.visits(&departures);
    drop(departures);

    let goals = size
        .positions()
        .filter(|&at| rules.exits[at] == Some(goal_exit));
    let chance: f64 = goals.map(|at| visits.mean[part.window.in_grid(at)]).sum();
    let negligible = NEGLIGIBLE_SHARE * chance;
    let mut arrivals = Arrivals {
        by_steps: vec![0.0],
        rest: chance,
    };
    arrivals.extend(early_arrivals.into_iter().skip(1), negligible);
    let negligible = negligible.max(SMALLEST_LATE_CHANCE);
    if arrivals.rest > negligible {
        let wave = Wave::new(&goal, here);
        arrivals = arrivals.with_long_walks(wave, negligible, &|share| progress(share / 2.0));
    } else {
        progress(0.5);
    }
    visits.percent_rest = if arrivals.rest > 0.0 {
        100.0 * arrivals.rest
    } else {
        0.0
    };
    visits.percent_by_steps = percents(arrivals.by_steps);
    Ok(visits)
}

fn percents(mut chances: Vec<f64>) -> Vec<f64> {
    chances.iter_mut().for_each(|chance| *chance *= 100.0);
    chances
}

/// The chances of arriving on the first steps, and of arriving later.
#[derive(Clone)]
struct Arrivals {
    by_steps: Vec<f64>,
    rest: f64,
}

impl Arrivals {
    /// Lists more steps, until the rest is no more than `negligible`.
    fn extend(&mut self, chances: impl IntoIterator<Item = f64>, negligible: f64) {
        for chance in chances {
            if self.rest <= negligible {
                break;
            }
            self.by_steps.push(chance);
            self.rest -= chance;
        }
    }

    /// Lists the steps after [`PLAIN_STEPS`]. Their number is not known ahead, so each try lists more.
    fn with_long_walks(self, mut wave: Wave, negligible: f64, progress: Progress) -> Self {
        let most = Visits::MOST_LISTED_STEPS - PLAIN_STEPS;
        let (mut steps, mut reported) = (PLAIN_STEPS, 0.0);
        loop {
            let mut all = self.clone();
            all.extend(wave.walk_arrivals(steps), negligible);
            if all.rest <= negligible || steps == most {
                progress(1.0 - reported);
                return all;
            }
            let share = (steps as f64 / most as f64).sqrt();
            progress(share - reported);
            reported = share;
            let more = all.steps_to_go(negligible).clamp(steps / 4, 3 * steps);
            steps = most.min(steps + more);
        }
    }

    /// Guesses, generously, how many more steps to list. Each late step takes the same share of the rest.
    fn steps_to_go(&self, negligible: f64) -> usize {
        let share = self.by_steps.last().map_or(0.0, |last| last / self.rest);
        (1.1 * (self.rest / negligible).ln() / share) as usize
    }
}
