//! A program's mouse on the screen.

mod session;
mod view;

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use self::session::Session;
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
const LONGEST_WAIT: Duration = Duration::from_secs(5);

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
            'r' => shared.update(|state| {
                state.simulation.reset_pending = true;
                // A program that has been asking `wasReset` is about to act.
                state.is_stalled &= !std::mem::take(&mut state.has_polled);
            }),
            'x' => match Session::start(&self.program, &self.maze) {
                Ok(session) => {
                    // A program that stalled before its first motion will do so again.
                    let will_stall = shared.state().has_stalled_from_the_start();
                    session
                        .shared
                        .update(|state| state.is_stalled = will_stall && !state.has_asked_to_move);
                    self.session = session;
                }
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

    fn has_key(&self, key: char) -> bool {
        " rxmn".contains(key) || Pace::KEYS.contains(key)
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

    /// A running mouse goes on until it first reaches the goal, or for [`LONGEST_WAIT`].
    fn settle(&mut self) {
        let (shared, deadline) = (&self.session.shared, Instant::now() + LONGEST_WAIT);
        let is_running = std::mem::take(&mut self.pace.is_running);
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let (mut state, wait) = shared
                .changed
                .wait_timeout_while(shared.state(), left, |state| state.is_worth_waiting_for())
                .unwrap_or_else(PoisonError::into_inner);
            if wait.timed_out() {
                state.is_stalled = state.last_motion.elapsed() > LONGEST_WAIT / 2;
                return;
            }
            let has_arrived = state.simulation.record.counts.has_arrived();
            let is_over = state.ending.is_some() || state.is_stalled || has_arrived;
            if !is_running || is_over || interrupt::requested() {
                return;
            }
            state.allowed_motions = 1;
            shared.changed.notify_all();
        }
    }

    fn warnings(&self) -> Vec<String> {
        let state = self.session.shared.state();
        let ignored = &state.simulation.ignored;
        let is_stuck =
            state.has_stalled_from_the_start() || (state.is_stalled && state.is_silent());
        let advice = ignored.advice_on_silence();
        let silence = is_stuck.then(|| format!("gave up waiting for the program; {advice}"));
        ignored.summary().into_iter().chain(silence).collect()
    }

    fn scene(&self) -> Scene {
        view::scene(self)
    }

    fn fault(&self) -> Option<String> {
        let state = self.session.shared.state();
        state.ending.as_ref()?.error().map(String::from)
    }

    fn state(&self) -> MouseState {
        let state = self.session.shared.state();
        let (simulation, crashed) = (&state.simulation, state.last_move_crashed);
        let pose = Pose {
            at: simulation.cell(),
            heading: simulation.heading,
        };
        MouseState::new(&self.maze, pose, simulation.record.counts, crashed)
    }
}
