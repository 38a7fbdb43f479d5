//! The `visits` command.

use anyhow::Result;

use super::flags::{MapFlags, WalkFlags, warn_of_repeats};
use super::progress::with_progress;
use super::report_flags::ReportFlags;
use super::values::{TextJsonOrCsv as Format, position};
use super::{Status, memory};
use crate::grid::Position;
use crate::island::report;
use crate::island::visits::Walks;

const EXAMPLES: &str = "\
Examples:
  island-escape visits --cell 1,1
  island-escape visits big.txt --size any --cell 40,60 --exact --plot visits.svg --quiet";

/// Show where the walks from one start go, where they end, and how long the escapes take
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The start, with rows and columns counted from 0
    #[arg(long, value_name = "R,C", value_parser = position)]
    cell: Position,
    /// Compute the true values instead of following the full run's walks
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    walk: WalkFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.report.check()?;
        let coursework = &self.map.coursework()?;
        let map = self.map.load(coursework)?;
        let method = self.walk.method(coursework, self.exact);
        let walks = Walks::new(&map, self.cell, self.walk.limit(coursework), method)?;
        let plot = self.report.open_plot()?;

        let for_plot = plot
            .as_ref()
            .map_or(0, |_| report::plot::memory_needed(map.size(), 2));
        let results = memory::run_if_it_fits(
            &self.walk.threads,
            map.size(),
            || Ok(walks.memory_needed()?.followed_by(for_plot)),
            || Ok(with_progress(|progress| walks.follow(progress))?),
        )?;
        warn_of_repeats(self.walk.sampling(coursework).generator, 8, results.draws);

        if let Some(plot) = plot {
            plot.write(|out| report::plot::write_visits(out, &results))?;
        }
        self.report.print(|out, format, heatmap| match format {
            Format::Text => report::visits_text::write(out, &results, heatmap),
            Format::Json => report::json::write_visits(out, &results),
            Format::Csv => report::csv::write_visits(out, &results),
        })?;
        Ok(Status::Success)
    }
}
