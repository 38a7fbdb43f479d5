mod generate;
mod inspect;
mod kit;
mod play;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Status;
use super::input::Input;
use super::output::warn;
use super::values::pair;
use crate::mouse::maze::{MAX_MAZE_BYTES, Maze, MazeError, maze_files};
use crate::mouse::mms::Program;
use crate::process::CommandLine;

/// The micromouse: play, solve, inspect and generate mazes, or start the C assignment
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
    Kit(kit::Args),
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Play(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Inspect(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Kit(args) => args.run(),
        }
    }
}

#[derive(clap::Args)]
struct Mazes {
    /// Maze files (text, num or .maz), folders of them, or - for stdin
    #[arg(required = true, value_name = "MAZE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    goals: Goals,
}

#[derive(clap::Args)]
struct Goals {
    /// A goal cell, counted from 0 in the south-west; repeat it for more [default: the G marks, or else the centre]
    #[arg(long = "goal", value_name = "X,Y", value_parser = goal)]
    cells: Vec<(usize, usize)>,
}

fn goal(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &[',']).ok_or("give X and Y, counted from 0 in the south-west, such as 4,2")
}

impl Mazes {
    fn read(&self, file: &Path) -> Result<Maze, MazeError> {
        read_maze(file)?.with_goals(&self.goals.cells)
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let found = maze_files(path);
            if found.is_empty() {
                warn(format_args!("{} holds no maze files", path.display()));
            }
            files.extend(found);
        }
        if files.is_empty() {
            bail!("found no maze files; `island-escape mouse generate` writes one");
        }
        Ok(files)
    }
}

fn read_maze(path: &Path) -> Result<Maze, MazeError> {
    let bytes = Input::from(path.as_os_str().to_owned()).bytes(MAX_MAZE_BYTES);
    Maze::parse(&bytes.map_err(|error| MazeError::File(error.to_string()))?)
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
    fn program(&self) -> Result<Option<Program>> {
        let folder = self.dir.clone().unwrap_or_else(|| ".".into());
        if !folder.is_dir() {
            bail!("{}: there is no such folder for --dir", folder.display());
        }
        let command = self.program.clone();
        Ok(command.map(|command| Program { command, folder }))
    }
}
