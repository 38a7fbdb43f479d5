//! From a map to its tables, by sampling or exactly.

use strum::VariantArray;

use super::map::{DINOSAUR, ESCAPE, VOLCANO, WATER};
use super::{Cell, Map, Quantity, Results, Table};
use crate::grid::Grid;
use crate::progress::Progress;
use crate::walk::exact::{self, Chain, ExactError};
use crate::walk::{Ending, Exit, Sampling, StepLimit, Summary, Tally, wilson_interval};

const HAZARDS: [(Quantity, Exit); 3] = [
    (Quantity::Water, WATER),
    (Quantity::Dinosaur, DINOSAUR),
    (Quantity::Volcano, VOLCANO),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Sampled(Sampling),
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RunSettings {
    pub limit: StepLimit,
    pub method: Method,
    /// Adds tables of how the walks fail and, for a sample, its confidence intervals.
    pub details: bool,
}

/// Upper estimates, in bytes, of what a job allocates.
#[derive(Debug, Clone, Copy)]
pub struct Memory {
    /// The most at any one time.
    pub peak: usize,
    /// What its result holds afterwards.
    pub result: usize,
}

impl Memory {
    /// The peak of the job and of a report on its result, where the report allocates `bytes`.
    pub fn followed_by(self, bytes: usize) -> usize {
        self.peak.max(self.result + bytes)
    }
}

impl RunSettings {
    /// The number of tables in the results.
    pub fn tables(self) -> usize {
        let intervals = if self.method == Method::Exact { 0 } else { 2 };
        Quantity::COURSEWORK.len() + usize::from(self.details) * (HAZARDS.len() + 1 + intervals)
    }

    pub fn memory_needed(self, map: &Map) -> Result<Memory, ExactError> {
        let (rules, table) = (map.rules(self.limit), size_of::<f64>() * map.size().cells());
        let result = self.tables() * table;
        let peak = match self.method {
            Method::Sampled(sampling) => result + sampling.memory_needed(&rules),
            Method::Exact => {
                exact::check_size(&rules)?;
                // The last hazard is solved while the tables before it are held.
                let held = usize::from(self.details) * (self.tables() - 2) * table;
                held + Chain::memory_needed(&rules)
            }
        };
        Ok(Memory {
            peak: peak + map.size().cells(),
            result,
        })
    }

    pub fn run<'a>(self, map: &'a Map, progress: Progress) -> Result<Results<'a>, ExactError> {
        match self.method {
            Method::Sampled(sampling) => {
                Ok(sample(map, self.limit, sampling, self.details, progress))
            }
            Method::Exact => self.solve(map, progress),
        }
    }

    fn solve<'a>(self, map: &'a Map, progress: Progress) -> Result<Results<'a>, ExactError> {
        let rules = map.rules(self.limit);
        let chain = Chain::new(&rules)?;
        let passes = if self.details { 1 + HAZARDS.len() } else { 1 };
        let arrivals = |exit| chain.arrivals(&[exit], &|share| progress(share / passes as f64));

        let escapes = arrivals(ESCAPE);
        let values = [escapes.percent, escapes.mean, escapes.sd];
        let mut tables: Vec<_> = Quantity::COURSEWORK
            .into_iter()
            .zip(values)
            .map(|(quantity, values)| Table { quantity, values })
            .collect();
        if self.details {
            tables.extend(HAZARDS.map(|(quantity, exit)| Table {
                quantity,
                values: arrivals(exit).percent,
            }));
            let endings = || tables.iter().filter(|table| table.quantity.is_percent());
            let rest = Grid::from_fn(map.size(), |at| {
                100.0 - endings().map(|table| table.values[at]).sum::<f64>()
            });
            // With no limit, either all walks end or none does, so a small rest is only rounding.
            let least = if self.limit == StepLimit::Unlimited {
                50.0
            } else {
                0.0
            };
            let values = rest.map(|&rest| if rest > least { rest } else { 0.0 });
            tables.push(Table {
                quantity: Quantity::OutOfEnergy,
                values,
            });
        }
        Ok(Results {
            map,
            settings: self,
            tables,
            draws: 0,
            underflowed: escapes.underflowed,
        })
    }
}

pub fn sample<'a>(
    map: &'a Map,
    limit: StepLimit,
    sampling: Sampling,
    details: bool,
    progress: Progress,
) -> Results<'a> {
    let settings = RunSettings {
        method: Method::Sampled(sampling),
        limit,
        details,
    };
    // `Quantity` lists the coursework's tables, then the details, and the interval's ends last.
    let mut tables: Vec<_> = Quantity::VARIANTS[..settings.tables()]
        .iter()
        .map(|&quantity| Table {
            quantity,
            values: map.cells().map(|&cell| without_walking(quantity, cell)),
        })
        .collect();
    let rules = if details {
        map.rules(sampling.bounded(limit))
    } else {
        map.escape_rules(sampling.bounded(limit))
    };
    let mut draws = 0;
    sampling.run(&rules, rules.open_cells(), progress, |start, tally| {
        let escapes = tally.summary(&[ESCAPE]);
        for table in &mut tables {
            table.values[start] = sampled(table.quantity, tally, escapes);
        }
        draws += tally.draws();
    });
    Results {
        map,
        settings,
        tables,
        draws,
        underflowed: false,
    }
}

/// The value for a start that is not land, whose walks all end at once.
fn without_walking(quantity: Quantity, start: Cell) -> f64 {
    let certain_from = match quantity {
        Quantity::Escape | Quantity::IntervalLow | Quantity::IntervalHigh => Cell::Bridge,
        Quantity::Water => Cell::Water,
        Quantity::Dinosaur => Cell::Dinosaur,
        Quantity::Volcano => Cell::Volcano,
        Quantity::Mean | Quantity::Deviation | Quantity::OutOfEnergy => return 0.0,
    };
    if start == certain_from { 100.0 } else { 0.0 }
}

fn sampled(quantity: Quantity, tally: &Tally, escapes: Summary) -> f64 {
    let interval = || wilson_interval(tally.count(Ending::Reached(ESCAPE)), tally.walks());
    match quantity {
        Quantity::Escape => escapes.percent,
        Quantity::Mean => escapes.mean,
        Quantity::Deviation => escapes.sd,
        Quantity::Water => tally.percent(Ending::Reached(WATER)),
        Quantity::Dinosaur => tally.percent(Ending::Reached(DINOSAUR)),
        Quantity::Volcano => tally.percent(Ending::Reached(VOLCANO)),
        Quantity::OutOfEnergy => tally.percent(Ending::OutOfSteps),
        Quantity::IntervalLow => interval().0,
        Quantity::IntervalHigh => interval().1,
    }
}
