//! The log of `--log`: each student's builds and runs, for a person to read.

use std::fmt::Display;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Job, MachineError, Run, Runner};
use crate::process::{End, exit_phrase};
use crate::text::{decode, escaped};

/// A longer input or output is cut, because an endless loop prints a megabyte in every run.
const MOST_BYTES_SHOWN: usize = 64 << 10;

/// The default log keeps nothing.
#[derive(Default)]
pub struct RunLog(Mutex<Spool>);

/// Threads add their texts to one temporary file, in any order.
#[derive(Default)]
struct Spool {
    file: Option<fs::File>,
    /// Each part has a heading, and the offset and length of each of its texts.
    parts: Vec<(String, Vec<(u64, u64)>)>,
    /// A failure to log must change no result, so the error waits until the log is written.
    error: Option<io::Error>,
}

/// One student's part of the log. As a [`Runner`], it logs each job that it passes on.
pub struct StudentLog<'a> {
    log: &'a RunLog,
    number: usize,
    runner: &'a dyn Runner,
}

impl RunLog {
    pub fn new() -> io::Result<Self> {
        let log = Self::default();
        log.spool().file = Some(tempfile::tempfile()?);
        Ok(log)
    }

    fn spool(&self) -> MutexGuard<'_, Spool> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The parts are written in the order of these calls.
    pub fn open_for<'a>(&'a self, student: impl Display, runner: &'a dyn Runner) -> StudentLog<'a> {
        let parts = &mut self.spool().parts;
        parts.push((escaped(&student.to_string()), Vec::new()));
        StudentLog {
            log: self,
            number: parts.len() - 1,
            runner,
        }
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let spool = std::mem::take(&mut *self.spool());
        let (Some(file), None) = (&mut spool.file.as_ref(), &spool.error) else {
            return spool.error.map_or(Ok(()), Err);
        };
        for (heading, texts) in spool.parts {
            writeln!(out, "==== {heading} ====\n")?;
            if texts.is_empty() {
                writeln!(out, "Nothing was built or run.\n")?;
            }
            for (offset, length) in texts {
                file.seek(SeekFrom::Start(offset))?;
                io::copy(&mut file.take(length), out)?;
            }
        }
        Ok(())
    }
}

impl StudentLog<'_> {
    pub fn note(&self, line: &str) {
        self.add(&format!("{}\n\n", escaped(line)));
    }

    fn add(&self, text: &str) {
        let spool = &mut *self.log.spool();
        let Some(file) = &mut spool.file else { return };
        let offset = file.stream_position();
        match file.write_all(text.as_bytes()).and(offset) {
            Ok(at) => spool.parts[self.number].1.push((at, text.len() as u64)),
            Err(error) => spool.error = Some(error),
        }
    }
}

impl Runner for StudentLog<'_> {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        let outcome = self.runner.run(job);
        if self.log.spool().file.is_some() {
            self.add(&described(job, &outcome));
        }
        outcome
    }
}

fn described(job: &Job, outcome: &Result<Run, MachineError>) -> String {
    let mut lines = vec![format!("-- {}", job.purpose)];
    lines.push(format!("command: {}", job.command.in_full()));
    // A tool's files are sources and objects. A program's binary files are code, or scripted draws.
    for file in job.files.iter().filter(|_| !job.is_tool) {
        if !file.is_executable && !decode(&file.bytes).contains('\0') {
            lines.extend(quoted(&format!("file {}", file.name), &file.bytes));
        }
    }
    let stream = |name, bytes: &[u8]| quoted(name, bytes).filter(|_| !bytes.is_empty()).collect();
    lines.append(&mut stream("stdin", &job.stdin));
    lines.extend((!job.draws.is_empty()).then(|| format!("draws: {}", job.draws)));
    match outcome {
        Ok(run) => {
            lines.push(format!("end: {}", ending(run)));
            lines.append(&mut stream("stdout", &run.stdout));
            lines.append(&mut stream("stderr", &run.stderr));
        }
        Err(error) => lines.push(format!("end: this machine failed: {error}")),
    }
    String::from_iter(lines.iter().map(|line| escaped(line) + "\n")) + "\n"
}

/// The margin keeps a program's output from passing for a line of the log.
fn quoted(name: &str, bytes: &[u8]) -> impl Iterator<Item = String> {
    let (shown, rest) = bytes.split_at(bytes.len().min(MOST_BYTES_SHOWN));
    let (text, mut lines) = (decode(shown), vec![format!("{name}:")]);
    lines.extend(
        text.split_terminator('\n')
            .map(|line| format!("  | {line}")),
    );
    lines.extend((!rest.is_empty()).then(|| format!("  and {} more bytes", rest.len())));
    lines.into_iter()
}

fn ending(run: &Run) -> String {
    match run.end {
        _ if run.flooded => "it was stopped for printing too much".into(),
        End::Exited(status) => exit_phrase(status),
        End::Crashed(signal) => signal.phrase(),
        End::TimedOut if run.was_cut_short => "it hung before, so we stopped it early".into(),
        End::TimedOut => "it was still running at the time limit".into(),
        End::Stopped | End::Interrupted => "the marker stopped it early".into(),
        End::Overran(excess) => excess.to_string(),
        End::NotStarted(code) => format!("it did not start (system error {code})"),
    }
}
