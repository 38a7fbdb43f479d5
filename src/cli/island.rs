//! The main command: the tables for a map.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::flags::{MapFlags, WalkFlags, warn_of_repeats};
use super::output::{OutputFile, print, stdout_takes_colour, tell, warn};
use super::progress::with_progress;
use super::values::TextJsonOrCsv as Format;
use super::{Status, wrong_flags};
use crate::island::report::{self, Palette};
use crate::island::{MAP_FILE, MAX_MAP_BYTES, MapFormat, Method, REFUSAL, Settings};
use crate::text::read_file;
use crate::walk::UNWATCHED;
use crate::walk::exact::SMALLEST_CHANCE;

#[derive(clap::Args)]
#[group(id = "island")]
pub struct Args {
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    walk: WalkFlags,
    /// Compute the true values instead of sampling
    #[arg(long)]
    exact: bool,
    /// Add how the walks end, and for a sample 95% intervals
    #[arg(long)]
    details: bool,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
    /// Shade the tables, when they go to a terminal
    #[arg(long)]
    heatmap: bool,
    /// Also draw the map and the tables in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

/// The coursework's run: its tables or `Error!`, and nothing on stderr about the map.
pub fn run_bare() -> Result<Status> {
    let bytes = read_file(Path::new(MAP_FILE), MAX_MAP_BYTES).ok();
    let Some(map) = bytes.and_then(|bytes| MapFormat::COURSEWORK.parse(&bytes).ok()) else {
        return Ok(refuse());
    };
    let results = Settings::COURSEWORK.run(&map, UNWATCHED)?;
    print(|out| report::text::write(out, &results, None))?;
    Ok(Status::Success)
}

/// The status is 1 whether or not anybody is still reading.
fn refuse() -> Status {
    let _ = print(|out| out.write_all(REFUSAL.as_bytes()));
    Status::Failure
}

/// The cause goes first, so that on a terminal it has a line of its own.
fn refuse_because(cause: impl std::fmt::Display) -> Status {
    tell(cause);
    refuse()
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.heatmap && self.format != Format::Text {
            return Err(wrong_flags(
                "--heatmap shades the text tables; leave out --format, or use --plot",
            ));
        }
        if self.plot.as_ref().is_some_and(|path| {
            !path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        }) {
            return Err(wrong_flags(
                "--plot writes SVG; give it a name that ends in .svg",
            ));
        }
        let map = match self.map.load() {
            Ok(map) => map,
            Err(cause) => return Ok(refuse_because(cause)),
        };
        let plot = self.plot.as_deref().map(OutputFile::open).transpose()?;

        let sampling = self.walk.sampling();
        let method = if self.exact {
            Method::Exact
        } else {
            Method::Sampled(sampling)
        };
        let settings = Settings {
            limit: self.walk.steps,
            method,
            details: self.details,
        };
        let results = match self
            .walk
            .threads
            .install(|| with_progress(|progress| settings.run(&map, progress)))?
        {
            Ok(results) => results,
            Err(cause) => return Ok(refuse_because(cause)),
        };
        warn_of_repeats(sampling.generator, 8, results.draws);
        if results.underflowed {
            warn(format_args!(
                "some cells' chance of escape is under {SMALLEST_CHANCE:e}; their mean and deviation are given as 0"
            ));
        }

        if let Some(plot) = plot {
            plot.write(|out| report::plot::write(out, &results))?;
        }
        let heatmap = (self.heatmap && stdout_takes_colour()).then(terminal_palette);
        print(|out| match self.format {
            Format::Text => report::text::write(out, &results, heatmap),
            Format::Json => report::json::write(out, &results),
            Format::Csv => report::csv::write(out, &results),
        })?;
        Ok(Status::Success)
    }
}

fn terminal_palette() -> Palette {
    match std::env::var("COLORTERM").as_deref() {
        Ok("truecolor" | "24bit") => Palette::TrueColour,
        _ => Palette::Indexed,
    }
}
