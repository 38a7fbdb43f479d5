//! One run of the shim build, on a map and a script of our choosing.

use crate::assignments::island::model::{Prediction, Simulation, Walker};
use crate::assignments::island::reading::{PerTable, Printed, Reading};
use crate::assignments::shim::Log;
use crate::grid::{Grid, Position};
use crate::island::{Coursework, Map};
use crate::marking::{Run, Witness};
use crate::text::decode;

#[derive(Debug, Clone)]
pub struct Observation {
    pub run: Run,
    /// `None` if the shim did not start.
    pub log: Option<Log>,
    pub tables: PerTable<Option<Grid<Printed>>>,
}

impl Observation {
    pub fn has_a_table(&self) -> bool {
        self.tables.iter().any(Option::is_some)
    }

    pub fn draws(&self) -> u64 {
        self.log.as_ref().map_or(0, |log| log.draws.into())
    }

    pub fn ran_out_of_draws(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.ran_out_of_draws)
    }

    pub fn value(&self, table: usize, at: Position) -> Option<Printed> {
        Some(self.tables[table].as_ref()?[at])
    }
}

/// An observation, with the map and the script that it was made on.
#[derive(Debug, Clone)]
pub struct Trial {
    pub map: Map,
    pub script: Vec<u8>,
    pub seen: Observation,
    /// Where the program ended, if it printed no tables and we looked.
    pub lines: Vec<u32>,
}

impl Trial {
    pub fn witness(&self) -> Witness {
        Witness::of_run(self.map.to_string().as_bytes(), &self.seen.run.stdout)
            .at_lines(self.lines.clone())
    }

    /// It printed a copy of the map, with other letters than ours.
    pub fn miscopies_map(&self, coursework: &Coursework) -> bool {
        let copy = Reading::new(&decode(&self.seen.run.stdout), coursework).map_letters();
        let letters: String = self
            .map
            .cells()
            .cells()
            .iter()
            .map(|cell| cell.letter())
            .collect();
        !copy.is_empty() && !copy.contains(&letters)
    }

    /// `None` unless `walker` takes as many draws as the program did.
    pub fn explained_by(&self, walker: &Walker) -> Option<Prediction> {
        let draws = self.seen.draws();
        let predicted = Simulation::new(*walker, &self.map).predict(&self.script, draws)?;
        (predicted.draws == draws).then_some(predicted)
    }
}
