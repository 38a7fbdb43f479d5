//! Runs each job as a real process, in a scratch folder of its own, and tells the machine's
//! failures from the program's.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs};

use super::environment::set_environment;
use super::{File, Job, MAX_OUTPUT_BYTES, MachineError, Readable, Run, Runner, end_of_stderr};
use crate::process::{
    Allowance, CommandLine, End, Excess, ScratchFolder, Signal, capture, confine, interrupt,
    is_executable, is_fault_of_file, tighter_ulimit, write_program,
};

pub const WITHOUT_SANDBOX: &str =
    "give your own sandbox with --wrap, or go without one with --no-sandbox";
const MAX_KEPT_BYTES: u64 = 64 << 20;
const EXTRA_SLEEP: Duration = Duration::from_secs(5);
/// A program may add to its folder this many times the limit on one file.
const FOLDER_LIMIT_IN_FILES: u64 = 8;

/// Each job shares this while it runs, unless it must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// What keeps a student's code from the rest of the machine.
pub enum Confinement {
    Sandbox(Readable),
    /// The user's own command, which goes in front of every job's.
    Wrapper(CommandLine),
    None,
}

pub struct ScratchRunner {
    confinement: Confinement,
    /// A right program has failed in the small environment, and worked in the wide one.
    needs_wide_environment: AtomicBool,
}

impl Runner for ScratchRunner {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        let beside_others = |job: &Job| {
            let _shared = MACHINE.read();
            self.run_checked(job)
        };
        let first = match beside_others(job) {
            // Linux never counts a wait for a core as sleep, so the second run needs no extra sleep there.
            Ok(run) if run.end == End::TimedOut && job.confirms_time_out => beside_others(&Job {
                confirms_time_out: !cfg!(target_os = "linux"),
                ..job.clone()
            }),
            first => first,
        };
        match first {
            Ok(run) if !may_be_crowded_out(&run) => Ok(run),
            // Other jobs may have taken the memory, processes, descriptors or space that it needed.
            _ => {
                let _alone = MACHINE.write();
                self.run_checked(job)
            }
        }
    }
}

fn is_32_bit(file: &File) -> bool {
    file.bytes.starts_with(b"\x7fELF\x01")
}

fn may_be_crowded_out(run: &Run) -> bool {
    match run.end {
        End::Crashed(signal) => signal.is_from_outside(),
        End::Exited(1..) => run.report_of_shortage().is_some(),
        _ => false,
    }
}

impl ScratchRunner {
    pub fn new(confinement: Confinement) -> Self {
        Self {
            confinement,
            needs_wide_environment: false.into(),
        }
    }

    pub fn wrapper(&self) -> Option<&CommandLine> {
        match &self.confinement {
            Confinement::Wrapper(wrapper) => Some(wrapper),
            _ => None,
        }
    }

    fn sandbox(&self) -> Option<&Readable> {
        match &self.confinement {
            Confinement::Sandbox(readable) => Some(readable),
            _ => None,
        }
    }

    /// One run, unless the machine or the wrapper is shown to have spoiled it.
    fn run_checked(&self, job: &Job) -> Result<Run, MachineError> {
        let is_wide = self.needs_wide_environment.load(Relaxed);
        let mut run = self.run_once(job, is_wide)?;
        if job.is_known_good && !is_wide && run.status() != Some(0) && run.end != End::TimedOut {
            let wide = self.run_once(job, true)?;
            // A failure that does not repeat was not the environment's.
            if wide.status() == Some(0) && self.run_once(job, false)?.status() != Some(0) {
                self.needs_wide_environment.store(true, Relaxed);
                run = wide;
            }
        }
        if job.is_known_good && run.status() != Some(0) && self.fails_only_in_sandbox(job)? {
            return Err(MachineError(format!(
                "a right program fails only inside the sandbox{}; {WITHOUT_SANDBOX}",
                end_of_stderr(&run.stderr)
            )));
        }
        let cause = match run.end {
            End::Crashed(_) if self.sandbox().is_some() && job.files.iter().any(is_32_bit) => {
                Some("the sandbox cannot run a 32-bit program; ask for its source".into())
            }
            End::Interrupted => return Err(interrupted()),
            End::Overran(excess @ Excess::Waiting) => Some(format!(
                "this machine is too busy for {}: {excess}",
                job.command
            )),
            End::Crashed(_) => tighter_ulimit(job.limits).map(|flag| {
                format!(
                    "a program crashed, and ulimit {flag} gives it less than its due; raise that"
                )
            }),
            End::Exited(status) if status != 0 && run.stdout.is_empty() => {
                self.failure_of_wrapper(job, &run, status)?
            }
            _ => None,
        };
        cause.map_or(Ok(run), |cause| Err(MachineError(cause)))
    }

