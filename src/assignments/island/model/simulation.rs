//! The walks that a [`Walker`] takes on a map.

use std::cmp::Reverse;

use super::tally::{Sums, Tally};
use super::walker::{Carry, Effect, Order, Spare, Walker};
use crate::grid::{Grid, Position};
use crate::island::{Cell, Map};

/// Where a walk is when it draws for a step. Cells are given by their index in the map.
pub struct Situation<'a> {
    pub start: usize,
    pub at: usize,
    pub steps: u32,
    pub tally: &'a Tally,
}

/// What stands in for `rand()`.
pub trait DrawSource {
    /// `situation` is `None` for a draw that chooses no move.
    fn draw(&mut self, situation: Option<Situation>) -> u8;

    fn reseed(&mut self) {}
}

impl<F: FnMut(Option<Situation>) -> u8> DrawSource for F {
    fn draw(&mut self, situation: Option<Situation>) -> u8 {
        self(situation)
    }
}

#[derive(Debug, Clone)]
pub struct Prediction {
    pub draws: u64,
    /// Only the starts on land have walks here.
    pub tallies: Grid<Tally>,
}

#[derive(Debug, Clone, Copy)]
struct Move {
    to: u32,
    effect: Effect,
    is_counted: bool,
}

/// What one start's walks pass on to each other.
#[derive(Default)]
struct Progress {
    at: usize,
    steps: u32,
    /// The moves that this start may still make, which only [`Carry::Budget`] limits.
    moves_left: u64,
}

pub struct Simulation<'a> {
    walker: Walker,
    cells: &'a Grid<Cell>,
    /// Where each draw leads from each cell.
    moves: Vec<[Move; 8]>,
    starts: Vec<usize>,
}

/// A source of draws that runs out.
struct Counted<D> {
    source: D,
    left: u64,
}

impl<D: DrawSource> Counted<D> {
    #[inline]
    fn draw(&mut self, situation: Option<Situation>) -> Option<u8> {
        self.left = self.left.checked_sub(1)?;
        Some(self.source.draw(situation))
    }
}

impl<'a> Simulation<'a> {
    pub fn new(walker: Walker, map: &'a Map) -> Self {
        let (cells, size) = (map.cells(), map.size());
        let move_from = |from, draw| {
            let (to, is_counted) = walker.step(size, from, draw);
            let effect = walker.effect(cells[to]);
            let bounces = effect == Effect::Bounces;
            Move {
                to: size.index(if bounces { from } else { to }) as u32,
                effect: if bounces { Effect::Continues } else { effect },
                is_counted,
            }
        };
        let draws = walker.walks_from | walker.draws_on | walker.draws_first;
        let mut starts: Vec<_> = size
            .positions()
            .filter(|&at| draws.contains(cells[at]))
            .collect();
        match walker.order {
            Order::Rows | Order::WalksOutermost => {}
            Order::Columns => starts.sort_by_key(|at| at.col),
            Order::Backwards => starts.reverse(),
            Order::BottomRowFirst => starts.sort_by_key(|at| Reverse(at.row)),
        }
        Self {
            walker,
            cells,
            moves: size
                .positions()
                .map(|from| std::array::from_fn(|draw| move_from(from, draw)))
                .collect(),
            starts: starts.into_iter().map(|at| size.index(at)).collect(),
        }
    }

    /// `script` is repeated for ever. `None` if the run would take more than `most_draws`.
    pub fn predict(&self, script: &[u8], most_draws: u64) -> Option<Prediction> {
        let mut tallies = Grid::filled(self.cells.size(), Tally::default());
        let mut script = script.iter().copied().cycle();
        let source = |_: Option<Situation>| script.next().unwrap_or(0);
        let draws = self.run(source, most_draws, |start, tally| {
            tallies.cells_mut()[start] = tally;
            true
        })?;
        Some(Prediction { draws, tallies })
    }

