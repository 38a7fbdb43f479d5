//! A program's mouse on the screen.

mod session;
mod view;

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use self::session::{Session, SessionState};
use super::Scene;
use super::pace::Pace;
use super::player::{MouseState, Player};
use crate::mouse::maze::Maze;
use crate::mouse::mms::Program;
use crate::mouse::outcome::Ending;
use crate::mouse::senses::Pose;
use crate::process::interrupt;

/// While paused, a program may still draw and log.
const IDLE_REDRAW: Duration = Duration::from_millis(50);
/// How long `--keys` waits for a program's next move or turn.
const SETTLING_TIME: Duration = Duration::from_secs(5);

pub struct Show {
    program: Program,
    maze: Maze,
    session: Session,
    pace: Pace,
    shows_whole_maze: bool,
}

impl Show {
    /// The error says why the program cannot start.
    pub fn start(program: Program, maze: Maze, is_running: bool) -> Result<Self, String> {
        Ok(Self {
            session: Session::start(&program, &maze)?,
            program,
            maze,
            pace: Pace::new(is_running),
            shows_whole_maze: true,
        })
    }
}

impl Player for Show {
    fn press(&mut self, key: char) {
        let shared = &self.session.shared;
        match key {
            ' ' => {
                self.pace.is_running = false;
                shared.update(|state| {
                    state.allowed_motions = state.allowed_motions.saturating_add(1)
                });
            }
            'r' => shared.update(|state| state.simulation.reset_pending = true),
            'x' => match Session::start(&self.program, &self.maze) {
                Ok(session) => self.session = session,
                Err(cause) => shared.update(|state| state.ending = Some(Ending::Error(cause))),
            },
            'm' | 'n' => self.shows_whole_maze = key == 'm',
            'p' => {
                self.pace.press(key);
                shared.update(|state| state.allowed_motions = 0);
            }
            _ => self.pace.press(key),
        }
    }

    fn tick_interval(&self) -> Option<Duration> {
        Some(self.pace.interval().unwrap_or(IDLE_REDRAW))
    }

    fn tick(&mut self) {
        if self.pace.is_running {
            self.session
                .shared
                .update(|state| state.allowed_motions = self.pace.moves_a_tick());
        }
    }

    /// Running goes on until the goal is first reached, for as long as settling may take.
    fn settle(&mut self) {
        let (shared, deadline) = (&self.session.shared, Instant::now() + SETTLING_TIME);
        loop {
            let is_busy = |state: &mut SessionState| {
                state.ending.is_none()
                    && (state.silent_since.is_some() || state.allowed_motions > 0)
            };
            let left = deadline.saturating_duration_since(Instant::now());
            let (mut state, wait) = shared
                .changed
                .wait_timeout_while(shared.state(), left, is_busy)
                .unwrap_or_else(PoisonError::into_inner);
            let is_over =
                state.ending.is_some() || state.simulation.record.counts.search_moves.is_some();
            if !self.pace.is_running || is_over || wait.timed_out() || interrupt::requested() {
                self.pace.is_running = false;
                return;
            }
            state.allowed_motions = 1;
            shared.changed.notify_all();
        }
    }

    fn scene(&self) -> Scene {
        view::scene(
            &self.session.shared.state(),
            &self.session.log,
            self.pace,
            self.shows_whole_maze,
        )
    }

    fn fault(&self) -> Option<String> {
        self.session
            .shared
            .state()
            .ending
            .as_ref()?
            .error()
            .map(String::from)
    }

    fn state(&self) -> MouseState {
        let state = self.session.shared.state();
        let simulation = &state.simulation;
        MouseState::new(
            &self.maze,
            Pose {
                at: simulation.cell(),
                heading: simulation.heading,
            },
            simulation.record.counts,
            state.last_move_crashed,
        )
    }
}
