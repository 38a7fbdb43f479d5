//! A program's mouse on the screen. A thread talks to the program, and waits before each motion
//! until the screen allows one.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::pace::Pace;
use super::{Player, Scene, show_scene, state};
use crate::mouse::attempt::Ending;
use crate::mouse::maze::Maze;
use crate::mouse::mms::{Command, Link, Log, Patience, Program, Reply, Simulation, converse};
use crate::mouse::solver::Pose;
use crate::process::{Stopper, interrupt};

/// While paused, a program may still draw and log.
const IDLE_REDRAW: Duration = Duration::from_millis(50);
/// A program that only asks whether it was reset is waiting for the user, and need not do so in haste.
const RESET_POLL: Duration = Duration::from_millis(10);
/// How long play without a terminal waits for a program to come to its next motion.
const SETTLING_TIME: Duration = Duration::from_secs(5);

pub(super) struct Stage {
    pub simulation: Simulation,
    pub ending: Option<Ending>,
    /// Since when the program has owed us a command. `None` while it waits for us.
    pub silent_since: Option<Instant>,
    pub last_move_crashed: bool,
    allowed_motions: u32,
}

struct Shared {
    stage: Mutex<Stage>,
    changed: Condvar,
}

impl Shared {
    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Stage)) {
        change(&mut self.stage());
        self.changed.notify_all();
    }

    fn answer(
        &self,
        command: Command,
        patience: &mut Patience,
    ) -> ControlFlow<Ending, Option<Reply>> {
        let mut stage = self.stage();
        if command.is_motion() {
            stage.silent_since = None;
            self.changed.notify_all();
            let must_wait =
                |stage: &mut Stage| stage.allowed_motions == 0 && stage.ending.is_none();
            stage = self
                .changed
                .wait_while(stage, must_wait)
                .unwrap_or_else(PoisonError::into_inner);
            stage.allowed_motions = stage.allowed_motions.saturating_sub(1);
        }
        if let Some(ending) = &stage.ending {
            return ControlFlow::Break(ending.clone());
        }
        let (is_motion, is_polling) = (command.is_motion(), command == Command::WasReset);
        let reply = stage.simulation.execute(command);
        stage.silent_since = Some(Instant::now());
        if is_motion {
            stage.last_move_crashed = reply == Some(Reply::Crash);
        }
        if !is_polling {
            patience.note(stage.simulation.record.counts.total_moves)?;
        }
        ControlFlow::Continue(reply)
    }
}

/// One start of the program. Dropping it ends the program.
struct Performance {
    shared: Arc<Shared>,
    log: Log,
    stopper: Stopper,
    talker: Option<JoinHandle<()>>,
}

impl Performance {
    fn start(program: &Program, maze: &Maze) -> Result<Self, String> {
        let mut link = Link::start(program, None)?;
        let stage = Stage {
            simulation: Simulation::new(maze.clone()),
            ending: None,
            silent_since: Some(Instant::now()),
            last_move_crashed: false,
            allowed_motions: 0,
        };
        let shared = Arc::new(Shared {
            stage: Mutex::new(stage),
            changed: Condvar::new(),
        });
        let (log, stopper, theirs, mut patience) = (
            link.log().clone(),
            link.stopper(),
            Arc::clone(&shared),
            Patience::new(maze),
        );
        let talk = move || {
            let mut was_polling = false;
            let ending = converse(&mut link, |command| {
                if std::mem::replace(&mut was_polling, command == Command::WasReset) && was_polling
                {
                    thread::sleep(RESET_POLL);
                }
                theirs.answer(command, &mut patience)
            });
            theirs.update(|stage| stage.ending = Some(ending));
        };
        let talker = thread::Builder::new()
            .spawn(talk)
            .map_err(|error| error.to_string())?;
        Ok(Self {
            shared,
            log,
            stopper,
            talker: Some(talker),
        })
    }
}

impl Drop for Performance {
    fn drop(&mut self) {
        self.shared
            .update(|stage| stage.ending = Some(Ending::Interrupted));
        self.stopper.stop();
        if let Some(talker) = self.talker.take() {
            let _ = talker.join();
        }
    }
}

pub struct Show {
    program: Program,
    maze: Maze,
    performance: Performance,
    pace: Pace,
    shows_whole_maze: bool,
}

impl Show {
    /// The error says why the program cannot start.
    pub fn start(program: Program, maze: Maze, is_running: bool) -> Result<Self, String> {
        Ok(Self {
            performance: Performance::start(&program, &maze)?,
            program,
            maze,
            pace: Pace::new(is_running),
            shows_whole_maze: true,
        })
    }
}

impl Player for Show {
    fn press(&mut self, key: char) {
        let shared = &self.performance.shared;
        match key {
            ' ' => {
                self.pace.is_running = false;
                shared.update(|stage| {
                    stage.allowed_motions = stage.allowed_motions.saturating_add(1)
                });
            }
            'r' => shared.update(|stage| stage.simulation.reset_pending = true),
            'x' => match Performance::start(&self.program, &self.maze) {
                Ok(performance) => self.performance = performance,
                Err(cause) => shared.update(|stage| stage.ending = Some(Ending::Error(cause))),
            },
            'm' | 'n' => self.shows_whole_maze = key == 'm',
            'p' => {
                self.pace.press(key);
                shared.update(|stage| stage.allowed_motions = 0);
            }
            _ => self.pace.press(key),
        }
    }

    fn tick_interval(&self) -> Option<Duration> {
        Some(self.pace.interval().unwrap_or(IDLE_REDRAW))
    }

    fn tick(&mut self) {
        if self.pace.is_running {
            self.performance
                .shared
                .update(|stage| stage.allowed_motions = self.pace.moves_a_tick());
        }
    }

    /// Running goes on until the goal is first reached, for as long as settling may take.
    fn settle(&mut self) {
        let (shared, deadline) = (&self.performance.shared, Instant::now() + SETTLING_TIME);
        loop {
            let is_busy = |stage: &mut Stage| {
                stage.ending.is_none()
                    && (stage.silent_since.is_some() || stage.allowed_motions > 0)
            };
            let left = deadline.saturating_duration_since(Instant::now());
            let (mut stage, wait) = shared
                .changed
                .wait_timeout_while(shared.stage(), left, is_busy)
                .unwrap_or_else(PoisonError::into_inner);
            let is_over =
                stage.ending.is_some() || stage.simulation.record.counts.search_moves.is_some();
            if !self.pace.is_running || is_over || wait.timed_out() || interrupt::requested() {
                self.pace.is_running = false;
                return;
            }
            stage.allowed_motions = 1;
            shared.changed.notify_all();
        }
    }

    fn scene(&self) -> Scene {
        show_scene::scene(
            &self.performance.shared.stage(),
            &self.performance.log,
            self.pace,
            self.shows_whole_maze,
        )
    }

    fn fault(&self) -> Option<String> {
        self.performance
            .shared
            .stage()
            .ending
            .as_ref()?
            .error()
            .map(String::from)
    }

    fn state(&self) -> Value {
        let stage = self.performance.shared.stage();
        let simulation = &stage.simulation;
        state(
            &self.maze,
            Pose {
                at: simulation.cell(),
                heading: simulation.heading,
            },
            simulation.record.counts,
            stage.last_move_crashed,
        )
    }
}
