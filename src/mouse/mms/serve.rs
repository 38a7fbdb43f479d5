//! Answers a program's commands until it ends or must be stopped.

use std::ops::ControlFlow;

use super::log::MAX_LOG_BYTES;
use super::{Command, Link, Reply};
use crate::mouse::maze::Maze;
use crate::mouse::outcome::Ending;
use crate::mouse::solver::Conclusion;
use crate::process::{End, exit_phrase};
use crate::text::shortened;

const QUOTED_LOG_CHARACTERS: usize = 240;

/// Stops a program that gets reply after reply and reaches no other cell. Drawing does not count:
/// real mice redraw the maze thousands of times between two moves.
pub struct IdleLimit {
    max_idle_replies: u64,
    idle_replies: u64,
    moves: u64,
}

impl IdleLimit {
    pub fn new(maze: &Maze) -> Self {
        Self {
            max_idle_replies: 200_000 + 200 * maze.size().cells() as u64,
            idle_replies: 0,
            moves: 0,
        }
    }

    /// `moves` are all that the mouse has made so far.
    pub fn count_reply(&mut self, moves: u64) -> ControlFlow<Ending> {
        self.idle_replies += 1;
        if std::mem::replace(&mut self.moves, moves) != moves {
            self.idle_replies = 0;
        }
        if self.idle_replies < self.max_idle_replies {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(Ending::Error(format!(
            "it only spins, senses or crashes: {} commands in a row reached no other cell",
            self.idle_replies
        )))
    }
}

/// Passes each command to `answer` until `answer` breaks or the program ends. The program is gone on return.
pub fn serve(
    link: &mut Link,
    mut answer: impl FnMut(Command) -> ControlFlow<Ending, Option<Reply>>,
) -> Ending {
    let ending = loop {
        let Some(command) = link.receive() else {
            return explain_end(link);
        };
        let reply = match answer(command) {
            ControlFlow::Continue(reply) => reply,
            ControlFlow::Break(ending) => break ending,
        };
        if let Some(reply) = reply
            && let Err(cause) = link.send(reply)
        {
            break Ending::Error(cause.into());
        }
    };
    link.stopper().stop();
    link.wait();
    ending
}

fn explain_end(link: &mut Link) -> Ending {
    let cause = match link.wait() {
        _ if link.log.has_overflowed() => {
            format!("its log on stderr passed {} MiB", MAX_LOG_BYTES >> 20)
        }
        End::Exited(0) => return Ending::Concluded(Conclusion::Finished),
        End::Exited(status) => exit_phrase(status),
        End::Crashed(signal) => signal.phrase(),
        End::TimedOut => return Ending::TimeLimit,
        // Only `capture` gives `Overran` and `NotStarted`.
        End::Stopped | End::Interrupted | End::Overran(_) | End::NotStarted(_) => {
            return Ending::Interrupted;
        }
    };
    error_with_log(link, cause)
}

pub(super) fn error_with_log(link: &Link, cause: String) -> Ending {
    Ending::Error(match link.log.last_lines(1).pop() {
        Some(line) => format!(
            "{cause} (its log ends \"{}\")",
            shortened(&line, QUOTED_LOG_CHARACTERS)
        ),
        None => cause,
    })
}