    /// `job` holds no student's code, so it may run outside the sandbox.
    fn fails_only_in_sandbox(&self, job: &Job) -> Result<bool, MachineError> {
        let works = |runner: &Self| {
            runner
                .run_once(job, true)
                .map(|run| run.status() == Some(0))
        };
        Ok(self.sandbox().is_some() && works(&Self::new(Confinement::None))? && !works(self)?)
    }

    /// The wrapper is at fault if it fails in the same way round a command that does nothing.
    fn failure_of_wrapper(
        &self,
        job: &Job,
        failed: &Run,
        status: i32,
    ) -> Result<Option<String>, MachineError> {
        let Some(wrapper) = self.wrapper() else {
            return Ok(None);
        };
        let nothing = if cfg!(windows) {
            CommandLine::new("cmd").with(["/c", "exit"])
        } else {
            CommandLine::new("true")
        };
        let control = Job::new("test the wrapper", nothing, Vec::new(), job.limits);
        let control = self.run_once(&control, self.needs_wide_environment.load(Relaxed))?;
        // A message may hold the id of a process.
        let words =
            |run: &Run| Vec::from_iter(run.stderr.iter().copied().filter(u8::is_ascii_alphabetic));
        let is_broken = control.end == failed.end && words(&control) == words(failed);
        Ok(is_broken.then(|| {
            format!(
                "{wrapper} ends with status {status} whatever it is given, so check --wrap{}",
                end_of_stderr(&failed.stderr)
            )
        }))
    }

    fn run_once(&self, job: &Job, is_wide: bool) -> Result<Run, MachineError> {
        if interrupt::requested() {
            return Err(interrupted());
        }
        let folder = ScratchFolder::new().map_err(no_scratch)?;
        write_files(folder.path(), &job.files).map_err(no_scratch)?;
        let line = match self.wrapper() {
            Some(wrapper) => wrapper.clone().around(job.command.clone()),
            None => job.command.clone(),
        };
        let mut command = line.in_folder(folder.path());
        set_environment(&mut command, folder.path(), is_wide);
        if let Some(Readable { by_runs, by_tools }) = self.sandbox() {
            let readable = if job.is_tool { by_tools } else { by_runs };
            confine(&mut command, folder.parent(), readable, job.is_tool)
                .map_err(|error| MachineError(format!("cannot make the sandbox: {error}")))?;
        }
        command.stdin(match &job.stdin[..] {
            [] => Stdio::null(),
            // In this folder, a confined program can open the file again as `/dev/stdin`.
            bytes => file_holding(bytes, folder.parent())
                .map_err(no_scratch)?
                .into(),
        });

        let program = Path::new(command.get_program()).to_owned();
        let captured = match capture(command, job.limits, allowance(job, &folder)) {
            Ok(captured) => captured,
            Err(error) => {
                let is_handed_in = program.starts_with(folder.path());
                let is_denied = error.kind() == io::ErrorKind::PermissionDenied;
                return match error.raw_os_error() {
                    _ if is_denied
                        && self.sandbox().is_some()
                        && is_fault_of_file(&error, &program) =>
                    {
                        Err(MachineError(format!(
                            "{line} needs a program outside the sandbox"
                        )))
                    }
                    Some(code) if is_handed_in && is_fault_of_file(&error, &program) => {
                        Ok(Run::silent(End::NotStarted(code)))
                    }
                    _ => Err(cannot_start(&line, &error, is_handed_in)),
                };
            }
        };
        let end = match captured.end {
            // A wrapper reports its child's signal as a shell does.
            End::Exited(status @ 129..=159) if cfg!(unix) && self.wrapper().is_some() => {
                End::Crashed(Signal(status - 128))
            }
            end => end,
        };
        // If we cannot write now, the program may have failed to write too.
        if end != End::Overran(Excess::Files) {
            file_holding(&[1; 4096], &env::temp_dir()).map_err(no_scratch)?;
        }
        Ok(Run {
            stdout: captured.stdout,
            stderr: captured.stderr,
            end,
            flooded: captured.flooded,
            charged: captured.charged,
            longest_pause: captured.longest_pause,
            has_mostly_slept: captured.has_mostly_slept,
            was_cut_short: false,
            kept: read_back(&folder, job.keep).map_err(no_scratch)?,
        })
    }
}

