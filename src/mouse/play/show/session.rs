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
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(2);

pub(super) struct SessionState {
    pub simulation: Simulation,
    pub ending: Option<Ending>,
    /// When the program last wrote a line. `None` while it waits to be allowed to move or turn.
    pub silent_since: Option<Instant>,
    pub last_move_crashed: bool,
    pub allowed_motions: u32,
    /// When the program last moved or turned, or else started.
    pub last_motion: Instant,
    pub has_asked_to_move: bool,
    /// The program has asked `wasReset` since its last motion.
    pub has_polled: bool,
    /// `--keys` has waited in vain for the program's next motion, and will not wait again.
    pub is_stalled: bool,
    idle_limit: IdleLimit,
}

impl SessionState {
    /// Whether the program has yet to finish what it was allowed to do, and is expected to.
    pub fn is_worth_waiting_for(&self) -> bool {
        let is_busy = self.silent_since.is_some() || self.allowed_motions > 0;
        is_busy && self.ending.is_none() && !self.is_stalled
    }

    pub fn has_stalled_from_the_start(&self) -> bool {
        self.is_stalled && !self.has_asked_to_move
    }

    pub fn is_silent(&self) -> bool {
        let is_long = |since: Instant| since.elapsed() > SUSPICIOUS_SILENCE;
        self.ending.is_none() && self.silent_since.is_some_and(is_long)
    }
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

    fn answer(&self, command: Command) -> ControlFlow<Ending, Option<Reply>> {
        let (is_motion, is_polling) = (command.is_motion(), command == Command::WasReset);
        let mut state = self.state();
        if is_motion {
            state.silent_since = None;
            state.is_stalled = false;
            state.has_asked_to_move = true;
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
        let reply = state.simulation.execute(command);
        state.silent_since = Some(Instant::now());
        if is_motion {
            state.last_move_crashed = reply == Some(Reply::Crash);
            (state.last_motion, state.has_polled) = (Instant::now(), false);
        }
        if is_polling {
            state.has_polled = true;
        } else if reply.is_some() {
            let moves = state.simulation.record.counts.total_moves;
            state.idle_limit.count_reply(moves)?;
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
            last_motion: Instant::now(),
            has_asked_to_move: false,
            has_polled: false,
            is_stalled: false,
            idle_limit: IdleLimit::new(maze),
        };
        let shared = Arc::new(Shared {
            state: Mutex::new(state),
            changed: Condvar::new(),
        });
        let (log, stopper) = (link.log.clone(), link.stopper());
        let thread_shared = Arc::clone(&shared);
        let talk = move || {
            let mut was_polling = false;
            let ending = serve(&mut link, |command| {
                let is_polling = command == Command::WasReset;
                if std::mem::replace(&mut was_polling, is_polling) && is_polling {
                    thread::sleep(RESET_POLL);
                }
                thread_shared.answer(command)
            });
            thread_shared.update(|state| state.ending = Some(ending));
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
