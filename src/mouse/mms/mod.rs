//! Other people's mice: programs that speak the protocol of the mms simulator.

mod command;
mod link;
mod log;
mod markings;
mod program;
mod simulation;

pub(super) use command::{Command, Reply};
pub(super) use link::Link;
pub use link::Program;
pub(super) use log::Log;
pub use program::StopRules;
pub(super) use program::{IdleLimit, serve};
pub(super) use simulation::{Simulation, centre_of};
