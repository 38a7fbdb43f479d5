//! The `trace` command.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::flags::{MapFlags, WalkFlags, warn_of_repeats};
use super::output::print;
use super::progress::with_progress;
use super::values::{position, whole_number};
use super::{Status, memory, wrong_flags};
use crate::grid::Position;
use crate::island::trace::Trace;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
}

/// Show each step of chosen walks, exactly as the full run takes it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  island-escape trace --cell 1,2 --walk 1-5")]
pub struct Args {
    /// The start, with rows and columns counted from 0
    #[arg(long, value_name = "R,C", value_parser = position)]
    cell: Position,
    /// Which of its walks, counted from 1
    #[arg(long, value_name = "A[-B]", default_value = "1", value_parser = walk_range)]
    walk: RangeInclusive<u64>,
    /// How to print the steps
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    run: WalkFlags,
}

fn walk_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (whole_number(first.trim()), whole_number(last.trim())) {
        (Some(first), Some(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err("give a walk or a range of them, counted from 1, such as 3 or 1-5"),
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let coursework = &self.map.coursework()?;
        let sampling = self.run.sampling(coursework);
        if *self.walk.end() > sampling.walks {
            return Err(wrong_flags(format!(
                "--walk goes past the run's last walk, which is {}",
                sampling.walks
            )));
        }
        let map = self.map.load(coursework)?;
        let limit = self.run.limit(coursework);
        let trace = Trace::new(&map, limit, sampling, self.cell, self.walk)?;
        let estimate = || Ok(trace.memory_needed());
        let draws = memory::run_if_it_fits(&self.run.threads, map.size(), estimate, || {
            with_progress(|progress| {
                print(|out| match self.format {
                    Format::Text => trace.write_text(out, progress),
                    Format::Csv => trace.write_csv(out, progress),
                })
            })
        })?;
        warn_of_repeats(sampling.generator, 8, draws);
        Ok(Status::Success)
    }
}
