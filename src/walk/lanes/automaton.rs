//! The walks from one start as a table: (cell, steps taken, move) gives the next state.
//!
//! A move that ends a walk leads back to the start, so following the table needs no branch.

use crate::grid::{Grid, Position, Size};
use crate::walk::{Ending, Rules, StepLimit, Tally};

pub type State = u16;

/// At the start with no steps taken.
pub const START: State = 0;

/// How often each move was made from each state.
pub type MoveCounts = Vec<[u64; 8]>;

/// A move that ends a walk.
struct LastMove {
    from: State,
    choice: u8,
    ending: Ending,
    steps: u32,
}

pub struct Automaton {
    next: Vec<[State; 8]>,
    last_moves: Vec<LastMove>,
    /// Each state's cell, steps taken and chance of being visited by a walk.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    states: Vec<(Position, u32, f64)>,
    /// The true mean of a walk's steps, however it ends.
    pub mean_steps: f64,
    pub sd_steps: f64,
}

impl Automaton {
    /// `None` if it would have more than `max_states`, or if walks take no steps.
    pub fn new(rules: &Rules, start: Position, max_states: usize) -> Option<Self> {
        let limit = match rules.limit {
            StepLimit::AtMost(limit) if (1..=max_states).contains(&(limit as usize)) => limit,
            _ => return None,
        };
        // If a walk can go further than this, the table is assumed to need too many states.
        let reach = (limit as usize).min(max_states.isqrt() * 2);
        let size = rules.exits.size();
        let corner = Position::new(
            start.row.saturating_sub(reach),
            start.col.saturating_sub(reach),
        );
        let window = Size::new(size.rows.min(2 * reach + 1), size.cols.min(2 * reach + 1));
        let mut newest_state = Grid::filled(window, START);

        // Breadth first, so that every way into a state is known before its moves are followed.
        let mut states = vec![(start, 0, 1.0)];
        let (mut next, mut last_moves) = (Vec::new(), Vec::new());
        let (mut mean_steps, mut mean_square) = (0.0, 0.0);
        while let Some(&(at, taken, chance)) = states.get(next.len()) {
            let (from, steps, share) = (next.len() as State, taken + 1, chance / 8.0);
            let mut row = [START; 8];
            for (choice, direction) in (0..).zip(rules.moves) {
                let to = rules.after(at, direction);
                let exit = rules.exits[to];
                if exit.is_some() || steps == limit {
                    let ending = exit.map_or(Ending::OutOfSteps, Ending::Reached);
                    last_moves.push(LastMove {
                        from,
                        choice,
                        ending,
                        steps,
                    });
                    mean_steps += share * f64::from(steps);
                    mean_square += share * f64::from(steps).powi(2);
                    continue;
                }
                let local = Position::new(
                    to.row.checked_sub(corner.row)?,
                    to.col.checked_sub(corner.col)?,
                );
                let state = window.contains(local).then(|| &mut newest_state[local])?;
                if states[usize::from(*state)].1 != steps {
                    if states.len() == max_states {
                        return None;
                    }
                    *state = states.len() as State;
                    states.push((to, steps, 0.0));
                }
                states[usize::from(*state)].2 += share;
                row[usize::from(choice)] = *state;
            }
            next.push(row);
        }
        let sd_steps = (mean_square - mean_steps * mean_steps).max(0.0).sqrt();
        Some(Self {
            next,
            last_moves,
            states,
            mean_steps,
            sd_steps,
        })
    }

    /// For each state, where each move leads.
    pub fn rows(&self) -> &[[State; 8]] {
        &self.next
    }

    /// The state of a walk that is in `cell` after `steps`.
    #[cfg(target_arch = "x86_64")]
    pub fn state_at(&self, cell: Position, steps: u32) -> State {
        self.states
            .iter()
            .position(|&(at, taken, _)| (at, taken) == (cell, steps))
            .unwrap_or_default() as State
    }

    pub fn no_counts(&self) -> MoveCounts {
        vec![[0; 8]; self.next.len()]
    }

    /// Makes a move, and counts it.
    #[inline]
    pub fn advance(&self, state: State, draw: u32, counts: &mut MoveCounts) -> State {
        let (state, choice) = (usize::from(state), draw as usize % 8);
        counts[state][choice] += 1;
        self.next[state][choice]
    }

    /// The walks that these moves finished.
    pub fn tally(&self, counts: &MoveCounts) -> Tally {
        let mut tally = Tally::default();
        for last in &self.last_moves {
            let walks = counts[usize::from(last.from)][usize::from(last.choice)];
            tally.record(last.ending, last.steps.into(), walks);
        }
        tally
    }
}
