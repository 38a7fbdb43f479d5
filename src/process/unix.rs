//! Sessions, resource limits and signals, on Linux and macOS.

use std::collections::BTreeMap;
use std::ffi::{CString, c_int};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus};
use std::sync::Once;
use std::time::Duration;
use std::{env, fs, io, mem, ptr};

use libc::{
    SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGQUIT, SIGSEGV, SIGTERM, SIGXCPU,
    SIGXFSZ,
};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit};

use super::meter::Usage;
use super::{End, Limits, Signal};

const ENDING_SIGNALS: [c_int; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// A child in a session of its own: no terminal, and one group to kill.
pub struct Family {
    pub child: Child,
}

impl Family {
    pub fn spawn(mut command: Command, limits: Limits) -> io::Result<Self> {
        keep_exit_statuses();
        let caps = caps(limits).map(|(resource, _, wanted)| {
            let wanted = wanted?;
            let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
            // At the hard limit on processor time comes SIGKILL, which would not say why.
            let hard = wanted.saturating_add((resource == Resource::Cpu).into());
            let cap = Rlimit {
                current: Some(wanted.min(ceiling)),
                maximum: Some(hard.min(ceiling)),
            };
            Some((resource, cap))
        });
        let binary = Binary::of(&command);
        let in_the_child = move || {
            process::setsid()?;
            #[cfg(target_os = "linux")]
            {
                super::orphans::bind_child()?;
                turn_off_address_randomization();
            }
            for &(resource, cap) in caps.iter().flatten() {
                // macOS may refuse a limit on address space.
                let _ = process::setrlimit(resource, cap);
            }
            binary.as_ref().map_or(Ok(()), |binary| Err(binary.exec()))
        };
        #[allow(unsafe_code, reason = "limits can only be set between fork and exec")]
        // SAFETY: the closure makes only system calls. It does not allocate or take a lock.
        unsafe {
            command.pre_exec(in_the_child);
        }
        command.spawn().map(|child| Self { child })
    }

    /// Only Linux says. Elsewhere all time counts as sleep, and the kernel limits processor time.
    pub fn usage(&self) -> Usage {
        #[cfg(target_os = "linux")]
        if let Some(usage) = super::procfs::usage(self.child.id()) {
            return usage;
        }
        let mut load = 0.0;
        #[allow(unsafe_code, reason = "rustix does not read the load average")]
        // SAFETY: there is room for the one number that is asked for.
        unsafe {
            libc::getloadavg(&mut load, 1);
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Usage {
            may_be_waiting: load > cores as f64 + 1.0,
            ..Usage::default()
        }
    }

    pub fn kill(&mut self) {
        // An empty group is not a failure.
        let _ = process::kill_process_group(Pid::from_child(&self.child), process::Signal::KILL);
    }
}

/// A faulty program's result can depend on its addresses, so each run gets the same ones. A container may refuse.
#[cfg(target_os = "linux")]
fn turn_off_address_randomization() -> bool {
    #[allow(unsafe_code, reason = "rustix has no personality call")]
    // SAFETY: the call takes a number, and changes only how this thread's next program is laid out.
    unsafe {
        libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) != -1
    }
}

/// Whether the programs that we start get the same addresses every time.
pub fn has_fixed_addresses() -> bool {
    // The setting belongs to a thread, so a thread of its own tries it.
    #[cfg(target_os = "linux")]
    return std::thread::Builder::new()
        .spawn(turn_off_address_randomization)
        .is_ok_and(|thread| thread.join().unwrap_or(false));
    #[cfg(not(target_os = "linux"))]
    false
}

/// Each limit that the kernel enforces, with its flag in `ulimit`.
fn caps(limits: Limits) -> [(Resource, &'static str, Option<u64>); 4] {
    let seconds = limits.time.map(|time| time.as_secs().saturating_add(1));
    [
        (Resource::Cpu, "-t", seconds),
        (Resource::As, "-v", limits.memory_bytes),
        (Resource::Fsize, "-f", limits.file_bytes),
        (Resource::Core, "-c", Some(0)),
    ]
}

/// The flag of a `ulimit` that gives a program less than `limits` promise.
pub fn tighter_ulimit(limits: Limits) -> Option<&'static str> {
    caps(limits)
        .into_iter()
        .find_map(|(resource, flag, wanted)| {
            (process::getrlimit(resource).maximum? < wanted?).then_some(flag)
        })
}

/// If whoever started us ignored SIGCHLD, the kernel would discard our children's statuses.
fn keep_exit_statuses() {
    static DONE: Once = Once::new();
    #[allow(unsafe_code, reason = "rustix does not set the actions of signals")]
    // SAFETY: the default action runs no code of ours.
    DONE.call_once(|| unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    });
}

/// A program that is named by its path and is not text.
///
/// `Command` cannot start it. Setting limits needs `pre_exec`, with which `Command` calls `execvp`,
/// and that hands a file of unknown format to the shell as a script. A program built for another
/// system must fail to start instead, so we call `execve` ourselves.
struct Binary {
    /// The addresses of C strings in `_strings`, and then 0.
    arguments: Vec<usize>,
    environment: Vec<usize>,
    _strings: [Vec<CString>; 2],
}

