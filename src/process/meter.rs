//! Charges a program for the time that it computes or sleeps, but not for waiting for a core.

use std::time::Duration;

use super::{End, Excess};

pub const MAX_PROCESSES: u64 = 1000;
/// A longer gap between two readings means that we were suspended or starved ourselves.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// A program that may be waiting for a core gets this many times as long as one that sleeps.
const BENEFIT_OF_DOUBT: u32 = 5;

/// One reading of a program and all that it started.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub processor_time: Duration,
    /// False where the system does not say.
    pub is_runnable: bool,
    /// The system does not say whether it is runnable, and no core is idle.
    pub may_be_waiting: bool,
    pub processes: u64,
}

#[derive(Debug)]
pub struct Meter {
    max_processor_time: Duration,
    max_sleep: Duration,
    processor_time: Duration,
    sleep: Duration,
    waiting: Duration,
    /// The time that had been charged when the program last made progress.
    last_progress: Duration,
    /// The longest time without progress that ended in progress.
    pub longest_pause: Duration,
}

impl Meter {
    /// A program may sleep for as long as it may compute, and for `extra_sleep` more.
    pub fn new(limit: Option<Duration>, extra_sleep: Duration) -> Self {
        let limit = limit.unwrap_or(Duration::MAX);
        Self {
            max_processor_time: limit,
            max_sleep: limit.saturating_add(extra_sleep),
            processor_time: Duration::ZERO,
            sleep: Duration::ZERO,
            waiting: Duration::ZERO,
            last_progress: Duration::ZERO,
            longest_pause: Duration::ZERO,
        }
    }

    /// Takes a reading made `gap` after the last, and says whether the program must end.
    pub fn charge(&mut self, usage: Usage, gap: Duration) -> Option<End> {
        let gap = gap.min(LONGEST_GAP);
        if usage.processor_time > self.processor_time {
            self.processor_time = usage.processor_time;
        } else if usage.is_runnable {
            self.waiting += gap;
        } else if usage.may_be_waiting {
            self.sleep += gap / BENEFIT_OF_DOUBT;
        } else {
            self.sleep += gap;
        }
        if usage.processes > MAX_PROCESSES {
            Some(End::Overran(Excess::Processes))
        } else if self.processor_time >= self.max_processor_time || self.sleep >= self.max_sleep {
            Some(End::TimedOut)
        } else {
            (self.waiting >= self.max_waiting()).then_some(End::Overran(Excess::Waiting))
        }
    }

    /// macOS does not tell computing from sleep.
    pub fn has_mostly_slept(&self) -> bool {
        !cfg!(target_os = "macos") && self.sleep > self.processor_time
    }

    pub fn charged(&self) -> Duration {
        self.processor_time + self.sleep
    }

    /// The time charged since the last reading at which the program had made progress.
    pub fn time_without_progress(&mut self, has_progressed: bool) -> Duration {
        if has_progressed {
            self.longest_pause = self.longest_pause.max(self.charged() - self.last_progress);
            self.last_progress = self.charged();
        }
        self.charged() - self.last_progress
    }

    /// Only so that marking always ends, even on a disk that never answers.
    fn max_waiting(&self) -> Duration {
        let usual = self.max_processor_time.saturating_mul(100);
        usual.max(Duration::from_secs(60))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TENTH: Duration = Duration::from_millis(100);

    /// When and how a program ends under a limit of 2 s, with a reading every tenth of a second.
    fn fate(reading: impl Fn(u32) -> (Duration, bool)) -> (u32, End) {
        let mut meter = Meter::new(Some(20 * TENTH), 50 * TENTH);
        let end_at = |tenths| {
            let (processor_time, is_runnable) = reading(tenths);
            let usage = Usage {
                processor_time,
                is_runnable,
                ..Usage::default()
            };
            Some((tenths, meter.charge(usage, TENTH)?))
        };
        (1..).find_map(end_at).unwrap()
    }

    #[test]
    fn waiting_for_a_core_is_not_charged() {
        assert_eq!(fate(|now| (now * TENTH, true)), (20, End::TimedOut));
        assert_eq!(fate(|now| (now / 30 * TENTH, true)), (600, End::TimedOut));
        assert_eq!(
            fate(|_| (Duration::ZERO, true)),
            (2000, End::Overran(Excess::Waiting))
        );
    }

    #[test]
    fn sleep_has_a_limit_of_its_own() {
        assert_eq!(fate(|_| (Duration::ZERO, false)), (70, End::TimedOut));
        assert_eq!(
            fate(|now| (Duration::ZERO, now <= 100)),
            (170, End::TimedOut)
        );
    }

    #[test]
    fn a_busy_machine_that_does_not_say_who_waits_allows_five_times_as_long() {
        let mut meter = Meter::new(Some(20 * TENTH), Duration::ZERO);
        let usage = Usage {
            may_be_waiting: true,
            ..Usage::default()
        };
        let end = (1..).find(|_| meter.charge(usage, TENTH).is_some());
        assert_eq!(end, Some(100));
    }

    #[test]
    fn a_night_with_the_lid_closed_is_not_charged() {
        let mut meter = Meter::new(Some(20 * TENTH), Duration::ZERO);
        assert_eq!(
            meter.charge(Usage::default(), Duration::from_secs(30_000)),
            None
        );
    }
}
