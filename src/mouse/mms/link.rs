//! The pipes to a running mouse program.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Command, Log, Reply};
use crate::process::{CommandLine, End, Limits, Output, Stopper, Supervised, unread_bytes};

/// The rest of a longer line is dropped.
const LONGEST_LINE: usize = 64 << 10;
/// A program with this much of its replies unread is not going to read them. A pipe holds more.
const MAX_UNREAD_BYTES: u64 = 24 << 10;
/// A sound program may be stopped before it has read this much.
const BYTES_IN_TRANSIT: u64 = 64;

pub(super) const NOT_READING: &str =
    "it does not read its replies; read a line from stdin after each command that has one";

pub struct Program {
    pub command: CommandLine,
    pub folder: PathBuf,
}

pub struct Link {
    process: Supervised,
    commands: BufReader<Output>,
    /// `None` once the program has closed its end.
    replies: Option<ChildStdin>,
    sent: u64,
    pub log: Log,
    log_reader: Option<JoinHandle<()>>,
    started: Instant,
    time_limit: Option<Duration>,
    /// The part of a command that has arrived so far.
    line: Vec<u8>,
}

impl Link {
    /// The error says why the program cannot start.
    pub fn start(program: &Program, time_limit: Option<Duration>) -> Result<Self, String> {
        Self::try_start(program, time_limit).map_err(|error| {
            let name = program.command.to_string();
            let is_in_folder = error.kind() == io::ErrorKind::NotFound
                && !name.contains('/')
                && program.folder.join(&name).is_file();
            let hint = if is_in_folder {
                format!("; write ./{name} for the one in its folder")
            } else {
                String::new()
            };
            format!("cannot start {name}: {error}{hint}")
        })
    }

    fn try_start(program: &Program, time_limit: Option<Duration>) -> io::Result<Self> {
        let mut command = program.command.in_folder(&program.folder);
        command.stdin(Stdio::piped());
        let limits = Limits {
            time: time_limit,
            ..Limits::default()
        };
        let started = Instant::now();
        let (process, pipes) = Supervised::start(command, limits)?;
        let log = Log::default();
        let (filled, stopper, mut stderr) = (log.clone(), process.stopper(), pipes.stderr);
        let log_reader = thread::Builder::new().spawn(move || {
            filled.fill_from(&mut stderr);
            if filled.has_overflowed() {
                stopper.stop();
            }
        })?;
        Ok(Self {
            process,
            commands: BufReader::new(pipes.stdout),
            replies: pipes.stdin,
            sent: 0,
            log,
            log_reader: Some(log_reader),
            started,
            time_limit,
            line: Vec::new(),
        })
    }

    pub fn stopper(&self) -> Stopper {
        self.process.stopper()
    }

    /// Whether the output so far ends in the middle of a line.
    pub(super) fn has_unfinished_line(&self) -> bool {
        !self.line.is_empty()
    }

    /// `None` once the program has closed its stdout, ended, or been ended.
    pub(super) fn receive(&mut self) -> Option<Command> {
        loop {
            let bytes = match self.commands.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return None,
                Ok(bytes) => bytes,
            };
            let end = bytes.iter().position(|&byte| byte == b'\n');
            let length = end.unwrap_or(bytes.len());
            self.line
                .extend(&bytes[..length.min(LONGEST_LINE - self.line.len())]);
            self.commands.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                self.line.retain(|&byte| byte != b'\r');
                let command = Command::parse(&String::from_utf8_lossy(&self.line));
                self.line.clear();
                return Some(command);
            }
        }
    }

    /// The error says why the program must be stopped. A closed pipe is no error: the program's
    /// remaining commands still count, so that results do not depend on timing.
    pub(super) fn send(&mut self, reply: Reply) -> Result<(), &'static str> {
        let Some(pipe) = &mut self.replies else {
            return Ok(());
        };
        let (line, began) = (format!("{reply}\n"), Instant::now());
        if pipe.write_all(line.as_bytes()).is_err() {
            self.replies = None;
            // A write that blocked until the time limit shows that the pipe was full.
            if self
                .time_limit
                .is_some_and(|limit| self.started.elapsed() >= limit && began.elapsed() > limit / 4)
            {
                return Err(NOT_READING);
            }
        } else {
            let before = self.sent;
            self.sent += line.len() as u64;
            if before / MAX_UNREAD_BYTES < self.sent / MAX_UNREAD_BYTES
                && unread_bytes(pipe) >= MAX_UNREAD_BYTES
            {
                return Err(NOT_READING);
            }
        }
        Ok(())
    }

    pub(super) fn has_read_no_reply(&self) -> bool {
        self.sent >= BYTES_IN_TRANSIT && self.replies.as_ref().map(unread_bytes) == Some(self.sent)
    }

    /// Waits for the program's end, and for the last of its log.
    pub(super) fn wait(&mut self) -> End {
        let end = self.process.wait();
        if let Some(reader) = self.log_reader.take() {
            let _ = reader.join();
        }
        end
    }
}
