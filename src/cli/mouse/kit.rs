use std::path::PathBuf;

use anyhow::Result;

use crate::cli::flags::FreshSeed;
use crate::cli::{Status, kit};
use crate::mouse::kit::files;

/// Write the C assignment's display library, with a maze and an example program
#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    seed: FreshSeed,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let how_to_run = "build with `cc main.c display.c -o mouse` and run `./mouse`";
        kit::write(&self.dir, &files(self.seed.get()?), how_to_run)
    }
}
