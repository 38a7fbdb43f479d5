//! `mark`, on a handful of real programs. The rest do not compile or are scripts, and so are quick.

mod assignments;
mod autograders;
mod decisions;
mod doubtful_rows;
mod downloads;
mod folders;
mod formats;
mod gradebooks;
mod holds;
#[cfg(target_os = "linux")]
mod processes;
mod record;
mod remembered;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod unmarked;
mod uploads;
