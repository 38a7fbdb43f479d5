//! Learns once that a program hangs, so that it does not cost the whole time limit in every run.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::{Job, MachineError, Run, Runner};
use crate::process::{End, Limits};

/// This many inputs each get the whole time limit, and only the first gets a second try.
const FULL_TIME_OUTS: u32 = 2;
/// A program that hangs while it makes progress is cut short too, after this many time-outs.
const MOST_TIME_OUTS: u32 = 5;
/// A later run may go without progress for this fraction of the limit.
const SHORT_FRACTION: u32 = 32;
/// A later run still gets this many times as long as the slowest run that ended, or the longest pause.
const MARGIN: u32 = 4;

/// Runs one student's programs. Builds and other tools pass through unchanged.
pub struct HangLimiter<'a> {
    runner: &'a dyn Runner,
    /// No run gets less than this, which is what the language needs to start a program.
    shortest_limit: Duration,
    history: Mutex<History>,
}

#[derive(Clone, Copy, Default)]
struct History {
    time_outs: u32,
    slowest: Duration,
    /// A run whose progress we can see has had its whole limit, so we know how long the program pauses.
    knows_pauses: bool,
}

impl<'a> HangLimiter<'a> {
    pub fn new(runner: &'a dyn Runner, shortest_limit: Duration) -> Self {
        Self {
            runner,
            shortest_limit,
            history: Mutex::default(),
        }
    }
}

impl Runner for HangLimiter<'_> {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        if job.is_tool {
            return self.runner.run(job);
        }
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let History {
            time_outs,
            slowest,
            knows_pauses,
        } = *history;
        let (whole, shows_progress) = (job.limits.time, job.progress_file.is_some());
        let gets_full_time = job.gets_full_time || (shows_progress && !knows_pauses);
        let short = whole
            .filter(|_| time_outs >= FULL_TIME_OUTS && !gets_full_time)
            .map(|limit| {
                (limit / SHORT_FRACTION)
                    .max(self.shortest_limit)
                    .max(MARGIN * slowest)
                    .min(limit)
            });
        let time = short.filter(|_| time_outs >= MOST_TIME_OUTS).or(whole);
        let mut run = self.runner.run(&Job {
            limits: Limits { time, ..job.limits },
            limit_without_progress: short,
            confirms_time_out: job.confirms_time_out && time_outs == 0,
            ..job.clone()
        })?;
        run.was_cut_short =
            run.end == End::TimedOut && short.is_some() && Some(run.charged) < whole;
        history.knows_pauses |= shows_progress;
        history.slowest = slowest.max(run.longest_pause);
        match run.end {
            End::TimedOut if run.was_cut_short || job.gets_full_time => {}
            End::TimedOut => history.time_outs += 1,
            _ => history.slowest = slowest.max(run.charged),
        }
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::Program;

    #[test]
    fn a_program_that_hangs_is_waited_for_twice() {
        let given = Mutex::new(Vec::new());
        let hangs = |job: &Job| {
            let limit = job.limit_without_progress.or(job.limits.time).unwrap();
            let mut given = given.lock().unwrap();
            given.push((limit.as_secs(), job.confirms_time_out));
            Run::canned("", End::TimedOut)
        };
        let hang_limiter = HangLimiter::new(&hangs, Duration::ZERO);
        let limits = Limits {
            time: Some(Duration::from_secs(32)),
            ..Limits::default()
        };
        let job = Program::executable("program", b"").job("", [], limits);
        let cut_short = [false, false, false, true].map(|is_tool| {
            let job = Job {
                is_tool,
                ..job.clone()
            };
            hang_limiter.run(&job).unwrap().was_cut_short
        });
        assert_eq!(cut_short, [false, false, true, false]);
        assert_eq!(
            *given.lock().unwrap(),
            [(32, true), (32, false), (1, false), (32, true)]
        );
    }
}
