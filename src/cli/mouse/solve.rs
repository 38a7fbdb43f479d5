use std::time::Duration;

use anyhow::Result;

use super::{Mazes, ProgramFlags};
use crate::cli::Status;
use crate::cli::flags::Threads;
use crate::cli::output::{print, tell, warn_if_given};
use crate::cli::progress::with_progress;
use crate::cli::values::{TextJsonOrCsv as Format, count, time_limit};
use crate::mouse::attempt::{Attempt, explore};
use crate::mouse::maze::Maze;
use crate::mouse::mms::StopRules;
use crate::mouse::outcome::Outcome;
use crate::mouse::report;
use crate::mouse::solver::{Flood, Hand, Hugger, Random};
use crate::process::interrupt;

const RANDOM_SEED: u64 = 1;
const RANDOM_MOVES: u64 = 1_000_000;

const EXAMPLES: &str = "\
The status is 0 only if the mouse reached the goal of every solvable maze, with no error.

Examples:
  island-escape mouse solve mazes/
  island-escape mouse solve mazes/ --program 'python3 mouse.py' --stop-at-goal";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Solver {
    /// Flood fill, which finds and runs the shortest route
    Flood,
    /// Hug the left wall
    Left,
    /// Hug the right wall
    Right,
    /// Take any open way
    Random,
}

/// Run a built-in solver or your own program through mazes, without a screen
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    mazes: Mazes,
    /// The built-in mouse
    #[arg(long, default_value = "flood", conflicts_with = "program")]
    solver: Solver,
    #[arg(long, value_name = "N", help = format!("The random solver's seed [default: {RANDOM_SEED}]"))]
    seed: Option<u64>,
    /// Stop a mouse after so many moves [default: 10^6 for random, 20 a cell for a program]
    #[arg(long, value_name = "N", value_parser = count(0..=u64::MAX))]
    max_moves: Option<u64>,
    #[command(flatten)]
    program: ProgramFlags,
    /// Stop a program after this long in one maze
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = time_limit, requires = "program")]
    time_limit: Duration,
    /// Stop a program when a move first ends in the goal
    #[arg(long, requires = "program")]
    stop_at_goal: bool,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let is_unused = self.seed.is_some() && !matches!(self.solver, Solver::Random);
        warn_if_given(&[("--seed", is_unused)], "without --solver random");
        let files = self.mazes.files()?;
        let program = self.program.program()?;
        if program.is_some() {
            interrupt::defer()?;
        }
        let rules = StopRules {
            max_moves: self.max_moves,
            time_limit: self.time_limit,
            at_goal: self.stop_at_goal,
        };
        let mouse = |maze: &Maze| match &program {
            Some(program) => program.run(maze, rules),
            None => self.built_in(maze),
        };
        let attempts = self.threads.start(|| {
            with_progress(|progress| {
                interrupt::map_until_requested(&files, progress, |file| {
                    Attempt::new(file, self.mazes.read(file), mouse)
                })
            })
        })?;

        print(|out| match self.format {
            Format::Text => report::text::write(out, &attempts, program.is_some()),
            Format::Json => report::json::write(out, &attempts, program.is_some()),
            Format::Csv => report::csv::write(out, &attempts, program.is_some()),
        })?;
        if self.format != Format::Text {
            attempts.iter().filter_map(Attempt::error).for_each(tell);
        }
        let status = Status::success_if(attempts.iter().all(Attempt::succeeded));
        Ok(status.unless_cut_short(attempts.len(), files.len(), "mazes"))
    }

    fn built_in(&self, maze: &Maze) -> Outcome {
        let (briefing, most) = (maze.briefing(), self.max_moves.unwrap_or(u64::MAX));
        Outcome::from(match self.solver {
            Solver::Flood => explore(maze, Flood::new(briefing), most),
            Solver::Left => explore(maze, Hugger::new(briefing, Hand::Left), most),
            Solver::Right => explore(maze, Hugger::new(briefing, Hand::Right), most),
            Solver::Random => explore(
                maze,
                Random::new(briefing, self.seed.unwrap_or(RANDOM_SEED)),
                self.max_moves.unwrap_or(RANDOM_MOVES),
            ),
        })
    }
}
