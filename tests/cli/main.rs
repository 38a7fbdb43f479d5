//! The real binary, from outside. Each test has a scratch folder of its own.

mod assignment_file;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod exact;
mod island;
#[cfg(target_os = "linux")]
mod kit;
mod maps;
mod mark;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod mms;
mod mouse;
mod patrol;
mod plots;
#[cfg(target_os = "linux")]
mod pty;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod readme;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod real_rand;
mod sailor;
#[cfg(target_os = "linux")]
mod screens;
mod suite;
mod trace;
mod visits;
#[cfg(windows)]
mod windows;

use common::scratch;
