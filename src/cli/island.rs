//! The main command: the tables for a map.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::flags::{MapFlags, WalkFlags, warn_of_repeats};
use super::output::{print, tell, warn};
use super::progress::with_progress;
use super::report_flags::ReportFlags;
use super::values::TextJsonOrCsv as Format;
use super::{Status, memory, similar_command};
use crate::island::report;
use crate::island::{Coursework, MAX_MAP_BYTES, RunSettings, sample};
use crate::progress::NO_PROGRESS;
use crate::text::read_file;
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
    #[command(flatten)]
    report: ReportFlags,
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
        self.report.check()?;
        let coursework = &self.map.coursework()?;
        // The cause is printed first, because the error text has no newline to separate them.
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
        let plot = self.report.open_plot()?;

        let settings = RunSettings {
            limit: self.walk.limit(coursework),
            method: self.walk.method(coursework, self.exact),
            details: self.details,
        };
        let for_plot = plot.as_ref().map_or(0, |_| {
            report::plot::memory_needed(map.size(), settings.tables())
        });
        let outcome = memory::run_if_it_fits(
            &self.walk.threads,
            map.size(),
            || Ok(settings.memory_needed(&map)?.followed_by(for_plot)),
            || Ok(with_progress(|progress| settings.run(&map, progress))?),
        );
        let results = match outcome {
            Ok(results) => results,
            Err(cause) => {
                tell(format_args!("{cause:#}"));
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
        self.report.print(|out, format, heatmap| match format {
            Format::Text => report::text::write(out, &results, coursework, heatmap),
            Format::Json => report::json::write(out, &results),
            Format::Csv => report::csv::write(out, &results),
        })?;
        Ok(Status::Success)
    }
}
