//! Where the walks from one start go, by sampling or exactly.

use super::map::ESCAPE;
use super::start::{StartError, check_start};
use super::{Cell, Map, Memory, Method};
use crate::grid::Position;
use crate::progress::Progress;
use crate::walk::exact::{self, ExactError};
use crate::walk::{StepLimit, Visits};

/// The walks from one start of a map.
#[derive(Debug, Clone, Copy)]
pub struct Walks<'a> {
    pub map: &'a Map,
    pub start: Position,
    pub limit: StepLimit,
    pub method: Method,
}

/// The one type that every report of visits is written from.
#[derive(Debug, Clone)]
pub struct VisitResults<'a> {
    pub walks: Walks<'a>,
    /// Its goal is any bridge. With a step limit, its list has an entry for each step.
    pub visits: Visits,
    /// How many random numbers the run had taken by the last of these walks.
    pub draws: u128,
}

impl<'a> Walks<'a> {
    pub fn new(
        map: &'a Map,
        start: Position,
        limit: StepLimit,
        method: Method,
    ) -> Result<Self, StartError> {
        check_start(map, start, limit)?;
        Ok(Self {
            map,
            start,
            limit,
            method,
        })
    }

    pub fn start_cell(self) -> Cell {
        self.map.cells()[self.start]
    }

    pub fn memory_needed(self) -> Result<Memory, ExactError> {
        let (rules, cells) = (self.map.rules(self.limit), self.map.size().cells());
        let listed_steps = match self.limit {
            StepLimit::AtMost(steps) => steps as usize,
            StepLimit::Unlimited => Visits::MOST_LISTED_STEPS,
        };
        // A list that grows by doubling can have twice the room that it needs.
        let result = 2 * size_of::<f64>() * (cells + listed_steps);
        let peak = match self.method {
            _ if self.start_cell() != Cell::Land => result,
            Method::Sampled(sampling) => sampling.visits_memory(&rules, result),
            Method::Exact => {
                exact::check_size(&rules)?;
                exact::visits_memory(&rules, self.start, result)
            }
        };
        Ok(Memory {
            peak: peak + cells,
            result,
        })
    }

    pub fn follow(self, progress: Progress) -> Result<VisitResults<'a>, ExactError> {
        let (mut visits, draws) = match self.method {
            _ if self.start_cell() != Cell::Land => (self.ending_at_once(), 0),
            Method::Sampled(sampling) => {
                let rules = self.map.escape_rules(sampling.bounded(self.limit));
                sampling.visits(&rules, self.start, ESCAPE, progress)
            }
            Method::Exact => {
                let rules = self.map.rules(self.limit);
                (exact::visits(&rules, self.start, ESCAPE, progress)?, 0)
            }
        };
        if let StepLimit::AtMost(steps) = self.limit {
            visits.percent_by_steps.resize(steps as usize + 1, 0.0);
        }
        Ok(VisitResults {
            walks: self,
            visits,
            draws,
        })
    }

    fn ending_at_once(self) -> Visits {
        let mut visits = Visits::none(self.map.size());
        visits.mean[self.start] = 1.0;
        visits.end_percent[self.start] = 100.0;
        if self.start_cell() == Cell::Bridge {
            visits.percent_by_steps[0] = 100.0;
        }
        visits
    }
}
