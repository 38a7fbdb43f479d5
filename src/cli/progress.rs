//! A progress bar that shows only on a terminal, and only once a job has proved long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::progress::{NO_PROGRESS, Progress};

const QUIET_START: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// Fine enough to count the smallest share that a job reports.
const WHOLE: u64 = 1 << 60;

pub fn with_progress<T>(job: impl FnOnce(Progress) -> T) -> T {
    if !io::stderr().is_terminal() {
        return job(NO_PROGRESS);
    }
    let done = &AtomicU64::new(0);
    let (running, stopped) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let still_running = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_running(QUIET_START) {
                return;
            }
            let style =
                ProgressStyle::with_template("{spinner} {wide_bar} {percent:>3}%  {elapsed}");
            let bar = ProgressBar::new(WHOLE)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_elapsed(QUIET_START)
                .with_finish(ProgressFinish::AndClear);
            // A job that goes on to print once its counted work is done must not be drawn over.
            let unfinished = |&done: &u64| done < WHOLE - (WHOLE >> 20);
            while let Some(position) = Some(done.load(Ordering::Relaxed)).filter(unfinished) {
                bar.set_position(position);
                if !still_running(REDRAW) {
                    break;
                }
            }
        });
        let _running = running;
        job(&|share| {
            done.fetch_add((share * WHOLE as f64) as u64, Ordering::Relaxed);
        })
    })
}
