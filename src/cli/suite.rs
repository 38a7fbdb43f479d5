use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use super::assignment::IslandFile;
use super::flags::FreshSeed;
use super::output::print;
use crate::assignments::island::suite::Suite;
use crate::text::printable;

const SEED_HELP: &str =
    "Chooses the maps, and is not what srand is given [default: a new one, shown on stderr]";

/// Write fresh test maps, with what a right program prints for each
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help(SEED_HELP)))]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    seed: FreshSeed,
    #[command(flatten)]
    assignment: IslandFile,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let coursework = &self.assignment.coursework()?;
        let suite = Suite::generate(self.seed.get()?, coursework);
        suite.save(&self.dir, coursework)?;
        let dir = printable(&self.dir.to_string_lossy());
        print(|out| writeln!(out, "Wrote {} cases to {dir}", suite.cases.len()))?;
        Ok(Status::Success)
    }
}
