//! Runs a program through one maze without a screen, and says how it ended.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::link::NOT_READING;
use super::serve::error_with_log;
use super::{Command, IdleLimit, Link, Program, Reply, Simulation, serve};
use crate::mouse::maze::Maze;
use crate::mouse::outcome::{Ending, Outcome};
use crate::mouse::solver::Conclusion;

/// Ample: a depth-first search of every cell and back takes 2 moves a cell, and a run at most 1.
const DEFAULT_MOVES_PER_CELL: u64 = 20;
/// A mouse that has arrived and asks `wasReset` this often in a row is waiting for a user.
const MAX_RESET_POLLS: u32 = 50;
/// A program that is silent this long after an ignored line is taken to be waiting for a reply.
const WAIT_FOR_REPLY: Duration = Duration::from_secs(2);

/// When to stop a mouse. Most never stop by themselves.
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
        let mut referee = Referee::new(maze, rules);
        let ending = match serve(&mut link, |command| referee.answer(command)) {
            Ending::MoveLimit | Ending::TimeLimit if link.has_read_no_reply() => {
                Ending::Error(NOT_READING.into())
            }
            Ending::TimeLimit => referee.explain_time_limit(&link),
            Ending::Concluded(_) if !referee.has_arrived() && maze.shortest().is_none() => {
                Ending::Concluded(Conclusion::Unsolvable)
            }
            Ending::Concluded(_) if !referee.has_arrived() => {
                error_with_log(&link, "it exited before reaching the goal".into())
            }
            ending => ending,
        };
        Outcome {
            ending,
            counts: Some(referee.simulation.record.counts),
            scorecard: Some(referee.simulation.scorecard),
            ignored: Some(referee.simulation.ignored),
        }
    }
}

/// Applies the [`StopRules`], and notes when the program last did each kind of thing.
struct Referee {
    simulation: Simulation,
    rules: StopRules,
    idle_limit: IdleLimit,
    reset_polls: u32,
    last_line: Instant,
    last_command: Instant,
    last_move: Instant,
}

impl Referee {
    fn new(maze: &Maze, rules: StopRules) -> Self {
        let mut simulation = Simulation::new(maze.clone());
        simulation.max_moves = rules
            .max_moves
            .unwrap_or(DEFAULT_MOVES_PER_CELL * maze.size().cells() as u64);
        let now = Instant::now();
        Self {
            simulation,
            rules,
            idle_limit: IdleLimit::new(maze),
            reset_polls: 0,
            last_line: now,
            last_command: now,
            last_move: now,
        }
    }

    fn has_arrived(&self) -> bool {
        self.simulation.record.counts.has_arrived()
    }

    fn answer(&mut self, command: Command) -> ControlFlow<Ending, Option<Reply>> {
        self.last_line = Instant::now();
        match command {
            Command::Invalid(_) => {}
            Command::WasReset => {
                (self.reset_polls, self.last_command) = (self.reset_polls + 1, self.last_line);
            }
            _ => (self.reset_polls, self.last_command) = (0, self.last_line),
        }
        let moves_before = self.simulation.record.counts.total_moves;
        let reply = self.simulation.execute(command);
        let counts = self.simulation.record.counts;
        if counts.total_moves != moves_before {
            self.last_move = self.last_line;
        }

        // Only a move that ends in the goal gives a score, so passing through it stops nothing.
        let has_scored =
            self.simulation.scorecard.has_finished_a_run() || counts.search_moves == Some(0);
        if has_scored && (self.rules.at_goal || self.reset_polls >= MAX_RESET_POLLS) {
            return ControlFlow::Break(Ending::Concluded(Conclusion::Finished));
        }
        if counts.total_moves >= self.simulation.max_moves {
            return ControlFlow::Break(Ending::MoveLimit);
        }
        if reply.is_some() {
            self.idle_limit.count_reply(counts.total_moves)?;
        }
        ControlFlow::Continue(reply)
    }

    fn explain_time_limit(&self, link: &Link) -> Ending {
        let half = self.rules.time_limit / 2;
        let ignored = &self.simulation.ignored;
        let longest_pause = match ignored.unanswered {
            Some(_) => WAIT_FOR_REPLY.min(half),
            None => half,
        };
        Ending::Error(if self.last_line.elapsed() >= longest_pause {
            if link.has_unfinished_line() {
                "its last line was unfinished at the time limit; end each command with a newline, \
                 and flush stdout"
                    .into()
            } else {
                let advice = ignored.advice_on_silence();
                format!("it stayed silent up to the time limit; {advice}")
            }
        } else if self.last_command.elapsed() >= half {
            let last = ignored
                .unanswered
                .as_ref()
                .map_or("blank".into(), ToString::to_string);
            format!(
                "it printed only lines that are no commands, up to the time limit; the last was {last}"
            )
        } else if self.has_arrived() && self.reset_polls > 1 {
            return Ending::Concluded(Conclusion::Finished);
        } else if self.last_move.elapsed() > half {
            "it only spins, senses, draws or crashes, up to the time limit".into()
        } else if self.has_arrived() {
            return Ending::TimeLimit;
        } else {
            "it had not reached the goal at the time limit; raise --time-limit".into()
        })
    }
}
