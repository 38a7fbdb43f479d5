//! Runs each job as a real process, in a scratch folder of its own.

use std::fs;
use std::io::{self, Seek, Write};
use std::path::Path;

use super::{File, Job, MAX_OUTPUT_BYTES, MachineError, Run, Runner};
use crate::process::{CommandLine, End, Signal, capture, is_executable, write_program};
use crate::text::{read_file, visible_entries};

const MAX_KEPT_BYTES: u64 = 64 << 20;

pub struct ScratchRunner {
    /// A command, such as a sandbox, to put in front of every job's.
    pub wrapper: Option<CommandLine>,
}

impl Runner for ScratchRunner {
    fn run(&self, job: &Job) -> Result<Run, MachineError> {
        let run = self.run_once(job)?;
        if run.end == End::TimedOut && job.confirms_time_out {
            return self.run_once(job);
        }
        Ok(run)
    }
}

impl ScratchRunner {
    fn run_once(&self, job: &Job) -> Result<Run, MachineError> {
        let no_scratch = |error| MachineError(format!("cannot write a scratch folder: {error}"));
        let scratch = tempfile::Builder::new()
            .prefix("island-escape-")
            .tempdir()
            .map_err(no_scratch)?;
        let folder = scratch.path();
        write_files(folder, &job.files).map_err(no_scratch)?;

        let line = match &self.wrapper {
            Some(wrapper) => wrapper.clone().around(job.command.clone()),
            None => job.command.clone(),
        };
        let mut command = line.in_folder(folder);
        // Temporary files go with the folder, and a compiler's messages stay in the English that we read.
        command.env("TMPDIR", folder).env("LC_ALL", "C");
        command.stdin(file_holding(&job.stdin).map_err(no_scratch)?);
        let captured = capture(command, job.limits, MAX_OUTPUT_BYTES, |output| {
            job.is_enough.is_some_and(|is_enough| is_enough(output))
        })
        .map_err(|error| {
            MachineError(format!(
                "cannot start {line}: {error}; install it, or name another with --cc or --wrap"
            ))
        })?;
        let end = match captured.end {
            // A wrapper reports its child's signal as a shell does.
            End::Exited(status @ 129..=159) if self.wrapper.is_some() => {
                End::Crashed(Signal(status - 128))
            }
            end => end,
        };
        Ok(Run {
            stdout: captured.stdout,
            stderr: captured.stderr,
            end,
            flooded: captured.flooded,
            kept: read_back(folder, job.keep),
        })
    }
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

fn file_holding(bytes: &[u8]) -> io::Result<fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

fn read_back(folder: &Path, endings: &[&str]) -> Vec<File> {
    let read = |path: &Path| {
        let name = path.file_name()?.to_str()?;
        let is_wanted = endings.iter().any(|ending| name.ends_with(ending)) && path.is_file();
        let bytes = is_wanted.then(|| read_file(path, MAX_KEPT_BYTES))?.ok()?;
        Some(File {
            is_executable: is_executable(path),
            ..File::new(name, bytes)
        })
    };
    visible_entries(folder)
        .unwrap_or_default()
        .iter()
        .filter_map(|path| read(path))
        .collect()
}
