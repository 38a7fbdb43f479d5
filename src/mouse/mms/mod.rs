//! Other people's mice: programs that speak the protocol of the mms simulator.

mod command;
mod headless;
mod link;
mod log;
mod markings;
mod serve;
mod simulation;

pub(super) use command::{Command, Reply};
pub use headless::StopRules;
pub(super) use link::Link;
pub use link::Program;
pub(super) use log::Log;
pub(super) use serve::{IdleLimit, serve};
pub(super) use simulation::Simulation;
