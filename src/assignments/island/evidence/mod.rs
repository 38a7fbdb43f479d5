//! What the runs of one program showed. `experiments` gathers it, and `findings` judges it.

mod case_run;
mod form;
pub mod maps;
mod observation;
pub mod sanitizer;
pub mod tables;
mod walk;

pub use case_run::CaseRun;
pub use form::FileForm;
pub use observation::{Observation, Probe, Scripted};
pub use walk::{
    BorderPlace, BrokenBy, BrokenWalk, CoastDifference, Controls, EdgeEvidence, EdgeMove, EdgeSlip,
    Fit, LastStep, Moves, SkippedStart, WalkEvidence, WrongEffect, WrongMove,
};

use itertools::Itertools;

use super::judge::Judgement;
use crate::assignments::shim::{Log, NoShim};
use crate::island::Cell;
use crate::marking::{Place, Witness};

#[derive(Default)]
pub struct Evidence {
    /// The real build's run on each scored case.
    pub cases: Vec<CaseRun>,
    /// The shim build's runs on cases. A rerun is kept only if it matches the real run, or if that run missed the map.
    pub reruns: Vec<CaseRun>,
    /// The program's numbers are right on the scored maps and on some more, which leaves no room for a fault in the walk.
    pub has_right_numbers: bool,
    /// The invalid cases that the program refuses, although it does the same with their valid twins.
    pub unearned_refusals: Vec<String>,
    /// The real build did something else when a case was repeated.
    pub is_unsteady: bool,
    pub calls: Option<Calls>,
    /// `None` if there was no need for scripted runs, or no way to make them.
    pub scripted: Option<ScriptedRuns>,
    /// `None` for an executable.
    pub sanitized: Option<Result<Sanitized, NoShim>>,
}

/// What a program called, in a run that got as far as its walks.
pub struct Calls {
    pub log: Log,
    /// The witness has the lines of a call of `srand`, if there is a wrong one.
    pub witness: Witness,
}

pub struct ScriptedRuns {
    pub file_use: FileUse,
    /// The form of file that the program reads rightly.
    pub form: FileForm,
    /// The size and the line of an `fgets` whose buffer is too small for a row and its newline.
    pub short_buffer: Option<ShortBuffer>,
    /// The run on a map that few faults can spoil.
    pub baseline: CaseRun,
    pub walk: Option<WalkEvidence>,
    /// The program accepts a simple map until this letter is put on it.
    pub refused_letter: Option<Cell>,
    /// The call that prints the first byte that is out of place.
    pub layout: Place,
    /// The call of `fopen`, if the program does not refuse a missing file.
    pub opening: Place,
}

/// How a program gets its map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileUse {
    Right,
    AsksFor {
        name: String,
        lines: Vec<u32>,
    },
    /// The program opens no file, and does the same with no map at all.
    OpensNone,
    Unknown,
}

#[derive(Default)]
pub struct Sanitized {
    pub first_fault: Option<MemoryFault>,
    /// Some run was clean, and printed its tables.
    pub reached_tables: bool,
}

pub struct MemoryFault {
    pub case_name: String,
    pub is_valid_map: bool,
    pub has_no_file: bool,
    /// A run showed that the fault changes the printed numbers.
    pub changes_numbers: bool,
    /// What the sanitizer found. `None` where the result depends on a variable that has no first value.
    pub report: Option<String>,
    /// The baseline run, which comes near no edge, has no report.
    pub baseline_is_clean: bool,
    /// A run in which no walk escapes, and none comes near an edge, has a report too.
    pub shows_without_escapes: bool,
    pub witness: Witness,
}

impl Evidence {
    /// For each scored case, the run that shows best what the program does with it.
    pub fn clearest_runs(&self) -> Vec<&CaseRun> {
        let clearest = |real| self.rerun_of(real).unwrap_or(real);
        self.cases.iter().map(clearest).collect()
    }

    /// The real build's runs on valid maps.
    pub fn valid_cases(&self) -> impl Iterator<Item = &CaseRun> {
        self.cases.iter().filter(|case| case.is_valid())
    }

    fn rerun_of(&self, real: &CaseRun) -> Option<&CaseRun> {
        self.reruns
            .iter()
            .find(|rerun| rerun.given.name == real.given.name)
    }

    pub fn baseline(&self) -> Option<&CaseRun> {
        self.scripted.as_ref().map(|runs| &runs.baseline)
    }

    pub fn walk(&self) -> Option<&WalkEvidence> {
        self.scripted.as_ref()?.walk.as_ref()
    }

    pub fn memory_fault(&self) -> Option<&MemoryFault> {
        self.sanitized.as_ref()?.as_ref().ok()?.first_fault.as_ref()
    }

    /// The fault of memory, if it shows on a valid map. Such a fault can spoil any output.
    pub fn memory_fault_on_valid_map(&self) -> Option<&MemoryFault> {
        self.memory_fault().filter(|fault| fault.is_valid_map)
    }

    /// The numbers are wrong, and the experiments on the walk could not begin.
    pub fn lacks_walk(&self) -> bool {
        !self.has_right_numbers && self.walk().is_none()
    }

    pub fn refuses_a_valid_map(&self) -> bool {
        self.valid_cases().any(|case| case.refuses)
    }

    pub fn opens_no_file(&self) -> bool {
        (self.scripted.as_ref()).is_some_and(|runs| runs.file_use == FileUse::OpensNone)
    }

    pub fn refused_letter(&self) -> Option<Cell> {
        self.scripted.as_ref()?.refused_letter
    }

    /// The program works on another map than the file holds.
    pub fn reads_another_map(&self) -> bool {
        (self.scripted.as_ref()).is_some_and(|runs| runs.form != FileForm::RIGHT)
            || (self.walk()).is_some_and(|walk| walk.transposed.is_some() || walk.misreads_map)
    }

    /// Each run with three tables that are not right.
    pub fn wrong_numbers(&self) -> impl Iterator<Item = (&CaseRun, &Judgement)> {
        self.cases.iter().filter_map(|case| {
            let judgement = case.judgement.as_ref()?;
            (judgement.has_tables() && !judgement.numbers.pass()).then_some((case, judgement))
        })
    }

    /// The program prints the same tables for every valid map, although the right tables differ.
    pub fn ignores_map(&self) -> bool {
        let mut printed = self.clearest_runs();
        printed.retain(|case| case.is_valid() && case.has_a_table());
        let mut right_outputs = printed.iter().map(|case| case.given.expected.output());
        printed.iter().map(|case| &case.tables).all_equal() && !right_outputs.all_equal()
    }
}

/// A buffer that `fgets` filled before the end of a row.
#[derive(Clone, Copy)]
pub struct ShortBuffer {
    pub size: u32,
    pub line: Option<u32>,
}
