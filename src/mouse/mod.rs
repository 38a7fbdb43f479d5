//! The micromouse: mazes, solvers, the screen, and other people's mice.

pub mod attempt;
pub mod contest;
pub mod generate;
mod ignored;
pub mod kit;
pub mod maze;
pub mod mms;
pub mod outcome;
pub mod play;
mod record;
pub mod report;
mod routes;
mod scorecard;
mod senses;
pub mod solver;
