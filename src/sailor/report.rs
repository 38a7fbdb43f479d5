//! The assignment's transcript, and the statistics as text or JSON.

use std::fmt::Display;
use std::io::{self, Write};
use std::iter;

use serde_json::json;

use super::city::SIDES;
use super::{Statistics, Trial};
use crate::grid::Direction;
use crate::progress::NO_PROGRESS;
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
    let mut transcript = Transcript { out, trial };
    let steps = replay.run(iter::empty(), NO_PROGRESS, &mut transcript)?;
    write_average(out, sampling.walks, steps as f64 / sampling.walks as f64)?;
    Ok(steps)
}

struct Transcript<'a, W> {
    out: &'a mut W,
    trial: Trial,
}

impl<W: Write> Watcher for Transcript<'_, W> {
    fn begin(&mut self, trial: u64) -> io::Result<()> {
        let start = self.trial.coordinates(self.trial.start);
        writeln!(self.out, "{}", start_line(trial, start))
    }

    fn step(&mut self, _: u64, _: u128, step: Step) -> io::Result<()> {
        let to = self.trial.coordinates(step.to);
        writeln!(self.out, "{}", step_line(step.direction, to))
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
    let trials = counted(trials, "trial");
    format!("Average # of steps over {trials}: {mean}")
}

/// For a sample, this is the last line of its transcript.
pub fn write_text(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    if let Some(sampling) = statistics.sampling {
        return write_average(out, sampling.walks, statistics.mean_steps);
    }
    let (mean, sd) = (statistics.mean_steps, statistics.sd_steps);
    writeln!(out, "Mean # of steps: {mean:.2}")?;
    writeln!(out, "Standard deviation of steps: {sd:.2}")?;
    for (side, percent) in SIDES.into_iter().zip(statistics.side_percents) {
        writeln!(out, "Chance of leaving by the {side} side: {percent:.2}%")?;
    }
    Ok(())
}

pub fn write_json_report(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    let (trial, sampling) = (statistics.trial, statistics.sampling);
    let sides = SIDES.map(|side| side.to_string()).into_iter();
    let report = json!({
        "settings": {
            "city": [trial.city.width, trial.city.height],
            "start": trial.coordinates(trial.start),
            "exact": sampling.is_none(),
            "trials": sampling.map(|sampling| sampling.walks),
            "seed": sampling.map(|sampling| sampling.seed),
            "rng": sampling.map(|sampling| sampling.generator),
        },
        "mean_steps": statistics.mean_steps,
        "sd_steps": statistics.sd_steps,
        "exit_percent": Object(sides.zip(statistics.side_percents).collect()),
    });
    write_json(out, &report)
}
