//! The micromouse: mazes, solvers, the screen, and other people's mice.

pub mod attempt;
pub mod contest;
pub mod generate;
pub mod maze;
pub mod mms;
pub mod play;
mod record;
pub mod report;
mod routes;
pub mod solver;
