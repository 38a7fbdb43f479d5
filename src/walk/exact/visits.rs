//! Where the walks from one start go, exactly.

use super::forward::{Forward, Goal};
use super::long_walks::Wave;
use super::pass::{self, STEPS_PER_PASS};
use super::solve::Factors;
use super::{Chain, ExactError, check_size};
use crate::grid::{Grid, Position, Window};
use crate::progress::Progress;
use crate::walk::{Exit, Rules, StepLimit, Visits};

/// With no step limit, the list of arrivals ends once this share of them is left.
const NEGLIGIBLE_SHARE: f64 = 1e-9;
/// So many steps are taken one at a time, which keeps even a tiny chance accurate.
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
    match rules.limit {
        StepLimit::AtMost(steps) => Ok(with_limit(rules, start, goal, steps as usize, progress)),
        StepLimit::Unlimited => without_limit(rules, start, goal, progress),
    }
}

/// An upper estimate, in bytes, of what [`visits`] allocates, of which its result takes `result`.
pub fn visits_memory(rules: &Rules, start: Position, result: usize) -> usize {
    let size = rules.exits.size();
    match rules.limit {
        StepLimit::AtMost(steps) => {
            let reach = Window::one_cell(start).widened(steps as usize, size).size;
            result + 18 * reach.cells() + pass::memory_needed(reach)
        }
        // The factors are freed before the steps begin.
        StepLimit::Unlimited => {
            Chain::memory_needed(rules).max(result + 42 * size.cells() + pass::memory_needed(size))
        }
    }
}

fn with_limit(
    rules: &Rules,
    start: Position,
    goal: Exit,
    limit: usize,
    progress: Progress,
) -> Visits {
    // No step is taken from the edge of this window, so it does not matter that moves clamp there.
    let reach = Window::one_cell(start).widened(limit, rules.exits.size());
    let near = Rules {
        exits: Grid::from_fn(reach.size, |at| rules.exits[reach.in_grid(at)]),
        ..*rules
    };
    let goal = Goal::new(&near, goal);
    let mut forward = Forward::new(&goal, reach.local(start));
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
    let mut visits = Visits::none(rules.exits.size());
    for local in reach.size.positions() {
        let ends = out_of_steps[local] + exit_chance(&near, &departures, local);
        visits.mean[reach.in_grid(local)] = departures[local] + ends;
        visits.end_percent[reach.in_grid(local)] = 100.0 * ends;
    }
    visits.percent_by_steps = percents(arrivals);
    visits
}

fn without_limit(
    rules: &Rules,
    start: Position,
    goal: Exit,
    progress: Progress,
) -> Result<Visits, ExactError> {
    let size = rules.exits.size();
    check_size(rules)?;
    let departures = Factors::new(rules)?.departures(size, start);
    progress(0.5);
    let mut visits = Visits::none(size);
    let mut chance = 0.0;
    for at in size.positions() {
        let ends = exit_chance(rules, &departures, at);
        visits.mean[at] = departures[at] + ends;
        visits.end_percent[at] = 100.0 * ends;
        chance += ends * f64::from(rules.exits[at] == Some(goal));
    }
    drop(departures);

    let arrivals = arrivals_by_steps(&Goal::new(rules, goal), start, chance, &|share| {
        progress(share / 2.0)
    });
    visits.percent_rest = 100.0 * arrivals.rest.max(0.0);
    visits.percent_by_steps = percents(arrivals.by_steps);
    Ok(visits)
}

/// The chance that the walk ends at `at` because it is an exit.
fn exit_chance(rules: &Rules, departures: &Grid<f64>, at: Position) -> f64 {
    if rules.exits[at].is_none() {
        return 0.0;
    }
    let neighbours = rules.moves.map(|way| departures[rules.after(at, way)]);
    neighbours.iter().sum::<f64>() / 8.0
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
}

/// `chance` is that of ever arriving.
fn arrivals_by_steps(goal: &Goal, start: Position, chance: f64, progress: Progress) -> Arrivals {
    let negligible = NEGLIGIBLE_SHARE * chance;
    let mut early = Arrivals {
        by_steps: vec![0.0],
        rest: chance,
    };
    let mut forward = Forward::new(goal, start);
    while early.rest > negligible && early.by_steps.len() <= PLAIN_STEPS {
        forward.advance(STEPS_PER_PASS);
        let latest = &forward.arrivals[early.by_steps.len()..];
        early.extend(latest.iter().copied(), negligible);
    }
    let negligible = negligible.max(SMALLEST_LATE_CHANCE);
    if early.rest <= negligible {
        progress(1.0);
        return early;
    }

    // How many steps it takes is not known ahead, so each try goes half as far again.
    let mut wave = Wave::new(goal, forward.finish().1);
    let most = Visits::MOST_LISTED_STEPS - PLAIN_STEPS;
    let (mut steps, mut reported) = (PLAIN_STEPS, 0.0);
    loop {
        let mut all = early.clone();
        all.extend(wave.walk_arrivals(steps), negligible);
        if all.rest <= negligible || steps == most {
            progress(1.0 - reported);
            return all;
        }
        let share = (steps as f64 / most as f64).sqrt();
        progress(share - reported);
        (steps, reported) = (most.min(steps + steps / 2), share);
    }
}
