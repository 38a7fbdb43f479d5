//! The flags that say how a map's results are shown.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use super::output::{OutputFile, Stdout, print, stdout_takes_colour, warn_if_given};
use super::values::TextJsonOrCsv as Format;
use super::wrong_flags;
use crate::island::report::Palette;

#[derive(clap::Args)]
pub struct ReportFlags {
    /// How to print the results [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Shade the tables, when they go to a terminal
    #[arg(long)]
    heatmap: bool,
    /// Also draw the map and the results in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print no results, as when only the plot is wanted
    #[arg(long, short)]
    quiet: bool,
}

impl ReportFlags {
    fn format(&self) -> Format {
        self.format.unwrap_or(Format::Text)
    }

    /// Refuses flags that conflict, and warns of those that have no effect.
    pub fn check(&self) -> Result<()> {
        if self.heatmap && self.format() != Format::Text {
            return Err(wrong_flags(
                "--heatmap shades the text tables; leave out --format, or use --plot",
            ));
        }
        let is_svg = |path: &PathBuf| {
            let ending = path.extension();
            ending.is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        };
        if !self.plot.as_ref().is_none_or(is_svg) {
            return Err(wrong_flags(
                "--plot writes SVG; give it a name that ends in .svg",
            ));
        }
        if self.quiet {
            let printing = [
                ("--format", self.format.is_some()),
                ("--heatmap", self.heatmap),
            ];
            warn_if_given(&printing, "with --quiet");
        }
        Ok(())
    }

    pub fn open_plot(&self) -> Result<Option<OutputFile>> {
        self.plot.as_deref().map(OutputFile::open).transpose()
    }

    /// Unless `--quiet` was given, calls `write` with the format and the heat map's colours.
    pub fn print(
        &self,
        write: impl FnOnce(&mut Stdout, Format, Option<Palette>) -> io::Result<()>,
    ) -> Result<()> {
        if self.quiet {
            return Ok(());
        }
        let heatmap = (self.heatmap && stdout_takes_colour()).then(terminal_palette);
        print(|out| write(out, self.format(), heatmap))
    }
}

fn terminal_palette() -> Palette {
    match std::env::var("COLORTERM").as_deref() {
        Ok("truecolor" | "24bit") => Palette::TrueColour,
        _ => Palette::Indexed,
    }
}
