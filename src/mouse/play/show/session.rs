//! One run of a mouse program. A thread talks to it, and waits before each move or turn until the
//! screen allows one.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::mouse::maze::Maze;
use crate::mouse::mms::{Command, IdleLimit, Link, Log, Program, Reply, Simulation, serve};
use crate::mouse::outcome::Ending;
use crate::process::Stopper;

/// The pause between replies to a program that only asks whether it was reset.
const RESET_POLL: Duration = Duration::from_millis(10);

pub(super) struct SessionState {
    pub simulation: Simulation,
    pub ending: Option<Ending>,
    /// Since when the program has owed us a command. `None` while it waits for us.
    pub silent_since: Option<Instant>,
    pub last_move_crashed: bool,
    pub allowed_motions: u32,
}

pub struct Shared {
    state: Mutex<SessionState>,
    pub changed: Condvar,
}

impl Shared {
    pub fn state(&self) -> MutexGuard<'_, SessionState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update(&self, change: impl FnOnce(&mut SessionState)) {
        change(&mut self.state());
        self.changed.notify_all();
    }

    fn answer(
        &self,
        command: Command,
        idle_limit: &mut IdleLimit,
    ) -> ControlFlow<Ending, Option<Reply>> {
        let mut state = self.state();
        if command.is_motion() {
            state.silent_since = None;
            self.changed.notify_all();
            let must_wait =
                |state: &mut SessionState| state.allowed_motions == 0 && state.ending.is_none();
            state = self
                .changed
                .wait_while(state, must_wait)
                .unwrap_or_else(PoisonError::into_inner);
            state.allowed_motions = state.allowed_motions.saturating_sub(1);
        }
        if let Some(ending) = &state.ending {
            return ControlFlow::Break(ending.clone());
        }
        let (is_motion, is_polling) = (command.is_motion(), command == Command::WasReset);
        let reply = state.simulation.execute(command);
        state.silent_since = Some(Instant::now());
        if is_motion {
            state.last_move_crashed = reply == Some(Reply::Crash);
        }
        if !is_polling {
            idle_limit.note(state.simulation.record.counts.total_moves)?;
        }
        ControlFlow::Continue(reply)
    }
}

/// One start of the program. Dropping it ends the program.
pub struct Session {
    pub shared: Arc<Shared>,
    pub log: Log,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Session {
    pub fn start(program: &Program, maze: &Maze) -> Result<Self, String> {
        let mut link = Link::start(program, None)?;
        let state = SessionState {
            simulation: Simulation::new(maze.clone()),
            ending: None,
            silent_since: Some(Instant::now()),
            last_move_crashed: false,
            allowed_motions: 0,
        };
        let shared = Arc::new(Shared {
            state: Mutex::new(state),
            changed: Condvar::new(),
        });
        let (log, stopper, theirs, mut idle_limit) = (
            link.log().clone(),
            link.stopper(),
            Arc::clone(&shared),
            IdleLimit::new(maze),
        );
        let talk = move || {
            let mut was_polling = false;
            let ending = serve(&mut link, |command| {
                if std::mem::replace(&mut was_polling, command == Command::WasReset) && was_polling
                {
                    thread::sleep(RESET_POLL);
                }
                theirs.answer(command, &mut idle_limit)
            });
            theirs.update(|state| state.ending = Some(ending));
        };
        let thread = thread::Builder::new()
            .spawn(talk)
            .map_err(|error| error.to_string())?;
        Ok(Self {
            shared,
            log,
            stopper,
            thread: Some(thread),
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.shared
            .update(|state| state.ending = Some(Ending::Interrupted));
        self.stopper.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
