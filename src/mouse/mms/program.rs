//! A program's conversation with the simulator, and every way in which it can end.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::link::LinkError;
use super::log::MAX_LOG_BYTES;
use super::{Command, Link, Program, Reply, Simulation};
use crate::mouse::maze::Maze;
use crate::mouse::outcome::{Ending, Outcome};
use crate::mouse::solver::Conclusion;
use crate::process::End;
use crate::text::shortened;

/// A depth-first search of every cell and back is 2 a cell, and a run at most 1.
const DEFAULT_MOVES_PER_CELL: u64 = 20;
/// A mouse that has arrived and asks `wasReset` this often in a row is waiting for a user.
const MOST_RESET_POLLS: u32 = 50;
const LOG_QUOTED: usize = 240;
const NOT_READING: &str =
    "it does not read its replies; read a line from stdin after each command that has one";
const IDLE: &str = "it only spins, senses, draws or crashes";

/// The usual mouse never stops by itself.
#[derive(Debug, Clone, Copy)]
pub struct StopRules {
    pub max_moves: Option<u64>,
    pub time_limit: Duration,
    pub at_goal: bool,
}

impl Program {
    pub fn run(&self, maze: &Maze, rules: StopRules) -> Outcome {
        let mut link = match Link::start(self, Some(rules.time_limit)) {
            Ok(link) => link,
            Err(cause) => return Outcome::not_started(cause),
        };
        let mut simulation = Simulation::new(maze.clone());
        simulation.max_moves = rules
            .max_moves
            .unwrap_or(DEFAULT_MOVES_PER_CELL * maze.size().cells() as u64);
        let mut idle_limit = IdleLimit::new(maze);
        let mut reset_polls = 0;
        let ending = serve(&mut link, |command| {
            reset_polls = if command == Command::WasReset {
                reset_polls + 1
            } else {
                0
            };
            let reply = simulation.execute(command);
            let counts = simulation.record.counts;
            // Waiting for a move to end in the goal gives the run its score.
            let has_scored =
                simulation.scorecard.has_finished_a_run() || counts.search_moves == Some(0);
            if has_scored && (rules.at_goal || reset_polls >= MOST_RESET_POLLS) {
                return ControlFlow::Break(Ending::Concluded(Conclusion::Finished));
            }
            if counts.total_moves >= simulation.max_moves {
                return ControlFlow::Break(Ending::MoveLimit);
            }
            idle_limit.note(counts.total_moves)?;
            ControlFlow::Continue(reply)
        });

        let counts = simulation.record.counts;
        let has_arrived = counts.search_moves.is_some();
        let ending = match ending {
            Ending::MoveLimit | Ending::TimeLimit if link.has_read_no_reply() => {
                Ending::Error(NOT_READING.into())
            }
            Ending::TimeLimit if has_arrived && reset_polls > 1 => {
                Ending::Concluded(Conclusion::Finished)
            }
            Ending::TimeLimit if idle_limit.last_move.elapsed() > rules.time_limit / 2 => {
                Ending::Error(format!("{IDLE}, up to the time limit"))
            }
            Ending::TimeLimit if !has_arrived => Ending::Error(
                "it had not reached the goal at the time limit; raise --time-limit".into(),
            ),
            Ending::Concluded(_) if !has_arrived && maze.shortest().is_none() => {
                Ending::Concluded(Conclusion::Unsolvable)
            }
            Ending::Concluded(_) if !has_arrived => {
                error_with_log(&link, "it exited before reaching the goal".into())
            }
            ending => ending,
        };
        Outcome {
            ending,
            counts: Some(counts),
            scorecard: Some(simulation.scorecard),
        }
    }
}

/// Ends a program that sends command after command and gets nowhere.
pub struct IdleLimit {
    most_idle_commands: u64,
    idle_commands: u64,
    moves: u64,
    last_move: Instant,
}

impl IdleLimit {
    /// There is room to redraw every cell many times over between two moves.
    pub fn new(maze: &Maze) -> Self {
        Self {
            most_idle_commands: 200_000 + 200 * maze.size().cells() as u64,
            idle_commands: 0,
            moves: 0,
            last_move: Instant::now(),
        }
    }

    /// To be called after each command, with the moves made so far.
    pub fn note(&mut self, moves: u64) -> ControlFlow<Ending> {
        self.idle_commands += 1;
        if std::mem::replace(&mut self.moves, moves) != moves {
            (self.idle_commands, self.last_move) = (0, Instant::now());
        }
        if self.idle_commands < self.most_idle_commands {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(Ending::Error(format!(
            "{IDLE}: {} commands in a row reached no other cell",
            self.idle_commands
        )))
    }
}

/// Has `answer` carry out each command until one side ends it. The program is gone on return.
pub fn serve(
    link: &mut Link,
    mut answer: impl FnMut(Command) -> ControlFlow<Ending, Option<Reply>>,
) -> Ending {
    let mut last_command = Instant::now();
    let mut exchange = || {
        let command = link.receive()?;
        last_command = Instant::now();
        match answer(command) {
            ControlFlow::Continue(reply) => reply
                .map_or(Ok(()), |reply| link.send(reply))
                .map(|()| None),
            ControlFlow::Break(ending) => Ok(Some(ending)),
        }
    };
    let ending = loop {
        match exchange() {
            Ok(None) => {}
            Ok(Some(ending)) => break ending,
            Err(LinkError::BadLine(cause)) => break Ending::Error(cause),
            Err(LinkError::NotReading) => break Ending::Error(NOT_READING.into()),
            Err(LinkError::Closed) => return explain_end(link, last_command),
        }
    };
    link.stopper().stop();
    link.wait();
    ending
}

fn explain_end(link: &mut Link, last_command: Instant) -> Ending {
    let end = link.wait();
    let cause = match end {
        _ if link.log().has_overflowed() => format!("its log on stderr passed {} MiB", MAX_LOG_BYTES >> 20),
        End::Exited(0) => return Ending::Concluded(Conclusion::Finished),
        End::Exited(status) => format!("it exited with status {status}"),
        End::Crashed(signal) => signal.phrase(),
        End::TimedOut if link.time_limit().is_some_and(|limit| last_command.elapsed() < limit / 2) => return Ending::TimeLimit,
        End::TimedOut => "it stayed silent up to the time limit; flush stdout after each command, and wait for no reply to a drawing".into(),
        End::Stopped | End::Interrupted | End::Overran(_) | End::NotStarted(_) => return Ending::Interrupted,
    };
    error_with_log(link, cause)
}

fn error_with_log(link: &Link, cause: String) -> Ending {
    Ending::Error(match link.log().last_lines(1).pop() {
        Some(line) => format!(
            "{cause} (its log ends \"{}\")",
            shortened(&line, LOG_QUOTED)
        ),
        None => cause,
    })
}
