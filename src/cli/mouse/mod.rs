mod generate;
mod inspect;
mod play;
mod solve;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Status;
use crate::mouse::maze::maze_files;
use crate::mouse::mms::Program;
use crate::process::CommandLine;

/// The micromouse: play, solve, inspect and generate mazes
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Solve(solve::Args),
    Inspect(inspect::Args),
    Generate(generate::Args),
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Play(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Inspect(args) => args.run(),
            Command::Generate(args) => args.run(),
        }
    }
}

#[derive(clap::Args)]
struct Mazes {
    /// Maze files (text, num or .maz), or folders of them
    #[arg(required = true, value_name = "MAZE")]
    paths: Vec<PathBuf>,
}

impl Mazes {
    fn files(&self) -> Result<Vec<PathBuf>> {
        let files = maze_files(&self.paths);
        if files.is_empty() {
            bail!("found no maze files; `island-escape mouse generate` writes one");
        }
        Ok(files)
    }
}

#[derive(clap::Args)]
struct ProgramFlags {
    /// Run this mouse, which speaks the mms protocol; split as a shell would, but run without one
    #[arg(long, value_name = "COMMAND")]
    program: Option<CommandLine>,
    /// The folder that the program runs in
    #[arg(long, requires = "program")]
    dir: Option<PathBuf>,
}

impl ProgramFlags {
    fn program(&self) -> Option<Program> {
        Some(Program {
            command: self.program.clone()?,
            folder: self.dir.clone().unwrap_or_else(|| ".".into()),
        })
    }
}
