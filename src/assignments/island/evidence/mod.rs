//! What the runs of one program showed. `experiments` gathers it, and `findings` judges it.

mod case_run;
pub mod maps;
mod observation;
pub mod sanitizer;
pub mod tables;
mod walk;

pub use case_run::CaseRun;
pub use observation::{FileForm, Observation, Trial};
pub use walk::*;

use crate::assignments::shim::Log;

#[derive(Default)]
pub struct Evidence {
    /// The real build's run on each scored case.
    pub cases: Vec<CaseRun>,
    /// The shim build's run on a case, where the real build crashed or missed the map.
    pub reruns: Vec<CaseRun>,
    /// Its numbers are right on the scored maps and on some more, which leaves no room for a fault in the walk.
    pub has_right_numbers: bool,
    /// What it called in a run that got as far as its walks.
    pub calls: Option<Log>,
    pub scripted: Scripted,
    /// `None` where the sanitizers do not work.
    pub sanitized: Option<Sanitized>,
}

#[derive(Default)]
pub enum Scripted {
    #[default]
    NotNeeded,
    /// The program does not build or start with the shim.
    Impossible,
    Done(Box<ScriptedRuns>),
}

pub struct ScriptedRuns {
    pub file_use: FileUse,
    /// The form of file that it accepts.
    pub form: FileForm,
    /// Its run on a map that few faults can spoil. `None` if it reads no file.
    pub baseline: Option<CaseRun>,
    pub walk: Option<WalkEvidence>,
}

/// How a program gets its map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileUse {
    Right,
    AsksFor(String),
    /// It opens no file, and does the same with no map at all.
    OpensNone,
    Unknown,
}

#[derive(Default)]
pub struct Sanitized {
    pub first_report: Option<SanitizerReport>,
    /// The log of a clean run that printed tables.
    pub clean_run: Option<Log>,
}

pub struct SanitizerReport {
    pub case_name: String,
    pub is_valid_map: bool,
    pub text: String,
    /// The baseline run, which comes near no edge, has no report.
    pub spares_baseline: bool,
}

impl Evidence {
    /// For each scored case, the run that shows best what the program does with it.
    pub fn clearest_runs(&self) -> Vec<&CaseRun> {
        let clearest = |real| self.rerun_of(real).unwrap_or(real);
        self.cases.iter().map(clearest).collect()
    }

    fn rerun_of(&self, real: &CaseRun) -> Option<&CaseRun> {
        self.reruns
            .iter()
            .find(|rerun| rerun.case.name == real.case.name)
    }

    pub fn scripted_runs(&self) -> Option<&ScriptedRuns> {
        match &self.scripted {
            Scripted::Done(runs) => Some(runs),
            _ => None,
        }
    }

    pub fn baseline(&self) -> Option<&CaseRun> {
        self.scripted_runs()?.baseline.as_ref()
    }

    pub fn walk(&self) -> Option<&WalkEvidence> {
        self.scripted_runs()?.walk.as_ref()
    }
}
