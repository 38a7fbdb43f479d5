//! Running a program to its end, and keeping what it printed.

use std::io::{self, Read};
use std::iter::zip;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::folder::is_overfull;
use super::meter::Meter;
use super::system::{Family, wait_for_close};
use super::{End, Excess, Limits, Output, Stopper, Supervised};

/// Most programs end sooner, and are never measured at all.
const BETWEEN_READINGS: Duration = Duration::from_millis(20);
/// The beginning of an endless output shows all that the rest would.
const KEPT_OF_FLOOD: usize = 64 << 10;
/// An unbuffered program that woke us at each write would take several times the processor time.
const PAUSE_AFTER_SMALL_READ: Duration = Duration::from_millis(1);
const SMALL_READ: usize = 4096;

/// What a captured program may use, beside its [`Limits`].
#[derive(Debug, Clone)]
pub struct Allowance {
    /// It may sleep for as long as its time limit, and this much longer.
    pub extra_sleep: Duration,
    /// For stdout, and again for stderr.
    pub output_bytes: u64,
    /// The program is stopped as soon as its stdout holds all that we would keep of a flood.
    pub is_known_to_flood: bool,
    /// For all the files in `folder`.
    pub folder_bytes: u64,
    pub folder: PathBuf,
    /// The program times out early if it is charged this much time without making progress.
    pub without_progress: Option<Duration>,
    /// A change in this file is progress.
    pub progress_file: Option<PathBuf>,
}

pub struct Captured {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub end: End,
    /// It was stopped for passing the limit on one of its streams.
    pub flooded: bool,
    /// The time that the program computed or slept, to within one reading.
    pub charged: Duration,
    pub longest_pause: Duration,
    pub has_mostly_slept: bool,
}

pub fn capture(command: Command, limits: Limits, allowance: Allowance) -> io::Result<Captured> {
    let overfills = move || {
        is_overfull(&allowance.folder, allowance.folder_bytes)
            .then_some(End::Overran(Excess::Files))
    };
    let meter = Arc::new(Mutex::new(Meter::new(limits.time, allowance.extra_sleep)));
    let must_end = {
        let (overfills, meter) = (overfills.clone(), meter.clone());
        let (mut last_reading, mut last_contents) = (None, None);
        move |family: &Family| {
            let gap = last_reading.get_or_insert_with(Instant::now).elapsed();
            if gap < BETWEEN_READINGS {
                return None;
            }
            last_reading = Some(Instant::now());
            let mut meter = meter.lock().ok()?;
            let end = overfills().or_else(|| meter.charge(family.usage(), gap));
            end.or_else(|| {
                let contents = (allowance.progress_file.as_ref()).and_then(|at| fs::read(at).ok());
                let has_progressed = contents != last_contents;
                last_contents = contents;
                (meter.time_without_progress(has_progressed) >= allowance.without_progress?)
                    .then_some(End::TimedOut)
            })
        }
    };
    let (mut program, pipes) = Supervised::start_watched(command, limits, must_end)?;
    let (limit, stopper) = (allowance.output_bytes as usize, program.stopper());
    let stdout_limit = match allowance.is_known_to_flood {
        true => KEPT_OF_FLOOD,
        false => limit,
    };
    let stderr = thread::Builder::new().spawn(move || drain(pipes.stderr, limit, &stopper))?;
    let stdout = drain(pipes.stdout, stdout_limit, &program.stopper());
    let end = program.wait();
    let mut streams = [stdout, stderr.join().unwrap_or_default()];
    // The result must not depend on how far the program got before we stopped it, or between two readings.
    let flood = zip(&streams, [stdout_limit, limit]).position(|(bytes, most)| bytes.len() > most);
    if let Some(flood) = flood {
        streams[flood].truncate(KEPT_OF_FLOOD);
        streams[1 - flood].clear();
    }
    let [stdout, stderr] = streams;
    let meter = meter.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(Captured {
        stdout,
        stderr,
        end: overfills().or(flood.map(|_| End::Stopped)).unwrap_or(end),
        flooded: flood.is_some(),
        charged: meter.charged(),
        has_mostly_slept: meter.has_mostly_slept(),
        longest_pause: meter.longest_pause,
    })
}

fn drain(mut output: Output, limit: usize, stopper: &Stopper) -> Vec<u8> {
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; 64 << 10]);
    while bytes.len() <= limit {
        match output.read(&mut buffer) {
            Ok(0) => return bytes,
            Ok(count) => {
                bytes.extend_from_slice(&buffer[..count]);
                if count < SMALL_READ {
                    wait_for_close(&output.pipe, PAUSE_AFTER_SMALL_READ);
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => break,
        }
    }
    stopper.stop();
    bytes
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::process::ScratchFolder;

    #[test]
    fn a_known_flood_is_stopped_before_the_limit_on_output() {
        let folder = ScratchFolder::new().unwrap();
        let run = |is_known_to_flood| {
            let mut command = Command::new("head");
            command.args(["-c", "100000", "/dev/zero"]);
            let allowance = Allowance {
                extra_sleep: Duration::ZERO,
                output_bytes: 100_000,
                is_known_to_flood,
                folder_bytes: 0,
                folder: folder.path().into(),
                without_progress: None,
                progress_file: None,
            };
            let captured = capture(command, Limits::default(), allowance).unwrap();
            (captured.end, captured.stdout.len())
        };
        assert_eq!(run(false), (End::Exited(0), 100_000));
        assert_eq!(run(true), (End::Stopped, 65_536));
    }
}
