//! Sessions, resource limits and signals.

use std::ffi::c_int;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus};

use rustix::process::{self, Pid, Resource, Rlimit};
use signal_hook::consts::signal::{
    SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGQUIT, SIGSEGV, SIGTERM, SIGXFSZ,
};

use super::{End, Limits, Signal};

pub const ENDING_SIGNALS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// Gives the child its limits and a session of its own: no terminal, and one group to kill.
pub fn confine(command: &mut Command, limits: Limits) {
    let in_the_child = move || {
        process::setsid()?;
        #[cfg(target_os = "linux")]
        super::orphans::bind_child()?;
        let caps = [
            (Resource::As, limits.memory_bytes),
            (Resource::Fsize, limits.file_bytes),
            (Resource::Core, Some(0)),
        ];
        for (resource, cap) in caps.into_iter().filter(|(_, cap)| cap.is_some()) {
            // This fails where a tighter limit is in force already, or the system lacks this one.
            let _ = process::setrlimit(
                resource,
                Rlimit {
                    current: cap,
                    maximum: cap,
                },
            );
        }
        Ok(())
    };
    #[allow(unsafe_code, reason = "limits can only be set between fork and exec")]
    // SAFETY: the closure makes only system calls. It does not allocate or take a lock.
    unsafe {
        command.pre_exec(in_the_child);
    }
}

pub fn kill_group(child: &mut Child) {
    // An empty group is not a failure.
    let _ = process::kill_process_group(Pid::from_child(child), process::Signal::KILL);
}

pub fn end_of(status: ExitStatus) -> End {
    status.code().map_or_else(
        || End::Crashed(Signal(status.signal().unwrap_or(0))),
        End::Exited,
    )
}

pub fn signal_meaning(signal: c_int) -> Option<&'static str> {
    match signal {
        SIGSEGV | SIGBUS => Some("a bad memory access"),
        SIGABRT => Some("an abort"),
        SIGFPE => Some("an integer division by zero"),
        SIGILL => Some("an illegal instruction"),
        SIGKILL => Some("killed"),
        SIGXFSZ => Some("a file over the size limit"),
        _ => None,
    }
}

/// What we have written and the child has yet to read. Some systems always say 0.
pub fn unread_bytes(pipe: &ChildStdin) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}
