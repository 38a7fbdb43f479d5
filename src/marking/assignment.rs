//! All that the marker asks of an assignment.

use super::{Built, MachineError, Marks, Runner, Toolchain};

/// One submission, built and ready to be tried.
pub struct Bench<'a> {
    pub runner: &'a dyn Runner,
    /// `None` for an executable, and where nothing was handed in.
    pub source: Option<&'a [u8]>,
    pub built: &'a Built,
}

pub trait Assignment: Sync {
    fn toolchain(&self) -> &Toolchain;

    /// Work that all the sources share, done once before marking. It is skipped if there are none.
    fn prepare(&mut self, _runner: &dyn Runner) -> Result<(), MachineError> {
        Ok(())
    }

    /// Also called when there is no program, so that every submission has the same cases and rules.
    fn mark(&self, bench: &Bench) -> Result<Marks, MachineError>;
}
