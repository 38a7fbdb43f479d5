//! A watchdog thread for each child. The child's end is also the end of its output, so the caller's
//! blocking reads never hang.

use std::fs;
use std::io;
use std::path::Path;
use std::process::{ChildStdin, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::system::{self, Family};
use super::{End, Limits, Output, interrupt};

const SHORTEST_POLL: Duration = Duration::from_micros(200);
const LONGEST_POLL: Duration = Duration::from_millis(10);

/// The ids of the children under supervision. It is held while one starts.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a program that is about to be run. A child started meanwhile would inherit the open
/// file, and the system would refuse to run it as busy.
pub fn write_program(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _no_child_starts = running();
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

pub struct Pipes {
    /// `None` unless the command asked for a pipe there.
    pub stdin: Option<ChildStdin>,
    pub stdout: Output,
    pub stderr: Output,
}

/// Ends a program from any thread.
#[derive(Clone)]
pub struct Stopper(Sender<()>);

impl Stopper {
    pub fn stop(&self) {
        // The watchdog has gone if the program has.
        let _ = self.0.send(());
    }
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Supervised {
    stopper: Stopper,
    watchdog: Option<JoinHandle<End>>,
}

impl Supervised {
    /// The time limit is wall time.
    pub fn start(command: Command, mut limits: Limits) -> io::Result<(Self, Pipes)> {
        let (time_limit, started) = (limits.time.take(), Instant::now());
        Self::start_watched(command, limits, move |_| {
            (started.elapsed() >= time_limit?).then_some(End::TimedOut)
        })
    }

    /// `must_end` is asked again and again while the program runs.
    pub(super) fn start_watched(
        mut command: Command,
        limits: Limits,
        must_end: impl FnMut(&Family) -> Option<End> + Send + 'static,
    ) -> io::Result<(Self, Pipes)> {
        let is_gone = Arc::new(AtomicBool::new(false));
        let output = |pipe| Output {
            pipe,
            is_program_gone: is_gone.clone(),
        };
        let (mut tree, stdout, stderr) = {
            let mut running = running();
            #[cfg(target_os = "linux")]
            super::orphans::adopt();
            let (stdout, stderr) = (io::pipe()?, io::pipe()?);
            command.stdout(stdout.1).stderr(stderr.1);
            let family = Family::spawn(command, limits)?;
            running.push(family.child.id());
            (ProcessTree(family), output(stdout.0), output(stderr.0))
        };
        let pipes = Pipes {
            stdin: tree.0.child.stdin.take(),
            stdout,
            stderr,
        };
        let (stopper, stops) = mpsc::channel();
        let watchdog = thread::Builder::new().spawn(move || {
            let end = tree.watch(must_end, &stops);
            is_gone.store(true, Ordering::Release);
            end
        })?;
        Ok((
            Self {
                stopper: Stopper(stopper),
                watchdog: Some(watchdog),
            },
            pipes,
        ))
    }

    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Waits until the program has ended and all that it started is gone.
    pub fn wait(&mut self) -> End {
        match self.watchdog.take().map(JoinHandle::join) {
            Some(Ok(end)) => end,
            // A bug of ours must not be reported as the program's fault.
            Some(Err(bug)) => std::panic::resume_unwind(bug),
            None => End::Stopped,
        }
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.stopper.stop();
        self.wait();
    }
}

/// A child and its descendants, which die when this is dropped.
struct ProcessTree(Family);

impl ProcessTree {
    fn watch(
        mut self,
        mut must_end: impl FnMut(&Family) -> Option<End>,
        stops: &Receiver<()>,
    ) -> End {
        let started = Instant::now();
        loop {
            let pause = (started.elapsed() / 8).clamp(SHORTEST_POLL, LONGEST_POLL);
            let stop = stops.recv_timeout(pause) != Err(RecvTimeoutError::Timeout);
            match self.0.child.try_wait() {
                Ok(Some(status)) => return system::end_of(status),
                _ if interrupt::requested() => return End::Interrupted,
                _ if stop => return End::Stopped,
                _ => {}
            }
            if let Some(end) = must_end(&self.0) {
                return end;
            }
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.0.kill();
        let _ = self.0.child.wait();
        let mut running = running();
        running.retain(|&id| id != self.0.child.id());
        #[cfg(target_os = "linux")]
        super::orphans::kill_all_but(&running);
    }
}
