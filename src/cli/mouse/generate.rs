use std::io::Write;

use anyhow::Result;

use crate::cli::Status;
use crate::cli::flags::FreshSeed;
use crate::cli::output::print;
use crate::mouse::generate::contest_maze;

/// Print a legal 16x16 maze that defeats both wall huggers
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seed: FreshSeed,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let maze = contest_maze(self.seed.get()?);
        print(|out| write!(out, "{maze}"))?;
        Ok(Status::Success)
    }
}
