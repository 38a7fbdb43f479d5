//! The `patrol` command.

use std::io::{self, BufRead, Write};
use std::num::{IntErrorKind, ParseIntError};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use ratatui::crossterm::event::KeyCode;

use super::output::print;
use super::terminal::{Input, Screen};
use super::values::seconds;
use super::{Status, kit};
use crate::grid::Position;
use crate::patrol::{KIT, Maze, maze_size, route, screen};
use crate::text::{Scanner, excerpt};

const ROW_PROMPT: &str = "Starting row: ";
const COLUMN_PROMPT: &str = "Starting column: ";

/// Chihiro's patrol: to the edge of a maze, and once round it
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  island-escape patrol 4 5 --start 2,3 --animate\n  island-escape patrol --kit p4"
)]
pub struct Args {
    /// From 4 to 8
    #[arg(required_unless_present = "kit")]
    rows: Option<String>,
    /// From 4 to 8
    #[arg(required_unless_present = "kit")]
    cols: Option<String>,
    /// Where she starts, counted from 0 [default: ask]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    start: Option<String>,
    /// Show her moving on the grid
    #[arg(long)]
    animate: bool,
    /// The time of each move in the animation
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds, requires = "animate")]
    delay: Duration,
    /// Write Maze.java and a P4.java to start from, in a new or empty folder
    #[arg(long, value_name = "DIR", exclusive = true)]
    kit: Option<PathBuf>,
}

impl Args {
    /// The numbers are the assignment's input, so a bad one exits with status 1, not 2.
    pub fn run(self) -> Result<Status> {
        if let Some(dir) = &self.kit {
            let how_to_run = "build with `javac P4.java Maze.java` and run `java P4 4 5`";
            return kit::write(dir, &KIT, how_to_run);
        }
        let size = maze_size(
            whole_number(&self.rows.unwrap_or_default(), "number of rows")?,
            whole_number(&self.cols.unwrap_or_default(), "number of columns")?,
        )?;
        let given = self.start.as_deref().map(start).transpose()?;
        print(|out| {
            writeln!(out, "Number of rows: {}", size.rows)?;
            writeln!(out, "Number of columns: {}", size.cols)
        })?;
        let (row, col) = if let Some((row, col)) = given {
            print(|out| writeln!(out, "{ROW_PROMPT}{row}\n{COLUMN_PROMPT}{col}"))?;
            (row, col)
        } else {
            let scanner = &mut Scanner::new(io::stdin().lock());
            (ask(scanner, ROW_PROMPT)?, ask(scanner, COLUMN_PROMPT)?)
        };
        let maze = Maze::new(size, row, col)?;
        let route = route(maze)?;
        let (made, status) = if self.animate {
            animate(maze, &route, self.delay)?
        } else {
            (route.len(), Status::Success)
        };
        print(|out| {
            route[..made]
                .iter()
                .try_for_each(|at| writeln!(out, "Chihiro moved to {at}"))
        })?;
        Ok(status)
    }
}

/// A number that overflows is clamped, so that it gets the error for being out of range.
fn whole_number(text: &str, what: &str) -> Result<i64> {
    text.trim()
        .parse()
        .or_else(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => Ok(i64::MAX),
            IntErrorKind::NegOverflow => Ok(i64::MIN),
            _ => Err(anyhow!(
                "The {what} must be a whole number, not '{}'!",
                excerpt(text)
            )),
        })
}

fn start(text: &str) -> Result<(i64, i64)> {
    let (row, col) = text
        .split_once(',')
        .context("--start must be a row and a column, such as 2,3!")?;
    Ok((
        whole_number(row, "starting row")?,
        whole_number(col, "starting column")?,
    ))
}

fn ask(scanner: &mut Scanner<impl BufRead>, prompt: &str) -> Result<i64> {
    print(|out| write!(out, "{prompt}"))?;
    match scanner.number()? {
        Some(number) if scanner.at_end_of_word()? => Ok(number),
        _ => Err(anyhow!(
            "{} must be a whole number!",
            prompt.trim_end_matches([':', ' '])
        )),
    }
}

/// How many moves were shown before the end, or before the user stopped it.
fn animate(maze: Maze, route: &[Position], delay: Duration) -> Result<(usize, Status)> {
    let mut terminal = Screen::open("leave out --animate")?;
    for made in 0..=route.len() {
        let next_move = Instant::now() + delay;
        loop {
            terminal.draw(|frame| {
                frame.render_widget(screen::frame(maze, route, made), frame.area())
            })?;
            match terminal.wait(Some(next_move)) {
                Input::Interrupt => return Ok((made, Status::Interrupted)),
                Input::Key(KeyCode::Char('q') | KeyCode::Esc) => {
                    return Ok((made, Status::Success));
                }
                _ if Instant::now() >= next_move => break,
                _ => {}
            }
        }
    }
    Ok((route.len(), Status::Success))
}