    /// Hands each start on land to `each`, with its walks, until `each` returns false.
    /// Gives the number of draws, or `None` if it would be more than `most_draws`.
    pub fn run(
        &self,
        source: impl DrawSource,
        most_draws: u64,
        mut each: impl FnMut(usize, Tally) -> bool,
    ) -> Option<u64> {
        let mut draws = Counted {
            source,
            left: most_draws,
        };
        for _ in 0..self.walker.strays {
            draws.draw(None)?;
        }
        let (rounds, walks) = match self.walker.order {
            Order::WalksOutermost => (self.walker.walks, 1),
            _ => (1, self.walker.walks),
        };
        let mut tallies = vec![Tally::default(); self.starts.len()];
        let mut progress = Progress::default();
        for round in 1..=rounds {
            for (&start, tally) in self.starts.iter().zip(&mut tallies) {
                self.walks_from(start, walks, &mut progress, tally, &mut draws)?;
                let is_done = round == rounds && self.cells.cells()[start] == Cell::Land;
                if is_done && !each(start, std::mem::take(tally)) {
                    return Some(most_draws - draws.left);
                }
            }
        }
        Some(most_draws - draws.left)
    }

    fn walks_from(
        &self,
        start: usize,
        walks: u32,
        progress: &mut Progress,
        tally: &mut Tally,
        draws: &mut Counted<impl DrawSource>,
    ) -> Option<()> {
        let (walker, cell) = (&self.walker, self.cells.cells()[start]);
        if walker.draws_first.contains(cell) {
            for _ in 0..walker.draws_before {
                draws.draw(None)?;
            }
            if !walker.walks_from.contains(cell) {
                return Some(());
            }
        }
        if walker.reseeds && cell == Cell::Land {
            draws.source.reseed();
        }
        let (keeps_steps, drops_last_step) = match walker.carry {
            Carry::Steps {
                across_starts,
                with_last,
            } => (across_starts, !with_last),
            _ => (false, false),
        };
        *progress = Progress {
            at: start,
            steps: if keeps_steps { progress.steps } else { 0 },
            moves_left: if walker.carry == Carry::Budget {
                walker.walks.into()
            } else {
                u64::MAX
            },
        };
        for _ in 0..walks {
            if walker.draws_on.contains(cell) {
                draws.draw(None)?;
            } else if progress.moves_left > 0 {
                let ending = self.walk(start, progress, tally, draws)?;
                match ending {
                    _ if cell != Cell::Land => {}
                    Effect::Escapes => tally.add_escape(progress.steps, walker.limit),
                    Effect::Dies => tally.died = tally.died + Sums::of_one(progress.steps),
                    _ => tally.stranded = tally.stranded + Sums::of_one(progress.steps),
                }
                if drops_last_step && matches!(ending, Effect::Escapes | Effect::Dies) {
                    progress.steps = progress.steps.saturating_sub(1);
                }
            }
        }
        Some(())
    }

    /// Gives the effect of the cell on which the walk ended.
    #[inline]
    fn walk(
        &self,
        start: usize,
        now: &mut Progress,
        tally: &Tally,
        draws: &mut Counted<impl DrawSource>,
    ) -> Option<Effect> {
        let walker = &self.walker;
        match walker.carry {
            Carry::Position { row, col } => {
                let size = self.cells.size();
                let (first, last) = (size.position(start), size.position(now.at));
                let row = if row { last.row } else { first.row };
                let col = if col { last.col } else { first.col };
                (now.at, now.steps) = (size.index(Position::new(row, col)), 0);
            }
            Carry::Steps { .. } => now.at = start,
            _ => (now.at, now.steps) = (start, 0),
        }
        if walker.spare == Spare::First {
            draws.draw(None)?;
        }
        let goes_on = |effect, now: &Progress| {
            matches!(effect, Effect::Continues | Effect::Bounces)
                && now.steps < walker.limit
                && now.moves_left > 0
        };
        let mut effect = walker.effect(self.cells.cells()[now.at]);
        let mut steps_again = !walker.looks_first || goes_on(effect, now);
        while steps_again {
            let (at, steps) = (now.at, now.steps);
            let draw = draws.draw(Some(Situation {
                start,
                at,
                steps,
                tally,
            }))?;
            for _ in 1..walker.draws_per_step[usize::from(draw % 8)] {
                draws.draw(None)?;
            }
            let step = self.moves[at][usize::from(draw % 8)];
            (now.at, effect) = (step.to as usize, step.effect);
            now.steps += u32::from(step.is_counted);
            now.moves_left -= 1;
            steps_again = goes_on(effect, now);
        }
        if walker.spare == Spare::Last
            || (walker.spare == Spare::AfterStopping && now.steps < walker.limit)
        {
            draws.draw(None)?;
        }
        Some(effect)
    }
}
