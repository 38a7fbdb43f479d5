//! The pipes to a running mouse program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Command, Log, Reply};
use crate::process::{CommandLine, End, Limits, Stopper, Supervised, unread_bytes};

const LONGEST_LINE: u64 = 64 << 10;
/// A program with this much of its replies unread is not going to read them. A pipe holds more.
const MOST_UNREAD: u64 = 24 << 10;
/// A program may be stopped with a few replies still on their way to it.
const FEW_REPLIES: u64 = 64;

/// Why no more commands will come.
pub(super) enum LinkError {
    /// The program has closed its stdout, ended, or been ended.
    Closed,
    NotReading,
    BadLine(String),
}

#[derive(Debug, Clone)]
pub struct Program {
    pub command: CommandLine,
    pub folder: PathBuf,
}

pub struct Link {
    process: Supervised,
    commands: BufReader<ChildStdout>,
    /// `None` once the program has closed its end.
    replies: Option<ChildStdin>,
    sent: u64,
    log: Log,
    log_reader: Option<JoinHandle<()>>,
    started: Instant,
    time_limit: Option<Duration>,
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
        let started = Instant::now();
        let (process, pipes) = Supervised::start(
            command,
            Limits {
                time: time_limit,
                ..Limits::default()
            },
        )?;
        let log = Log::default();
        let (filled, stopper, mut stderr) = (log.clone(), process.stopper(), pipes.stderr);
        let log_reader = thread::Builder::new().spawn(move || {
            filled.fill_from(&mut stderr);
            if filled.has_overflowed() {
                stopper.stop();
            }
        })?;
        let commands = BufReader::new(pipes.stdout);
        Ok(Self {
            process,
            commands,
            replies: pipes.stdin,
            sent: 0,
            log,
            log_reader: Some(log_reader),
            started,
            time_limit,
            line: Vec::new(),
        })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn stopper(&self) -> Stopper {
        self.process.stopper()
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub(super) fn receive(&mut self) -> Result<Command, LinkError> {
        self.line.clear();
        let length = self
            .commands
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut self.line)
            .map_err(|_| LinkError::Closed)?;
        match self.line.pop() {
            Some(b'\n') => {}
            _ if length as u64 == LONGEST_LINE => {
                return Err(LinkError::BadLine(
                    "it wrote a line of over 64 KiB; end each command with a newline".into(),
                ));
            }
            _ => return Err(LinkError::Closed),
        }
        self.line.retain(|&byte| byte != b'\r');
        Command::parse(&String::from_utf8_lossy(&self.line)).map_err(LinkError::BadLine)
    }

    /// The commands of a program that has gone still count, so that no result depends on who was quicker.
    pub(super) fn send(&mut self, reply: Reply) -> Result<(), LinkError> {
        let Some(pipe) = &mut self.replies else {
            return Ok(());
        };
        self.line.clear();
        let began = Instant::now();
        if writeln!(self.line, "{reply}")
            .and_then(|()| pipe.write_all(&self.line))
            .is_err()
        {
            self.replies = None;
            if self
                .time_limit
                .is_some_and(|limit| self.started.elapsed() >= limit && began.elapsed() > limit / 4)
            {
                return Err(LinkError::NotReading);
            }
        } else {
            let before = self.sent;
            self.sent += self.line.len() as u64;
            if before / MOST_UNREAD < self.sent / MOST_UNREAD && unread_bytes(pipe) >= MOST_UNREAD {
                return Err(LinkError::NotReading);
            }
        }
        Ok(())
    }

    pub(super) fn has_read_no_reply(&self) -> bool {
        self.sent >= FEW_REPLIES && self.replies.as_ref().map(unread_bytes) == Some(self.sent)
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
