//! The island coursework: its map, its run and its reports.

mod coursework;
mod map;
mod parse;
pub mod report;
mod results;
mod run;
mod start;
pub mod trace;
pub mod visits;

pub use coursework::Coursework;
pub use map::{Cell, Map};
pub use parse::{MAX_MAP_BYTES, MAX_SIDE, MapError, MapFormat};
pub use results::{Quantity, Results, Table};
pub use run::{Memory, Method, RunSettings, sample};
