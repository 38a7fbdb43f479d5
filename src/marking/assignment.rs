//! All that the marker asks of an assignment.

use super::{Assessment, Built, MachineError, Runner, Toolchain};

pub struct BuiltSubmission<'a> {
    pub runner: &'a dyn Runner,
    /// `None` for an executable, and where nothing was handed in.
    pub source: Option<&'a [u8]>,
    pub built: &'a Built,
}

pub trait Assignment: Sync {
    fn toolchain(&self) -> &Toolchain;

    /// Every setting that a finding can depend on, as text. The weights are not among them.
    fn settings(&self) -> String;

    /// Work that all the sources share, done once before marking. It is skipped if there are none.
    fn prepare(&mut self, _runner: &dyn Runner) -> Result<(), MachineError> {
        Ok(())
    }

    /// What this machine could not test, and why. Call this after marking.
    fn shortcomings(&self) -> Option<String> {
        None
    }

    /// What else this machine's tools could not show, such as lines of source. Call this after marking.
    fn tool_limits(&self) -> Vec<String> {
        Vec::new()
    }

    /// Tries the tools that [`Self::shortcomings`] reports on, which are otherwise tried when first needed.
    fn try_tools(&self, _runner: &dyn Runner) -> Result<(), MachineError> {
        Ok(())
    }

    /// This is called even where there is no program, so that every submission has the same cases.
    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError>;
}
