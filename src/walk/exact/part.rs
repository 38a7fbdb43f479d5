//! The part of a grid that the walks from one start can reach.

use std::collections::VecDeque;

use crate::grid::{Grid, Position, Size, Window};
use crate::walk::{Rules, StepLimit, Visits};

pub struct Part {
    pub window: Window,
    /// For the window alone. Moves clamp at its edge, which changes nothing: no step is taken from
    /// there, unless it is also the grid's edge.
    pub rules: Rules,
    /// Counted from the window's corner.
    pub start: Position,
    grid: Size,
}

impl Part {
    pub fn reached_from(rules: &Rules, start: Position) -> Self {
        let grid = rules.exits.size();
        let window = match rules.limit {
            StepLimit::AtMost(steps) => Window::one_cell(start).widened(steps as usize, grid),
            StepLimit::Unlimited => around_open_region(rules, start).widened(1, grid),
        };
        let exits = Grid::from_fn(window.size, |at| rules.exits[window.in_grid(at)]);
        Self {
            window,
            rules: Rules { exits, ..*rules },
            start: window.local(start),
            grid,
        }
    }

    /// The whole grid's visits and ends, from the mean number of steps taken from each cell of the
    /// window. The last cells of walks that run out of steps are left out.
    pub fn visits(&self, departures: &Grid<f64>) -> Visits {
        let (rules, mut visits) = (&self.rules, Visits::none(self.grid));
        for local in self.window.size.positions() {
            let at = self.window.in_grid(local);
            if rules.exits[local].is_none() {
                visits.mean[at] = departures[local];
            } else {
                let neighbours = rules.moves.map(|way| departures[rules.after(local, way)]);
                visits.mean[at] = neighbours.iter().sum::<f64>() / 8.0;
                visits.end_percent[at] = 100.0 * visits.mean[at];
            }
        }
        visits
    }
}

/// The smallest window that holds every open cell that is connected to `start`.
fn around_open_region(rules: &Rules, start: Position) -> Window {
    let mut is_done = rules.exits.map(Option::is_some);
    let (mut window, mut queue) = (Window::one_cell(start), VecDeque::from([start]));
    while let Some(at) = queue.pop_front() {
        window = window.including(at);
        for to in rules.moves.map(|way| rules.after(at, way)) {
            if !std::mem::replace(&mut is_done[to], true) {
                queue.push_back(to);
            }
        }
    }
    window
}
