//! Running a program  to its end, and keeping what it printed.

use std::io::{self, Read};
use std::process::Command;
use std::thread;

use super::{End, Limits, Stopper, Supervised};

pub struct Captured {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub end: End,
    /// It was stopped for passing the limit on one of its streams.
    pub flooded: bool,
}

pub fn capture(command: Command, limits: Limits, max_output: u64) -> io::Result<Captured> {
    let (mut program, pipes) = Supervised::start(command, limits)?;
    let stopper = program.stopper();
    let stderr = thread::Builder::new().spawn(move || drain(pipes.stderr, max_output, &stopper))?;
    let stdout = drain(pipes.stdout, max_output, &program.stopper());
    let end = program.wait();
    let stderr = stderr.join().unwrap_or_default();
    let flooded = stdout.len().max(stderr.len()) as u64 > max_output;
    Ok(Captured {
        stdout,
        stderr,
        end,
        flooded,
    })
}

fn drain(pipe: impl Read, limit: u64, stopper: &Stopper) -> Vec<u8> {
    let mut bytes = Vec::new();
    if pipe.take(limit + 1).read_to_end(&mut bytes).is_err() || bytes.len() as u64 > limit {
        stopper.stop();
    }
    bytes
}
