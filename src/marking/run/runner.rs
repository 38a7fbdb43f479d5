//! Running a program, as plain values in and out, so that marking can be tested on canned runs.

use std::sync::Arc;
use std::time::Duration;

use crate::process::{CommandLine, End, Limits};
use crate::text::{decode, excerpt, lines};

/// How tools say, in the C locale, that the machine ran short.
const SHORTAGES: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Read-only file system",
    "Too many open files",
    "Resource temporarily unavailable",
    "Cannot fork",
    "Cannot allocate memory",
    "out of memory",
    "Killed signal terminated",
    "Terminated signal terminated",
    "terminated with signal 9",
    "unable to execute command: Killed",
];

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

/// A command, run in a folder that holds only `files`. A build is a job too.
#[derive(Clone)]
pub struct Job<'a> {
    /// Why the job is run, in a few words. Only the log of `--log` reads it.
    pub purpose: String,
    /// What `rand()` is made to return, in words for that log. It is empty for the C library's own.
    pub draws: String,
    pub command: CommandLine,
    pub files: Vec<File>,
    pub stdin: Vec<u8>,
    pub limits: Limits,
    /// The files whose names end in one of these are read back after the run.
    pub keep: &'a [&'a str],
    /// A time-out is confirmed by a second run, and the program may sleep for a few seconds longer
    /// than its time limit. It is turned off once a program is known to hang.
    pub confirms_time_out: bool,
    /// The command is a compiler or another tool, and not a student's program.
    pub is_tool: bool,
    /// The job should succeed on any working machine.
    pub is_known_good: bool,
    /// The program shows its progress by changing this file.
    pub progress_file: Option<&'a str>,
    /// The run may time out after this long without progress.
    pub limit_without_progress: Option<Duration>,
    /// The run gets its whole time limit, even if the program is known to hang.
    pub gets_full_time: bool,
    /// An earlier run printed without end, so this run need not be allowed the whole limit on stdout.
    pub is_known_to_flood: bool,
}

impl Job<'_> {
    pub fn new(
        purpose: impl Into<String>,
        command: CommandLine,
        files: Vec<File>,
        limits: Limits,
    ) -> Self {
        Self {
            purpose: purpose.into(),
            draws: String::new(),
            command,
            files,
            stdin: Vec::new(),
            limits,
            keep: &[],
            confirms_time_out: true,
            is_tool: true,
            is_known_good: false,
            progress_file: None,
            limit_without_progress: None,
            gets_full_time: false,
            is_known_to_flood: false,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub end: End,
    /// The program was stopped for printing more than it was allowed.
    pub flooded: bool,
    /// The time that the program computed or slept. The machine's load is not in it.
    pub charged: Duration,
    /// The longest time that the program went without progress, and then made some.
    pub longest_pause: Duration,
    pub has_mostly_slept: bool,
    /// The run timed out before its whole limit, so it does not show that the program hangs.
    pub was_cut_short: bool,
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

    /// The line in which a compiler or a wrapper says that the machine ran short, or killed it.
    pub(super) fn report_of_shortage(&self) -> Option<String> {
        // A compiler also quotes the source, which may hold any words.
        let quotes_source = |line: &str| line.contains(['"', '#', '|']);
        // A source can make gcc reach our own limit on memory, and it then says how much it asked for.
        let is_greedy = |line: &str| {
            line.split(' ')
                .flat_map(str::parse::<u64>)
                .any(|bytes| bytes >= 1 << 29)
        };
        lines(&decode(&self.stderr))
            .filter(|line| SHORTAGES.iter().any(|sign| line.contains(sign)))
            .find(|line| !quotes_source(line) && !is_greedy(line))
            .map(String::from)
    }

    pub(super) fn silent(end: End) -> Self {
        Self {
            stdout: Vec::new(),
            stderr: Vec::new(),
            end,
            flooded: false,
            charged: Duration::ZERO,
            longest_pause: Duration::ZERO,
            has_mostly_slept: false,
            was_cut_short: false,
            kept: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn canned(stdout: &str, end: End) -> Self {
        Self {
            stdout: stdout.into(),
            ..Self::silent(end)
        }
    }
}

/// The last line on stderr, as the end of a sentence.
pub fn end_of_stderr(stderr: &[u8]) -> String {
    let text = decode(stderr);
    let last = lines(text.trim()).last();
    last.map(|line| format!(" (stderr ends \"{}\")", excerpt(line)))
        .unwrap_or_default()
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
