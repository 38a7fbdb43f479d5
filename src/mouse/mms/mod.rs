//! Other people's mice: programs that speak the protocol of the mms simulator.

mod command;
mod link;
mod log;
mod markings;
mod program;
mod scorecard;
mod simulation;

pub(super) use command::{Command, Reply};
pub(super) use link::Link;
pub(super) use log::Log;
pub(super) use program::{Patience, converse};
pub use program::{Program, StopRules};
pub use scorecard::{Scorecard, Statistic};
pub(super) use simulation::{Simulation, centre_of};
