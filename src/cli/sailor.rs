//! The `sailor` command.

use std::io::{self, Write};

use anyhow::Result;

use super::flags::{Threads, warn_of_repeats};
use super::output::{print, warn_if_given};
use super::progress::with_progress;
use super::values::{TextOrJson as Format, count, dimensions, pair};
use super::{Status, wrong_flags};
use crate::rng::Generator;
use crate::sailor::dialogue::Dialogue;
use crate::sailor::{City, DEFAULT_SEED, MAX_BLOCKS, MAX_TRIALS, Trial, report};
use crate::walk::Sampling;

const DEFAULT_GENERATOR: Generator = Generator::Glibc;
const EXAMPLES: &str = "\
Examples:
  island-escape sailor
  island-escape sailor --city 10x10 --start 2,8 --trials 1000000 --summary
  island-escape sailor --city 3x3 --start 1,1 --exact";

/// The drunken sailor: random walks through a city to its border
///
/// It asks for whatever the flags do not give.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Blocks from west to east and from south to north, up to 500x500
    #[arg(long, value_name = "MxN", value_parser = city)]
    city: Option<City>,
    /// An intersection strictly inside the city
    #[arg(long, value_name = "X,Y", value_parser = start, requires = "city")]
    start: Option<(usize, usize)>,
    /// How many walks, up to 10^9
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_TRIALS))]
    trials: Option<u64>,
    #[arg(long, value_name = "N", help = format!("What srand is given [default: {DEFAULT_SEED}]"))]
    seed: Option<u32>,
    /// Ask for the seed first, as the 2018 edition does
    #[arg(long, conflicts_with = "seed")]
    ask_seed: bool,
    #[arg(long, help = format!("The random number generator [default: {DEFAULT_GENERATOR}]"))]
    rng: Option<Generator>,
    /// Leave out the steps, and print only the average
    #[arg(long)]
    summary: bool,
    /// Compute the true mean and deviation, and the chance of each side
    #[arg(long)]
    exact: bool,
    /// How to print the results; with json any questions go to stderr
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

fn city(text: &str) -> Result<City, String> {
    let city = dimensions(text, 2..=MAX_BLOCKS).map(|(width, height)| City { width, height });
    city.ok_or_else(|| format!("give two numbers of blocks from 2 to {MAX_BLOCKS}, such as 4x3"))
}

fn start(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &[',']).ok_or("give X and Y, such as 3,2")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (trial, sampling) = self.settings()?;
        let draws = match sampling {
            Some(sampling) if self.format == Format::Text && !self.summary => {
                print(|out| report::write_transcript(out, trial, sampling))?
            }
            _ => {
                let statistics = self.threads.start(|| {
                    with_progress(|progress| match sampling {
                        Some(sampling) => Ok(trial.sample(sampling, progress)),
                        None => trial.solve(progress),
                    })
                })??;
                print(|out| match self.format {
                    Format::Text => report::write_text(out, &statistics),
                    Format::Json => report::write_json_report(out, &statistics),
                })?;
                statistics.draws
            }
        };
        if let Some(sampling) = sampling {
            warn_of_repeats(sampling.generator, 4, draws);
        }
        Ok(Status::Success)
    }

    /// Asks for what the flags do not give. With `--exact` there is no sampling.
    fn settings(&self) -> Result<(Trial, Option<Sampling>)> {
        let given = match self.city.zip(self.start) {
            Some((city, (x, y))) => Trial::new(city, x, y).map(Some),
            None => Ok(None),
        };
        let given = given.map_err(|error| wrong_flags(format!("--start: {error}")))?;

        let prompts: Box<dyn Write> = match self.format {
            Format::Text => Box::new(io::stdout()),
            Format::Json => Box::new(io::stderr()),
        };
        let mut dialogue = Dialogue::new(io::stdin().lock(), prompts);
        let seed = if self.ask_seed {
            dialogue.seed()?
        } else {
            self.seed.unwrap_or(DEFAULT_SEED)
        };
        let city = self.city.map_or_else(|| dialogue.city(), Ok)?;
        let trial = given.map_or_else(|| dialogue.start(city), Ok)?;
        if self.exact {
            let ignored = [
                ("--trials", self.trials.is_some()),
                ("--seed", self.seed.is_some()),
                ("--ask-seed", self.ask_seed),
                ("--rng", self.rng.is_some()),
                ("--summary", self.summary),
            ];
            warn_if_given(&ignored, "with --exact");
            return Ok((trial, None));
        }
        let sampling = Sampling {
            walks: self.trials.map_or_else(|| dialogue.trials(), Ok)?,
            seed,
            generator: self.rng.unwrap_or(DEFAULT_GENERATOR),
        };
        Ok((trial, Some(sampling)))
    }
}
