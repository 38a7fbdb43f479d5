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

/// The program is stopped as soon as `is_enough` is true of its stdout.
pub fn capture(
    command: Command,
    limits: Limits,
    max_output: u64,
    is_enough: impl Fn(&[u8]) -> bool,
) -> io::Result<Captured> {
    let (mut program, pipes) = Supervised::start(command, limits)?;
    let stopper = program.stopper();
    let stderr = thread::Builder::new()
        .spawn(move || drain(pipes.stderr, max_output, &stopper, |_| false))?;
    let stdout = drain(pipes.stdout, max_output, &program.stopper(), is_enough);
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

fn drain(
    pipe: impl Read,
    limit: u64,
    stopper: &Stopper,
    is_enough: impl Fn(&[u8]) -> bool,
) -> Vec<u8> {
    let (mut pipe, mut bytes, mut chunk) = (pipe.take(limit + 1), Vec::new(), [0; 8192]);
    loop {
        match pipe.read(&mut chunk) {
            Ok(0) => return bytes,
            Ok(length) => bytes.extend(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(_) => break,
        }
        if bytes.len() as u64 > limit || is_enough(&bytes) {
            break;
        }
    }
    stopper.stop();
    bytes
}
