//! One run of the shim build, on a map and a script of our choosing.

use crate::assignments::island::model::{Prediction, Simulation, Walker};
use crate::assignments::island::reading::{PerTable, Printed};
use crate::assignments::shim::Log;
use crate::grid::{Grid, Position};
use crate::island::Map;
use crate::marking::Run;

/// How a map's file ends its lines. A program that refuses one form may be tested with another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FileForm {
    #[default]
    NoFinalNewline,
    FinalNewline,
    Crlf,
    CrlfWithFinalNewline,
}

impl FileForm {
    pub const OTHERS: [Self; 3] = [Self::FinalNewline, Self::Crlf, Self::CrlfWithFinalNewline];

    pub fn file(self, map: &Map) -> String {
        let text = map.to_string();
        match self {
            Self::NoFinalNewline => text.trim_end().into(),
            Self::FinalNewline => text,
            Self::Crlf => text.trim_end().replace('\n', "\r\n"),
            Self::CrlfWithFinalNewline => text.replace('\n', "\r\n"),
        }
    }
}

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
}

impl Trial {
    /// `None` unless `walker` takes as many draws as the program did.
    pub fn explained_by(&self, walker: &Walker) -> Option<Prediction> {
        let draws = self.seen.draws();
        let predicted = Simulation::new(*walker, &self.map).predict(&self.script, draws)?;
        (predicted.draws == draws).then_some(predicted)
    }
}
