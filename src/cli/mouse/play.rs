use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::value_parser;
use ratatui::crossterm::event::KeyCode;

use super::{Goals, ProgramFlags, read_maze};
use crate::cli::Status;
use crate::cli::output::{print, warn, warn_if_given};
use crate::cli::terminal::{Input, Screen};
use crate::cli::values::TextOrJson as Format;
use crate::mouse::generate::contest_maze;
use crate::mouse::maze::Maze;
use crate::mouse::play::{Game, Player, QUIT, Show};
use crate::process::interrupt;
use crate::text::{describe_char, write_json};

const MAZE_FILE: &str = "maze.dat";
const TEMPLATE_FILE: &str = "maze.template";
const BUILT_IN_SEED: u64 = 1;

/// Drive the mouse, or watch a program drive it, on a full screen
#[derive(clap::Args)]
pub struct Args {
    /// A maze file, or - for stdin [default: maze.dat in this folder, or else a built-in maze]
    maze: Option<PathBuf>,
    /// 0 drives, 1 discovers, 2 explores, 3 solves [default: 3]
    #[arg(long, value_name = "0..3", value_parser = value_parser!(u8).range(0..=3))]
    level: Option<u8>,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    program: ProgramFlags,
    /// Play these keys without a terminal, and print the last screen
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    keys: Option<String>,
    /// With --keys, print the screen or the mouse's state
    #[arg(long, default_value = "text", requires = "keys")]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let maze = match &self.maze {
            Some(path) => load(path)?,
            None if Path::new(MAZE_FILE).exists() => load(Path::new(MAZE_FILE))?,
            None => contest_maze(BUILT_IN_SEED),
        };
        let maze = maze.with_goals(&self.goals.cells)?;
        let level = self.level.unwrap_or(3);
        let mut player: Box<dyn Player> = match self.program.program()? {
            Some(program) => {
                warn_if_given(&[("--level", self.level.is_some())], "with --program");
                interrupt::defer()?;
                let show = Show::start(program, maze, self.keys.is_none());
                Box::new(show.map_err(|cause| anyhow!(cause))?)
            }
            None => {
                let template = template_for(&maze, level)?;
                Box::new(Game::new(maze, template.as_ref(), level))
            }
        };
        let Some(keys) = self.keys else {
            return play(&mut *player);
        };

        let keys = keys.chars().take_while(|&key| key != QUIT);
        let when = match self.program.program {
            Some(_) => "with --program".into(),
            None => format!("at level {level}"),
        };
        let unknown: BTreeSet<_> = keys.clone().filter(|&key| !player.has_key(key)).collect();
        for key in unknown.into_iter().map(describe_char) {
            warn(format_args!("{key} in --keys has no effect {when}"));
        }
        player.settle();
        for key in keys.take_while(|_| !interrupt::requested()) {
            player.press(key);
            player.settle();
        }
        print(|out| match self.format {
            Format::Text => out.write_all(player.scene().to_text().as_bytes()),
            Format::Json => write_json(out, &player.state()),
        })?;
        player.warnings().iter().for_each(warn);
        if let Some(cause) = player.fault() {
            bail!(cause);
        }
        Ok(if interrupt::requested() {
            Status::Interrupted
        } else {
            Status::Success
        })
    }
}

fn load(path: &Path) -> Result<Maze> {
    read_maze(path).map_err(|error| anyhow!("{}: {error}", path.display()))
}

fn template_for(maze: &Maze, level: u8) -> Result<Option<Maze>> {
    let path = Path::new(TEMPLATE_FILE);
    if level == 0 || !path.exists() {
        return Ok(None);
    }
    let template = load(path)?;
    if template.size() != maze.size() {
        warn(format_args!(
            "{TEMPLATE_FILE} is not the size of the maze, and is not used"
        ));
        return Ok(None);
    }
    Ok(Some(template))
}

fn play(player: &mut dyn Player) -> Result<Status> {
    let mut screen = Screen::open("--keys plays without one")?;
    let mut last_tick = Instant::now();
    loop {
        screen.draw(|frame| frame.render_widget(&player.scene(), frame.area()))?;
        let next_tick = player.tick_interval().map(|interval| last_tick + interval);
        match screen.wait(next_tick) {
            Input::Interrupt => return Ok(Status::Interrupted),
            Input::Key(code) => match letter_for(code) {
                Some(QUIT) => return Ok(Status::Success),
                Some(key) => player.press(key),
                None => {}
            },
            Input::Redraw => {}
        }
        if next_tick.is_some_and(|due| Instant::now() >= due) {
            last_tick = Instant::now();
            player.tick();
        }
    }
}

fn letter_for(code: KeyCode) -> Option<char> {
    match code {
        KeyCode::Up => Some('w'),
        KeyCode::Left => Some('a'),
        KeyCode::Down => Some('s'),
        KeyCode::Right => Some('d'),
        KeyCode::Enter => Some('\n'),
        _ => code.as_char(),
    }
}
