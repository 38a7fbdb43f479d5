//! On Linux, finding the descendants that left their process group, as a daemon does.
//!
//! Each child adopts the orphans of its own family while it lives, and we adopt them when it dies.
//! So any child of ours that we did not start belongs to a program that has ended.

use std::fs;
use std::io;
use std::sync::OnceLock;

use rustix::process::{self, Pid, Signal, WaitOptions};

/// Children that came from the shell, such as the `tee` of `> >(tee log)`.
static INHERITED: OnceLock<Vec<u32>> = OnceLock::new();

/// To be called before any child starts.
pub fn adopt() {
    INHERITED.get_or_init(|| {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        children()
    });
}

/// Runs in the child before `exec`. It also has the child die with us, should we be killed outright.
pub fn bind_child() -> io::Result<()> {
    process::set_child_subreaper(Some(process::getpid()))?;
    Ok(process::set_parent_process_death_signal(Some(
        Signal::KILL,
    ))?)
}

pub fn kill_all_but(running: &[u32]) {
    let our_session = process::getsid(None).ok();
    let is_orphan =
        |id: &u32| !running.contains(id) && INHERITED.get().is_some_and(|ids| !ids.contains(id));
    // Each death may hand us more orphans.
    loop {
        let mut killed_any = false;
        for orphan in children()
            .into_iter()
            .filter(is_orphan)
            .filter_map(|id| Pid::from_raw(id as i32))
        {
            // No descendant of a supervised child can be in our session.
            if process::getsid(Some(orphan)).ok() == our_session
                || process::kill_process(orphan, Signal::KILL).is_err()
            {
                continue;
            }
            if let Ok(group) = process::getpgid(Some(orphan)) {
                let _ = process::kill_process_group(group, Signal::KILL);
            }
            killed_any |= process::waitpid(Some(orphan), WaitOptions::empty()).is_ok();
        }
        if !killed_any {
            return;
        }
    }
}

/// Those of the main thread, which is the one that adopts.
fn children() -> Vec<u32> {
    let us = std::process::id();
    match fs::read_to_string(format!("/proc/self/task/{us}/children")) {
        Ok(list) => list
            .split_whitespace()
            .filter_map(|id| id.parse().ok())
            .collect(),
        // Some kernels lack that list, and every process has to be asked.
        Err(_) => {
            let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
            processes
                .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
                .filter(|&id| parent_of(id) == Some(us))
                .collect()
        }
    }
}

fn parent_of(id: u32) -> Option<u32> {
    let status = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The program's name, in brackets, may hold anything.
    String::from_utf8_lossy(&status)
        .rsplit_once(')')?
        .1
        .split_whitespace()
        .nth(1)?
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_parent_is_read_from_proc() {
        assert_eq!(
            super::parent_of(std::process::id()),
            Some(std::os::unix::process::parent_id())
        );
    }
}
