//! Groups of flags that several commands share.

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use rand::TryRng;
use rand::rngs::SysRng;

use super::input::Input;
use super::output::{tell, warn};
use super::values::dimensions;
use crate::grid::Size;
use crate::island::{MAP_FILE, MAX_MAP_BYTES, MAX_SIDE, Map, MapFormat, Settings};
use crate::rng::Generator;
use crate::walk::{Sampling, StepLimit};

const MAX_WALKS: u64 = 10_000_000_000;
const MAX_STEPS: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct MapFlags {
    /// The map's file, or - for stdin
    #[arg(default_value = MAP_FILE, value_hint = clap::ValueHint::FilePath)]
    map: Input,
    /// The size that the map must have, up to 4096x4096
    #[arg(long, value_name = "RxC|any", default_value = "9x9", value_parser = size)]
    size: std::option::Option<Size>,
    /// Also accept lower case, other separators or none, blank lines and a title
    #[arg(long)]
    lenient: bool,
}

impl MapFlags {
    pub fn load(&self) -> Result<Map> {
        let format = MapFormat {
            size: self.size,
            lenient: self.lenient,
        };
        format
            .parse(&self.map.read(MAX_MAP_BYTES)?)
            .map_err(|error| anyhow!("{}:{error}", self.map))
    }
}

fn size(text: &str) -> Result<Option<Size>, String> {
    match dimensions(text, 1..=MAX_SIDE) {
        Some((rows, cols)) => Ok(Some(Size::new(rows, cols))),
        None if text == "any" => Ok(None),
        None => Err(format!(
            "give rows and columns from 1 to {MAX_SIDE}, such as 9x9, or 'any'"
        )),
    }
}

#[derive(clap::Args)]
pub struct WalkFlags {
    /// Walks from each cell, up to 10^10
    #[arg(long, value_name = "N", default_value_t = Settings::COURSEWORK_SAMPLING.walks, value_parser = value_parser!(u64).range(1..=MAX_WALKS))]
    walks: u64,
    /// The most steps in a walk, from 0 to 10^6
    #[arg(long, value_name = "N|unlimited", default_value = "10", value_parser = steps)]
    pub steps: StepLimit,
    /// What srand is given
    #[arg(long, value_name = "N", default_value_t = Settings::COURSEWORK_SAMPLING.seed)]
    seed: u32,
    /// The random number generator
    #[arg(long, default_value = "glibc")]
    rng: Generator,
    #[command(flatten)]
    pub threads: Threads,
}

impl WalkFlags {
    pub fn sampling(&self) -> Sampling {
        Sampling {
            walks: self.walks,
            seed: self.seed,
            generator: self.rng,
        }
    }
}

fn steps(text: &str) -> Result<StepLimit, String> {
    match text.parse() {
        Ok(steps) if steps <= MAX_STEPS => Ok(StepLimit::AtMost(steps)),
        _ if text == "unlimited" => Ok(StepLimit::Unlimited),
        _ => Err(format!(
            "give a number from 0 to {MAX_STEPS}, or 'unlimited'"
        )),
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Without the flag, no thread starts until some work needs it.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> Result<T> {
        let Some(threads) = self.threads else {
            return Ok(job());
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build();
        Ok(pool
            .context("cannot start that many threads; lower --threads")?
            .install(job))
    }
}

/// Warns when a run took so many draws that its moves, chosen by `rand() % choices`, repeated.
pub fn warn_of_repeats(generator: Generator, choices: u32, draws: u128) {
    if let Some(period) = generator
        .short_period(choices)
        .filter(|&period| draws > period)
    {
        warn(format_args!(
            "{}'s rand() % {choices} repeats after {period} draws and this run took {draws}, so more walks \
             add nothing new; use --rng chacha for statistics",
            generator.name()
        ));
    }
}

#[derive(clap::Args)]
pub struct FreshSeed {
    /// The same seed gives the same result [default: a new one, shown on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl FreshSeed {
    pub fn get(&self) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let seed = SysRng
            .try_next_u64()
            .context("cannot choose a seed; give one with --seed")?;
        tell(format_args!("--seed {seed} gives this again"));
        Ok(seed)
    }
}
