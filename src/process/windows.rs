//! Job objects, and the names of crashes, on Windows.
#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::cell::Cell;
use std::ffi::c_int;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io, ptr};

use windows_sys::Win32::Foundation::{self as status, FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED, GetSystemTimes};

use super::meter::Usage;
use super::{End, Limits, Signal};

// `ResumeThread` needs the handle of the child's thread, which the standard library keeps hidden.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A child in a job object. The system ends all that are in the job if we are killed ourselves.
pub struct Family {
    pub child: Child,
    job: OwnedHandle,
    /// The machine's, at the last reading.
    idle_ticks: Cell<u64>,
}

impl Family {
    pub fn spawn(mut command: Command, limits: Limits) -> io::Result<Self> {
        let job = new_job(limits)?;
        // It is suspended so that it can start nothing before it is in the job. Its console is its
        // own and hidden, so that it takes neither our keys nor our Ctrl-C.
        let mut child = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW)
            .spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            let _ = child.kill();
            return Err(io::Error::other(error));
        }
        Ok(Self {
            child,
            job,
            idle_ticks: Cell::new(0),
        })
    }

    pub fn usage(&self) -> Usage {
        let job = self.accounts();
        let mut idle = FILETIME::default();
        // SAFETY: each pointer is null or to a `FILETIME`.
        unsafe { GetSystemTimes(&mut idle, ptr::null_mut(), ptr::null_mut()) };
        let idle = (u64::from(idle.dwHighDateTime) << 32) + u64::from(idle.dwLowDateTime);
        let may_be_waiting = self.idle_ticks.replace(idle) == idle;
        let ticks = (job.TotalKernelTime + job.TotalUserTime).unsigned_abs();
        Usage {
            processor_time: Duration::from_micros(ticks / 10),
            is_runnable: false,
            may_be_waiting,
            processes: job.ActiveProcesses.into(),
        }
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Zeros if the system does not say.
    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the handle is open, and the buffer has the type and size that this class needs.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut accounts).cast(),
                size_of_val(&accounts) as u32,
                ptr::null_mut(),
            );
        }
        accounts
    }
}

fn new_job(limits: Limits) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and nothing else owns the handle that is returned.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;

    let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // Without the second flag, a crash waits for someone to close its dialog.
    rules.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if let Some(bytes) = limits.memory_bytes {
        rules.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
        rules.JobMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
    }
    // SAFETY: the handle is open, and the buffer has the type and size that this class needs.
    let is_set = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const rules).cast(),
            size_of_val(&rules) as u32,
        )
    };
    if is_set == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(job)
}

pub fn has_fixed_addresses() -> bool {
    false
}

pub fn tighter_ulimit(_: Limits) -> Option<&'static str> {
    None
}

/// Whether the file itself is why it could not be started, rather than the state of this machine.
pub fn is_fault_of_file(error: &io::Error, _: &Path) -> bool {
    let codes = [
        status::ERROR_BAD_FORMAT,
        status::ERROR_BAD_EXE_FORMAT,
        status::ERROR_EXE_MACHINE_TYPE_MISMATCH,
        status::ERROR_ELEVATION_REQUIRED,
        status::ERROR_SXS_CANT_GEN_ACTCTX,
    ];
    codes
        .map(|code| Some(code as i32))
        .contains(&error.raw_os_error())
}

pub fn ending_signals() -> Vec<c_int> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}

/// A crash is a status from 0x80000000 up. Those just below 0 are a program's own, as `exit(-1)` is.
/// The programs that we build also have one for `abort`.
pub fn end_of(status: ExitStatus) -> End {
    match status.code().unwrap_or(-1) {
        code @ (..-0x1000_0000 | status::STATUS_FATAL_APP_EXIT) => End::Crashed(Signal(code)),
        code => End::Exited(code),
    }
}

impl Signal {
    /// Whether the program was closed by someone, or could not be loaded for want of resources.
    pub fn is_from_outside(self) -> bool {
        [
            status::STATUS_CONTROL_C_EXIT,
            status::STATUS_DLL_INIT_FAILED,
        ]
        .contains(&self.0)
    }

    /// A phrase that begins "it".
    pub fn phrase(self) -> String {
        let name = match self.0 {
            status::STATUS_ACCESS_VIOLATION => "access violation",
            status::STATUS_STACK_OVERFLOW => "stack overflow",
            status::STATUS_INTEGER_DIVIDE_BY_ZERO => "integer division by zero",
            status::STATUS_INTEGER_OVERFLOW => "integer overflow in a division",
            status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_PRIVILEGED_INSTRUCTION => {
                "illegal instruction"
            }
            status::STATUS_HEAP_CORRUPTION => "heap corruption",
            status::STATUS_STACK_BUFFER_OVERRUN => "abort, or a buffer overrun",
            status::STATUS_FATAL_APP_EXIT => "abort",
            status::STATUS_INVALID_CRUNTIME_PARAMETER => "invalid argument to the C library",
            status::STATUS_BREAKPOINT => "breakpoint",
            status::STATUS_NO_MEMORY => "out of memory",
            status::STATUS_DLL_NOT_FOUND => "a DLL that it needs is missing",
            code => return format!("it crashed: exception {code:#010X}"),
        };
        format!("it crashed: {name}")
    }
}

/// No process can leave its job, so a read always ends when the job does.
pub fn is_readable(_: &io::PipeReader, _: Duration) -> io::Result<bool> {
    Ok(true)
}

/// Windows has no such wait.
pub fn wait_for_close(_: &io::PipeReader, _: Duration) {}

/// Windows does not say.
pub fn unread_bytes(_: &ChildStdin) -> u64 {
    0
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

/// Clears the read-only attribute of a file or folder.
pub fn unlock(path: &Path) {
    if let Ok(found) = fs::symlink_metadata(path)
        && found.permissions().readonly()
        && !found.is_symlink()
    {
        let mut permissions = found.permissions();
        #[allow(
            clippy::permissions_set_readonly_false,
            reason = "that lint is about Unix"
        )]
        permissions.set_readonly(false);
        let _ = fs::set_permissions(path, permissions);
    }
}
