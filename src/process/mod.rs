//! Runs another program under limits, and leaves nothing of it behind.
//!
//! This is no sandbox: the program has the user's own rights. All Unix-only calls live here.

mod capture;
mod command_line;
#[cfg(target_os = "linux")]
mod ids;
pub mod interrupt;
#[cfg(target_os = "linux")]
mod orphans;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::fmt;
use std::time::Duration;

pub use capture::capture;
pub use command_line::CommandLine;
pub use supervisor::{Stopper, Supervised, write_program};
pub use system::{is_executable, unread_bytes};

/// `None` is no limit. Memory and file size are limited on Unix only.
#[derive(Debug, Clone, Copy, Default)]
#[cfg_attr(not(unix), allow(dead_code))]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub file_bytes: Option<u64>,
}

/// Why a program is no longer running.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    Crashed(Signal),
    TimedOut,
    /// Through a [`Stopper`].
    Stopped,
    /// The user interrupted us.
    Interrupted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signal(pub i32);

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "signal {}", self.0)?;
        system::signal_meaning(self.0).map_or(Ok(()), |meaning| write!(f, ", {meaning}"))
    }
}
