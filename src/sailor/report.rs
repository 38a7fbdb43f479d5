//! The assignment's transcript, and the statistics as text or JSON.

use std::fmt::Display;
use std::io::{self, Write};
use std::iter;

use serde::Serialize;

use super::city::SIDES;
use super::{Statistics, Trial};
use crate::grid::Direction;
use crate::progress::NO_PROGRESS;
use crate::rng::Generator;
use crate::text::{Object, counted, write_json};
use crate::walk::{Ending, Replay, Sampling, Step, Watcher};

/// Every step of every trial, then the average. Returns the number of draws taken.
pub fn write_transcript(
    out: &mut impl Write,
    trial: Trial,
    sampling: Sampling,
) -> io::Result<u128> {
    let replay = Replay {
        rules: &trial.rules(),
        sampling,
        start: trial.start,
        walks: 0..sampling.walks,
    };
    let steps = replay.run(
        iter::empty(),
        NO_PROGRESS,
        &mut Transcript {
            out: &mut *out,
            trial,
        },
    )?;
    write_average(out, sampling.walks, steps as f64 / sampling.walks as f64)?;
    Ok(steps)
}

struct Transcript<W> {
    out: W,
    trial: Trial,
}

impl<W: Write> Watcher for Transcript<W> {
    fn begin(&mut self, trial: u64) -> io::Result<()> {
        let (x, y) = self.trial.coordinates(self.trial.start);
        writeln!(self.out, "{}", start_line(trial, [x, y]))
    }

    fn step(&mut self, _: u64, _: u128, step: Step) -> io::Result<()> {
        let (x, y) = self.trial.coordinates(step.to);
        writeln!(self.out, "{}", step_line(step.direction, [x, y]))
    }

    fn end(&mut self, trial: u64, _: Ending, steps: u64) -> io::Result<()> {
        writeln!(self.out, "{}", total_line(trial, steps))
    }
}

fn write_average(out: &mut impl Write, trials: u64, mean: f64) -> io::Result<()> {
    writeln!(out, "{}", average_line(trials, &format!("{mean:.2}")))
}

pub fn start_line(trial: impl Display, [x, y]: [impl Display; 2]) -> String {
    format!("Trial # {trial} Start: {x} {y}")
}

pub fn step_line(direction: Direction, [x, y]: [impl Display; 2]) -> String {
    format!("  {direction:?}: {x} {y}")
}

pub fn total_line(trial: impl Display, steps: impl Display) -> String {
    format!("Trial # {trial} total steps = {steps}")
}

pub fn average_line(trials: u64, mean: &str) -> String {
    format!(
        "Average # of steps over {}: {mean}",
        counted(trials, "trial")
    )
}

/// For a sample, this is the last line of its transcript.
pub fn write_text(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    if let Some(sampling) = statistics.sampling {
        return write_average(out, sampling.walks, statistics.mean_steps);
    }
    writeln!(out, "Mean # of steps: {:.2}", statistics.mean_steps)?;
    writeln!(
        out,
        "Standard deviation of steps: {:.2}",
        statistics.sd_steps
    )?;
    for (side, percent) in SIDES.into_iter().zip(statistics.side_percents) {
        writeln!(out, "Chance of leaving by the {side} side: {percent:.2}%")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Report {
    settings: SailorSettingsJson,
    mean_steps: f64,
    sd_steps: f64,
    exit_percent: Object<String, f64>,
}

#[derive(Serialize)]
struct SailorSettingsJson {
    city: [usize; 2],
    start: (usize, usize),
    exact: bool,
    trials: Option<u64>,
    seed: Option<u32>,
    rng: Option<Generator>,
}

pub fn write_json_report(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    let (trial, sampling) = (statistics.trial, statistics.sampling);
    let sides = SIDES.map(|side| side.to_string()).into_iter();
    let report = Report {
        settings: SailorSettingsJson {
            city: [trial.city.width, trial.city.height],
            start: trial.coordinates(trial.start),
            exact: sampling.is_none(),
            trials: sampling.map(|sampling| sampling.walks),
            seed: sampling.map(|sampling| sampling.seed),
            rng: sampling.map(|sampling| sampling.generator),
        },
        mean_steps: statistics.mean_steps,
        sd_steps: statistics.sd_steps,
        exit_percent: Object(sides.zip(statistics.side_percents).collect()),
    };
    write_json(out, &report)
}
