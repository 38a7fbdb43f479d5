//! One run of a program, and what was read from it.

use crate::assignments::island::judge::Judgement;
use crate::assignments::island::model::{Prediction, Simulation, Walker};
use crate::assignments::island::reading::{PerTable, Printed, Reading, read_tables};
use crate::assignments::shim::Log;
use crate::grid::{Grid, Position};
use crate::island::{Coursework, Map};
use crate::marking::{Place, Run, Witness, abnormal_end};
use crate::text::{decode, excerpt};

/// `Given` is a case of the suite, or a map and a script of our choosing.
#[derive(Debug, Clone)]
pub struct Observation<Given> {
    pub given: Given,
    pub run: Run,
    /// `None` for the real build, and where the shim did not start.
    pub log: Option<Log>,
    pub tables: PerTable<Option<Grid<Printed>>>,
    /// Where this run goes wrong, if we looked.
    pub place: Place,
    /// The program said that its input is bad. A probe leaves `refuses`, `layout_faults` and `judgement` unset.
    pub refuses: bool,
    pub layout_faults: Vec<String>,
    /// `None` if a crash or a limit cut the output off, and for the shim build, whose numbers do not count.
    pub judgement: Option<Judgement>,
}

impl<Given> Observation<Given> {
    pub fn of(given: Given, run: Run, coursework: &Coursework) -> Self {
        Self {
            given,
            log: Log::of(&run),
            tables: read_tables(&run.stdout, coursework),
            run,
            place: Place::default(),
            refuses: false,
            layout_faults: Vec::new(),
            judgement: None,
        }
    }

    pub fn has_a_table(&self) -> bool {
        self.tables.iter().any(Option::is_some)
    }

    /// The calls of `rand()`, which only the shim counts.
    pub fn draws(&self) -> u64 {
        self.log.as_ref().map_or(0, |log| log.draws.into())
    }

    pub fn is_muted(&self) -> bool {
        (self.log.as_ref()).is_some_and(|log| log.has_muted)
    }

    pub fn ran_out_of_draws(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.ran_out_of_draws)
    }

    /// How a run with no tables ended, in a phrase that begins "it".
    pub fn ending(&self) -> String {
        let (run, printed) = (&self.run, decode(&self.run.stdout));
        match (abnormal_end(run), printed.trim_end().lines().last()) {
            _ if self.ran_out_of_draws() => "it kept calling rand() until we stopped it".into(),
            (Some((_, what)), _) => what,
            (None, Some(last)) => format!("it ended after printing \"{}\"", excerpt(last)),
            (None, None) => format!("it ended with status {}", run.status().unwrap_or_default()),
        }
    }

    /// Swaps the rows and the columns of a square table.
    pub fn mirror(&mut self, table: usize) {
        if let Some(grid) = &mut self.tables[table]
            && grid.size().rows == grid.size().cols
        {
            *grid = Grid::from_fn(grid.size(), |at| grid[Position::new(at.col, at.row)]);
        }
    }

    pub fn value(&self, table: usize, at: Position) -> Option<Printed> {
        Some(self.tables[table].as_ref()?[at])
    }

    pub fn number(&self, table: usize, at: Position) -> Option<f64> {
        Some(self.value(table, at)?.value)
    }
}

/// A map, and the symbols that `rand()` is to return on it.
#[derive(Debug, Clone)]
pub struct Scripted {
    pub map: Map,
    pub script: Vec<u8>,
}

/// A run of the shim build on a map and a script of our choosing.
pub type Probe = Observation<Scripted>;

impl Probe {
    pub fn witness(&self) -> Witness {
        Witness::of_run(self.given.map.to_string().as_bytes(), &self.run.stdout).at(&self.place)
    }

    /// The program printed a copy of the map, with other letters than ours.
    pub fn miscopies_map(&self, coursework: &Coursework) -> bool {
        let copy = Reading::new(&decode(&self.run.stdout), coursework).map_letters();
        let cells = self.given.map.cells().cells();
        let letters: String = cells.iter().map(|cell| cell.letter()).collect();
        !copy.is_empty() && !copy.contains(&letters)
    }

    /// `None` unless `walker` takes as many draws as the program did.
    pub fn explained_by(&self, walker: &Walker) -> Option<Prediction> {
        let draws = self.draws();
        let predicted =
            Simulation::new(*walker, &self.given.map).predict(&self.given.script, draws)?;
        (predicted.draws == draws).then_some(predicted)
    }
}
