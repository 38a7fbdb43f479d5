//! The assignment's transcript, and the statistics as text or JSON.

use std::io::{self, Write};
use std::iter;

use serde_json::{Map, Value, json};

use super::city::SIDES;
use super::{Statistics, Voyage};
use crate::text::{counted, write_json};
use crate::walk::{Ending, Replay, Sampling, Step, UNWATCHED, Watcher};

/// Every step of every trial, then the average. Gives the number of draws taken.
pub fn write_transcript(
    out: &mut impl Write,
    voyage: Voyage,
    sampling: Sampling,
) -> io::Result<u128> {
    let replay = Replay {
        rules: &voyage.rules(),
        sampling,
        start: voyage.start,
        walks: 0..sampling.walks,
    };
    let steps = replay.run(
        iter::empty(),
        UNWATCHED,
        &mut Transcript {
            out: &mut *out,
            voyage,
        },
    )?;
    write_average(out, sampling.walks, steps as f64 / sampling.walks as f64)?;
    Ok(steps)
}

struct Transcript<W> {
    out: W,
    voyage: Voyage,
}

impl<W: Write> Watcher for Transcript<W> {
    fn begin(&mut self, trial: u64) -> io::Result<()> {
        let (x, y) = self.voyage.coordinates(self.voyage.start);
        writeln!(self.out, "Trial # {trial} Start: {x} {y}")
    }

    fn step(&mut self, _: u64, _: u128, step: Step) -> io::Result<()> {
        let (x, y) = self.voyage.coordinates(step.to);
        writeln!(self.out, "  {}: {x} {y}", step.direction.name())
    }

    fn end(&mut self, trial: u64, _: Ending, steps: u64) -> io::Result<()> {
        writeln!(self.out, "Trial # {trial} total steps = {steps}")
    }
}

fn write_average(out: &mut impl Write, trials: u64, mean: f64) -> io::Result<()> {
    writeln!(
        out,
        "Average # of steps over {}: {mean:.2}",
        counted(trials, "trial")
    )
}

/// A sample is summed up by its transcript's last line.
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
        writeln!(
            out,
            "Chance of leaving by the {} side: {percent:.2}%",
            side.name().to_lowercase()
        )?;
    }
    Ok(())
}

pub fn write_json_report(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    let Statistics {
        voyage, sampling, ..
    } = *statistics;
    let sides = SIDES.into_iter().zip(statistics.side_percents);
    let report = json!({
        "settings": {
            "city": [voyage.city.width, voyage.city.height],
            "start": voyage.coordinates(voyage.start),
            "exact": sampling.is_none(),
            "trials": sampling.map(|sampling| sampling.walks),
            "seed": sampling.map(|sampling| sampling.seed),
            "rng": sampling.map(|sampling| sampling.generator.name()),
        },
        "mean_steps": statistics.mean_steps,
        "sd_steps": statistics.sd_steps,
        "exit_percent": sides.map(|(side, percent)| (side.name().to_lowercase(), percent.into())).collect::<Map<String, Value>>(),
    });
    write_json(out, &report)
}
