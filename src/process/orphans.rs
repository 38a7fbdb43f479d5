//! On Linux, finding the descendants that left their process group, as a daemon does.
//!
//! Each child adopts the orphans of its own tree while it lives, and we adopt them when it dies.
//! So any child of ours that we did not start belongs to a program that has ended.

use std::io;
use std::sync::OnceLock;

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::procfs::{self, Stat};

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
    let is_orphan =
        |id: &u32| !running.contains(id) && INHERITED.get().is_some_and(|ids| !ids.contains(id));
    // Each death may hand us more orphans.
    loop {
        let orphans = children().into_iter().filter(is_orphan);
        if orphans.filter_map(kill_and_reap).count() == 0 {
            return;
        }
    }
}

/// Kills the orphan's group too. `None` if it is not ours to kill.
fn kill_and_reap(id: u32) -> Option<()> {
    let ids = Stat::of(id)?;
    // No descendant of a supervised child can be in our session.
    if ids.session == Stat::of(std::process::id())?.session {
        return None;
    }
    let orphan = pid(id)?;
    process::kill_process(orphan, Signal::KILL).ok()?;
    // To the system, killing group 1 means killing every process.
    if let Some(group) = pid(ids.group).filter(|group| !group.is_init()) {
        let _ = process::kill_process_group(group, Signal::KILL);
    }
    process::waitpid(Some(orphan), WaitOptions::empty())
        .ok()
        .map(drop)
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}

/// The children of the main thread, which inherits orphans.
fn children() -> Vec<u32> {
    procfs::children(std::process::id(), std::process::id())
}
