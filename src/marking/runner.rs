//! Running a program, as plain values in and out, so that marking can be tested on canned runs.

use std::sync::Arc;

use crate::process::{CommandLine, End, Limits};

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub is_executable: bool,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.as_ref().into(),
            is_executable: false,
        }
    }
}

type OutputTest<'a> = &'a (dyn Fn(&[u8]) -> bool + Sync);

/// A command, run in a folder that holds only `files`. A build is a job too.
#[derive(Clone)]
pub struct Job<'a> {
    pub command: CommandLine,
    pub files: Vec<File>,
    pub stdin: Vec<u8>,
    pub limits: Limits,
    /// The files whose names end in one of these are read back after the run.
    pub keep: &'a [&'a str],
    /// A time-out is confirmed by a second run. Turn this off once a program is known to hang.
    pub confirms_time_out: bool,
    /// The program is stopped as soon as this is true of its output. It saves waiting for one that hangs.
    pub is_enough: Option<OutputTest<'a>>,
}

impl Job<'_> {
    pub fn new(command: CommandLine, files: Vec<File>, limits: Limits) -> Self {
        Self {
            command,
            files,
            stdin: Vec::new(),
            limits,
            keep: &[],
            confirms_time_out: true,
            is_enough: None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub end: End,
    /// It was stopped for printing more than [`super::MAX_OUTPUT_BYTES`].
    pub flooded: bool,
    /// The files that [`Job::keep`] asked for.
    pub kept: Vec<File>,
}

impl Run {
    /// `None` unless the program ended by itself.
    pub fn status(&self) -> Option<i32> {
        match self.end {
            End::Exited(status) if !self.flooded => Some(status),
            _ => None,
        }
    }

    #[cfg(test)]
    pub fn canned(stdout: &str, end: End) -> Self {
        Self {
            stdout: stdout.into(),
            stderr: Vec::new(),
            end,
            flooded: false,
            kept: Vec::new(),
        }
    }
}

/// A fault of the marker's own machine or flags, which no student may lose marks for.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct MachineError(pub String);

pub trait Runner: Sync {
    fn run(&self, job: &Job) -> Result<Run, MachineError>;
}

#[cfg(test)]
impl<F: Fn(&Job) -> Run + Sync> Runner for F {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        Ok(self(job))
    }
}
