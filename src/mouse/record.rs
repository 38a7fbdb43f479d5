//! The referee's count of what a mouse has done.

use super::senses::Briefing;
use crate::grid::{Grid, Position};

/// A move takes the mouse to the next cell. Turns are free.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    /// Up to the first goal cell.
    pub search_moves: Option<u64>,
    pub total_moves: u64,
    /// The start included.
    pub unique_cells: u64,
    /// The fewest moves from leaving the start to entering the goal.
    pub best_run: Option<u64>,
}

impl Counts {
    pub fn has_arrived(self) -> bool {
        self.search_moves.is_some()
    }
}

pub struct Record {
    pub counts: Counts,
    pub visited: Grid<bool>,
    moves_since_start: u64,
}

impl Record {
    pub fn new(briefing: &Briefing) -> Self {
        let mut record = Self {
            counts: Counts::default(),
            visited: briefing.goal.map(|_| false),
            moves_since_start: 0,
        };
        record.place(briefing, briefing.start);
        record
    }

    pub fn move_to(&mut self, briefing: &Briefing, at: Position) {
        self.counts.total_moves += 1;
        self.moves_since_start += 1;
        self.place(briefing, at);
    }

    /// Being carried back is not a move.
    pub fn restart(&mut self) {
        self.moves_since_start = 0;
    }

    fn place(&mut self, briefing: &Briefing, at: Position) {
        self.counts.unique_cells += u64::from(!std::mem::replace(&mut self.visited[at], true));
        if at == briefing.start {
            self.restart();
        }
        if briefing.goal[at] {
            let (counts, run) = (&mut self.counts, self.moves_since_start);
            counts.search_moves.get_or_insert(counts.total_moves);
            counts.best_run = Some(counts.best_run.map_or(run, |best| best.min(run)));
        }
    }
}
