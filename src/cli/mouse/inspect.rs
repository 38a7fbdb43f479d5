use anyhow::Result;

use super::Mazes;
use crate::cli::Status;
use crate::cli::output::{print, tell};
use crate::cli::values::TextOrJson as Format;
use crate::mouse::report::inspect::{self as report, Inspection};

/// Give each maze's size, shortest path and broken contest rules
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    mazes: Mazes,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let inspections: Vec<_> = self
            .mazes
            .files()?
            .iter()
            .map(|file| Inspection::new(file, self.mazes.read(file)))
            .collect();
        print(|out| match self.format {
            Format::Text => report::write_text(out, &inspections),
            Format::Json => report::write_json_report(out, &inspections),
        })?;
        let errors: Vec<_> = inspections.iter().filter_map(Inspection::error).collect();
        errors.iter().for_each(tell);
        Ok(Status::success_if(errors.is_empty()))
    }
}
