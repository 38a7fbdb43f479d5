//! Running a program to its end, and keeping what it printed.

use std::io::{self, Read};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use super::folder::is_overfull;
use super::meter::Meter;
use super::system::Family;
use super::{End, Excess, Limits, Stopper, Supervised};

/// Most programs end sooner, and are never measured at all.
const BETWEEN_READINGS: Duration = Duration::from_millis(20);

/// What a captured program may use, beside its [`Limits`].
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    /// It may sleep for as long as its time limit, and this much longer.
    pub extra_sleep: Duration,
    /// For stdout, and again for stderr.
    pub output_bytes: u64,
    /// For all the files in the folder that it starts in.
    pub folder_bytes: u64,
}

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
    allowance: Allowance,
    is_enough: impl Fn(&[u8]) -> bool,
) -> io::Result<Captured> {
    let folder = command.get_current_dir().map(ToOwned::to_owned);
    let overfills = move || {
        is_overfull(folder.as_ref()?, allowance.folder_bytes).then_some(End::Overran(Excess::Files))
    };
    let must_end = {
        let (overfills, mut last_reading) = (overfills.clone(), None);
        let mut meter = Meter::new(limits.time, allowance.extra_sleep);
        move |family: &Family| {
            let gap = last_reading.get_or_insert_with(Instant::now).elapsed();
            if gap < BETWEEN_READINGS {
                return None;
            }
            last_reading = Some(Instant::now());
            overfills().or_else(|| meter.charge(family.usage(), gap))
        }
    };
    let (mut program, pipes) = Supervised::start_watched(command, limits, must_end)?;
    let max_output = allowance.output_bytes;
    let stopper = program.stopper();
    let stderr = thread::Builder::new()
        .spawn(move || drain(pipes.stderr, max_output, &stopper, |_| false))?;
    let stdout = drain(pipes.stdout, max_output, &program.stopper(), is_enough);
    let end = program.wait();
    // The result must not depend on whether the program ended between two readings.
    let end = overfills().unwrap_or(end);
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
