//! Groups of flags that several commands share.

use std::fmt::Display;

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use rand::TryRng;
use rand::rngs::SysRng;

use super::assignment::{IslandFile, point_to_mark_if_source};
use super::input::Input;
use super::output::{tell, warn, warn_if_given};
use super::values::{count, dimensions, whole_number};
use crate::grid::Size;
use crate::island::{Coursework, MAX_MAP_BYTES, MAX_SIDE, Map, MapFormat, Method};
use crate::process::{is_memory_limited, share_one_heap};
use crate::rng::Generator;
use crate::text::excerpt;
use crate::walk::{Sampling, StepLimit};

const MAX_WALKS: u64 = 10_000_000_000;
const MAX_STEPS: u32 = 1_000_000;

const DEFAULT: &Coursework = &Coursework::DEFAULT;

/// The help of a flag whose default the assignment sets.
fn help(text: &str, default: impl Display) -> String {
    format!("{text} [default: {default}]")
}

#[derive(clap::Args)]
pub struct MapFlags {
    #[arg(help = help("The map's file, or - for stdin", &DEFAULT.map_file), value_hint = clap::ValueHint::FilePath)]
    map: Option<Input>,
    #[arg(long, help = help("The size that the map must have, up to 4096x4096", DEFAULT.size))]
    #[arg(value_name = "RxC|any", value_parser = size)]
    size: Option<std::option::Option<Size>>,
    /// Also accept lower case, other separators or none, blank lines and a title
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    assignment: IslandFile,
}

impl MapFlags {
    /// The values that the other flags start from.
    pub fn coursework(&self) -> Result<Coursework> {
        self.assignment.coursework()
    }

    /// The map's name, if no such file exists.
    pub fn missing_name(&self) -> Option<&str> {
        match &self.map {
            Some(Input::File(path)) if !path.exists() => path.to_str(),
            _ => None,
        }
    }

    pub fn load(&self, coursework: &Coursework) -> Result<Map> {
        let input = self
            .map
            .clone()
            .unwrap_or_else(|| Input::File((*coursework.map_file).into()));
        point_to_mark_if_source(&input);
        let format = MapFormat {
            size: self.size.unwrap_or(Some(coursework.size)),
            lenient: self.lenient,
        };
        let name_title = |line, title: &str| {
            warn(format_args!(
                "{input}:{line}: \"{}\" is taken for a title, and skipped",
                excerpt(title)
            ))
        };
        format
            .parse_with_title(&input.read(MAX_MAP_BYTES)?, name_title)
            .map_err(|error| anyhow!("{input}:{error}"))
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
    #[arg(long, help = help("Walks from each cell, up to 10^10", DEFAULT.walks))]
    #[arg(value_name = "N", value_parser = count(1..=MAX_WALKS))]
    walks: Option<u64>,
    #[arg(long, help = help("The most steps in a walk, from 0 to 10^6", DEFAULT.steps))]
    #[arg(value_name = "N|unlimited", value_parser = steps)]
    steps: Option<StepLimit>,
    #[arg(long, help = help("What srand is given", DEFAULT.seed), value_name = "N")]
    seed: Option<u32>,
    #[arg(long, help = help("The random number generator", DEFAULT.sampling().generator))]
    rng: Option<Generator>,
    #[command(flatten)]
    pub threads: Threads,
}

impl WalkFlags {
    pub fn limit(&self, coursework: &Coursework) -> StepLimit {
        self.steps.unwrap_or(coursework.limit())
    }

    pub fn sampling(&self, coursework: &Coursework) -> Sampling {
        let default = coursework.sampling();
        Sampling {
            walks: self.walks.unwrap_or(default.walks),
            seed: self.seed.unwrap_or(default.seed),
            generator: self.rng.unwrap_or(default.generator),
        }
    }

    /// Warns of the flags that an exact answer ignores.
    pub fn method(&self, coursework: &Coursework, exact: bool) -> Method {
        if !exact {
            return Method::Sampled(self.sampling(coursework));
        }
        let ignored = [
            ("--walks", self.walks.is_some()),
            ("--seed", self.seed.is_some()),
            ("--rng", self.rng.is_some()),
        ];
        warn_if_given(&ignored, "with --exact");
        Method::Exact
    }
}

fn steps(text: &str) -> Result<StepLimit, String> {
    match whole_number(text).map(u32::try_from) {
        Some(Ok(steps)) if steps <= MAX_STEPS => Ok(StepLimit::AtMost(steps)),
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

    /// As [`Self::install`], but the threads start at once, so that a lack of memory is an error and no panic.
    pub fn start<T: Send>(&self, job: impl FnOnce() -> T + Send) -> Result<T> {
        if is_memory_limited() {
            share_one_heap();
        }
        if self.threads.is_none() {
            let pool = rayon::ThreadPoolBuilder::new().build_global();
            let advice = "raise the memory limit, or lower --threads";
            pool.map_err(|_| anyhow!("cannot start a thread for each core; {advice}"))?;
        }
        self.install(job)
    }
}

/// Warns when a run took so many draws that its moves, chosen by `rand() % choices`, repeated.
pub fn warn_of_repeats(generator: Generator, choices: u32, draws: u128) {
    if let Some(period) = generator.short_period(choices)
        && draws > period
    {
        warn(format_args!(
            "{generator}'s rand() % {choices} repeats after {period} draws and this run took {draws}, so more walks \
             add nothing new; use --rng chacha for statistics"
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
