//! The island coursework: judging an output, naming its mistakes, and marking a program.

mod cases;
pub mod check;
mod diagnosis;
mod judge;
mod mistake;
mod reading;
pub mod suite;

pub use judge::{Expected, Judgement};

use self::suite::Suite;
use super::Setup;
use crate::island::Coursework;
use crate::marking::{Assignment, Bench, File, MachineError, Marks, Toolchain};

/// Something for each of the coursework's three tables, in their order.
type PerTable<T> = [T; 3];

pub struct Island {
    pub coursework: Coursework,
    pub setup: Setup,
    pub toolchain: Toolchain,
    pub suite: Suite,
    pub score_debatable: bool,
    pub exact_layout: bool,
}

impl Assignment for Island {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError> {
        let cases = self
            .run_cases(bench)?
            .into_iter()
            .map(|tried| tried.mark)
            .collect();
        Ok(Marks {
            cases,
            ..Marks::default()
        })
    }
}

impl Island {
    fn map_file(&self, bytes: &[u8]) -> File {
        File::new(&*self.coursework.map_file, bytes)
    }
}
