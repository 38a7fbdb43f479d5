//! The main command: the tables for a map.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::flags::{MapFlags, WalkFlags, warn_of_repeats};
use super::output::{OutputFile, print, stdout_takes_colour, tell, warn};
use super::progress::with_progress;
use super::values::TextJsonOrCsv as Format;
use super::{Status, memory, similar_command, wrong_flags};
use crate::island::report::{self, Palette};
use crate::island::{Coursework, MAX_MAP_BYTES, Settings, sample};
use crate::text::read_file;

use crate::progress::NO_PROGRESS;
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
    let coursework = &Coursework::DEFAULT;
    let bytes = read_file(Path::new(&*coursework.map_file), MAX_MAP_BYTES).ok();
    let Some(map) = bytes.and_then(|bytes| coursework.map_format().parse(&bytes).ok()) else {
        return Ok(refuse(coursework));
    };
    let results = sample(
        &map,
        coursework.limit(),
        coursework.sampling(),
        false,
        NO_PROGRESS,
    );
    print(|out| report::text::write(out, &results, coursework, None))?;
    Ok(Status::Success)
}

/// The status is 1 even if the text cannot be written.
fn refuse(coursework: &Coursework) -> Status {
    let _ = print(|out| out.write_all(coursework.error_text.as_bytes()));
    Status::Failure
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
        let coursework = &self.map.coursework()?;
        // A cause is told before the error text, so that on a terminal it has a line of its own.
        let map = match self.map.load(coursework) {
            Ok(map) => map,
            Err(cause) => {
                tell(cause);
                if let Some(command) = self.map.missing_name().and_then(similar_command) {
                    tell(format_args!("did you mean {command}?"));
                }
                return Ok(refuse(coursework));
            }
        };
        let plot = self.plot.as_deref().map(OutputFile::open).transpose()?;

        let settings = Settings {
            limit: self.walk.limit(coursework),
            method: self.walk.method(coursework, self.exact),
            details: self.details,
        };
        let run = || -> Result<_> {
            memory::ensure_available(settings.memory_needed(&map))?;
            Ok(with_progress(|progress| settings.run(&map, progress))?)
        };
        let results = match self.walk.threads.install(run)? {
            Ok(results) => results,
            Err(cause) => {
                tell(cause);
                return Ok(refuse(coursework));
            }
        };
        warn_of_repeats(self.walk.sampling(coursework).generator, 8, results.draws);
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
            Format::Text => report::text::write(out, &results, coursework, heatmap),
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
