//! Learns once that a program hangs, so that it does not cost the whole time limit in every run.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Job, MachineError, Run, Runner};
use crate::process::{End, Limits};

/// This many inputs each get the whole time limit, and only the first gets a second try.
const FULL_TIME_OUTS: u32 = 2;
/// Later runs get this fraction of the limit.
const SHORT_FRACTION: u32 = 16;
/// They still get this many times as long as the slowest run that ended.
const MARGIN: u32 = 4;

/// Runs one student's programs. Builds and other tools pass through unchanged.
pub struct Patience<'a> {
    runner: &'a dyn Runner,
    /// No run gets less than this, which is what the language needs to start a program.
    shortest_limit: Duration,
    history: Mutex<History>,
}

#[derive(Clone, Copy, Default)]
struct History {
    time_outs: u32,
    slowest: Duration,
}

impl<'a> Patience<'a> {
    pub fn new(runner: &'a dyn Runner, shortest_limit: Duration) -> Self {
        Self {
            runner,
            shortest_limit,
            history: Mutex::default(),
        }
    }
}

impl Runner for Patience<'_> {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        if job.is_tool {
            return self.runner.run(job);
        }
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let History { time_outs, slowest } = *history;
        let shortened = |limit: Duration| {
            (limit / SHORT_FRACTION)
                .max(self.shortest_limit)
                .max(MARGIN * slowest)
                .min(limit)
        };
        let time = job.limits.time.map(|limit| {
            if time_outs < FULL_TIME_OUTS {
                limit
            } else {
                shortened(limit)
            }
        });
        let started = Instant::now();
        let run = self.runner.run(&Job {
            limits: Limits { time, ..job.limits },
            confirms_time_out: job.confirms_time_out && time_outs == 0,
            ..job.clone()
        })?;
        match run.end {
            End::TimedOut => history.time_outs += 1,
            _ => history.slowest = slowest.max(started.elapsed()),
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
            given
                .lock()
                .unwrap()
                .push((job.limits.time.unwrap().as_secs(), job.confirms_time_out));
            Run::canned("", End::TimedOut)
        };
        let patience = Patience::new(&hangs, Duration::ZERO);
        let limits = Limits {
            time: Some(Duration::from_secs(32)),
            ..Limits::default()
        };
        let job = Program::executable("program", b"").job("", [], limits);
        for is_tool in [false, false, false, true] {
            patience
                .run(&Job {
                    is_tool,
                    ..job.clone()
                })
                .unwrap();
        }
        assert_eq!(
            *given.lock().unwrap(),
            [(32, true), (32, false), (2, false), (32, true)]
        );
    }
}
