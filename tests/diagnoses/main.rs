//! What `mark` says of hundreds of faulty programs. Run these with `cargo test --test diagnoses`.

mod class;
#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
mod environment;
mod fairness;
mod log;
#[cfg(target_os = "linux")]
mod machine;
mod ordinary;
mod remarking;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod reports;
mod rules;
mod scores;
mod sisters;
mod slips;
mod steady;
mod term;

use common::scratch;
