//! Where there is no Unix, only time and output are limited, and only the child itself is killed.

use std::ffi::c_int;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus};

use super::{End, Limits, Signal};

pub const ENDING_SIGNALS: &[c_int] = signal_hook::consts::TERM_SIGNALS;

pub fn confine(_: &mut Command, _: Limits) {}

pub fn kill_group(child: &mut Child) {
    let _ = child.kill();
}

/// Windows reports a crash as a status with its top bit set.
pub fn end_of(status: ExitStatus) -> End {
    match status.code().unwrap_or(-1) {
        code if code < -255 => End::Crashed(Signal(code)),
        code => End::Exited(code),
    }
}

pub fn signal_meaning(_: c_int) -> Option<&'static str> {
    None
}

pub fn unread_bytes(_: &ChildStdin) -> u64 {
    0
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}