impl Binary {
    fn of(command: &Command) -> Option<Self> {
        let path = Path::new(command.get_program());
        let mut start = [0xFF; 128];
        let mut file = fs::File::open(path.is_absolute().then_some(path)?).ok()?;
        io::Read::read(&mut file, &mut start).ok()?;
        if !start.contains(&0) {
            return None;
        }
        let words = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        let words = words.map(|word| CString::new(word.as_bytes()).ok());
        let mut variables: BTreeMap<_, _> = env::vars_os().collect();
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => variables.insert(name.into(), value.into()),
                None => variables.remove(name),
            };
        }
        let variables = variables.into_iter().map(|(name, value)| {
            CString::new([name.into_vec(), value.into_vec()].join(&b'=')).ok()
        });
        let strings: [Vec<_>; 2] = [
            words.collect::<Option<_>>()?,
            variables.collect::<Option<_>>()?,
        ];
        let [arguments, environment] = strings.each_ref().map(|list| {
            let addresses = list.iter().map(|string| string.as_ptr() as usize);
            addresses.chain([0]).collect()
        });
        Some(Self {
            arguments,
            environment,
            _strings: strings,
        })
    }

    /// Returns only if it failed.
    fn exec(&self) -> io::Error {
        #[allow(unsafe_code, reason = "the standard library has only execvp")]
        // SAFETY: both lists end with a null pointer, and `self` owns the strings that they name.
        unsafe {
            libc::execve(
                self.arguments[0] as *const _,
                self.arguments.as_ptr().cast(),
                self.environment.as_ptr().cast(),
            );
        }
        io::Error::last_os_error()
    }
}

/// Whether the file itself is why it could not be started, rather than the state of this machine.
pub fn is_fault_of_file(error: &io::Error, file: &Path) -> bool {
    use libc::{EACCES, EINVAL, EISDIR, ELOOP, ENOENT, ENOEXEC, ENOTDIR};
    let codes = [ENOEXEC, ENOENT, EACCES, EINVAL, EISDIR, ELOOP, ENOTDIR];
    #[cfg(target_os = "macos")]
    let codes = [
        &codes[..],
        &[libc::EBADARCH, libc::EBADEXEC, libc::EBADMACHO],
    ]
    .concat();
    #[cfg(target_os = "linux")]
    let codes = [&codes[..], &[libc::ELIBBAD]].concat();
    // This fails for a file that has gone, and on a disk that is mounted with noexec.
    let may_run = rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    may_run
        && error
            .raw_os_error()
            .is_some_and(|code| codes.contains(&code))
}

/// Without those that we were told to ignore, as by `nohup`.
pub fn ending_signals() -> Vec<c_int> {
    #[allow(unsafe_code, reason = "rustix does not read the actions of signals")]
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let is_ignored = |signal| unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    let mut signals = ENDING_SIGNALS.to_vec();
    signals.retain(|&signal| !is_ignored(signal));
    signals
}

pub fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        Some(SIGXCPU) => End::TimedOut,
        Some(signal) => End::Crashed(Signal(signal)),
        None => End::Exited(status.code().unwrap_or(-1)),
    }
}

impl Signal {
    /// Whether it is one that another process sends, or the kernel when memory runs out.
    pub fn is_from_outside(self) -> bool {
        self.0 == SIGKILL || ENDING_SIGNALS.contains(&self.0)
    }

    /// A phrase that begins "it".
    pub fn phrase(self) -> String {
        let meaning = match self.0 {
            SIGSEGV | SIGBUS => ", a bad memory access",
            SIGABRT => ", an abort",
            SIGFPE => ", an integer division by zero",
            SIGILL => ", an illegal instruction",
            SIGKILL => ", killed",
            SIGXFSZ => ", a file over the size limit",
            _ => "",
        };
        format!("it was ended by signal {}{meaning}", self.0)
    }
}

/// Waits for at most `wait` until a read would not block.
pub fn is_readable(pipe: &io::PipeReader, wait: Duration) -> io::Result<bool> {
    let wait = wait.try_into().map_err(io::Error::other)?;
    Ok(
        rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&wait)))?
            > 0,
    )
}

/// Waits for at most `wait` until the writer closes the pipe. A write does not end the wait.
/// macOS may wait the whole time.
pub fn wait_for_close(pipe: &io::PipeReader, wait: Duration) {
    let wait = wait.try_into().unwrap_or_default();
    let _ = poll(&mut [PollFd::new(pipe, PollFlags::empty())], Some(&wait));
}

/// What we have written and the child has yet to read. Some systems always say 0.
pub fn unread_bytes(pipe: &ChildStdin) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Gives us back every right to a folder.
pub fn unlock(path: &Path) {
    let _ = fs::set_permissions(path, PermissionsExt::from_mode(0o700));
}
