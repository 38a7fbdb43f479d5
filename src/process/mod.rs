//! Runs another program under limits, and leaves nothing of it behind.
//!
//! The program has the user's own rights, unless it is given to [`confine`]. All calls to one system live here.

mod capture;
mod command_line;
mod folder;
mod heap;
pub mod interrupt;
mod meter;
#[cfg(target_os = "linux")]
mod orphans;
mod output;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg_attr(
    not(all(target_os = "linux", target_pointer_width = "64")),
    path = "no_sandbox.rs"
)]
mod sandbox;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::time::Duration;

pub use capture::{Allowance, capture};
pub use command_line::{CommandLine, quoted_for_shell};
pub use folder::ScratchFolder;
pub use heap::{is_memory_limited, share_one_heap};
pub use output::Output;
pub use sandbox::{confine, has_sandbox};
pub use supervisor::{Stopper, Supervised, write_program};
pub use system::{
    has_fixed_addresses, is_executable, is_fault_of_file, tighter_ulimit, unread_bytes,
};

/// `None` is no limit.
#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    /// Processor time for [`capture()`], and wall time for [`Supervised::start`].
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    /// For each file, on Unix.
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
    /// We stopped it at a limit that only [`capture()`] sets.
    Overran(Excess),
    /// Its own file is at fault, as when it was built for another system. With the system's code.
    NotStarted(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Excess {
    #[strum(to_string = "it was stopped for filling its folder with files")]
    Files,
    #[strum(to_string = "it was stopped for starting too many processes")]
    Processes,
    /// This is the machine's fault.
    #[strum(to_string = "it was kept waiting too long for a core or a disk")]
    Waiting,
}

/// "it exited with status 1". A program that we did not build may mean more by it on Windows.
pub fn exit_phrase(status: i32) -> String {
    let may_be_abort = cfg!(windows) && status == 3;
    let note = if may_be_abort {
        " (which abort() also gives)"
    } else {
        ""
    };
    format!("it exited with status {status}{note}")
}

/// A signal's number on Unix, and an exception's code on Windows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signal(pub i32);