fn allowance(job: &Job, folder: &ScratchFolder) -> Allowance {
    let given: usize = job.files.iter().map(|file| file.bytes.len()).sum();
    let one_file = job.limits.file_bytes.unwrap_or(u64::MAX);
    Allowance {
        extra_sleep: EXTRA_SLEEP * job.confirms_time_out.into(),
        without_progress: job.limit_without_progress,
        progress_file: job.progress_file.map(|name| folder.path().join(name)),
        folder: folder.parent().into(),
        output_bytes: MAX_OUTPUT_BYTES,
        is_known_to_flood: job.is_known_to_flood,
        folder_bytes: one_file
            .saturating_mul(FOLDER_LIMIT_IN_FILES)
            .saturating_add(given as u64),
    }
}

fn interrupted() -> MachineError {
    MachineError("interrupted".into())
}

fn no_scratch(error: io::Error) -> MachineError {
    // tempfile adds the folder's random name, which would make one cause look like many.
    let error = error.to_string();
    let cause = error.split(" at path").next().unwrap_or_default();
    MachineError(format!(
        "cannot use a scratch folder in {}: {cause}",
        env::temp_dir().display()
    ))
}

fn cannot_start(line: &CommandLine, error: &io::Error, is_in_scratch: bool) -> MachineError {
    let advice = match error.kind() {
        io::ErrorKind::PermissionDenied if is_in_scratch => {
            "; set TMPDIR (on Windows, TMP) to a folder in which programs may run"
        }
        io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
            "; install it, or name another with --cc or --wrap"
        }
        _ => "",
    };
    MachineError(format!("cannot start {line}: {error}{advice}"))
}

fn write_files(folder: &Path, files: &[File]) -> io::Result<()> {
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.name);
        if file.is_executable {
            write_program(&path, &file.bytes)
        } else {
            fs::write(path, &file.bytes)
        }
    })
}

fn file_holding(bytes: &[u8], folder: &Path) -> io::Result<fs::File> {
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Reads the files in the order of their names. A file that the program made too large or unreadable is left out.
fn read_back(folder: &ScratchFolder, endings: &[&str]) -> io::Result<Vec<File>> {
    let mut kept = Vec::new();
    if endings.is_empty() {
        return Ok(kept);
    }
    for entry in folder.entries()? {
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        if !endings.iter().any(|ending| name.ends_with(ending)) {
            continue;
        }
        let found = entry.metadata()?;
        if !found.is_file() || found.len() > MAX_KEPT_BYTES {
            continue;
        }
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
            bytes => kept.push(File {
                is_executable: is_executable(&path),
                ..File::new(name, bytes?)
            }),
        }
    }
    kept.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(kept)
}
