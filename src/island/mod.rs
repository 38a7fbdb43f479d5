//! The island coursework: its map, its run and its reports.

mod coursework;
mod map;
mod parse;
pub mod report;
mod results;
mod run;
pub mod trace;

pub use coursework::Coursework;
pub use map::{Cell, Map};
pub use parse::{MAX_MAP_BYTES, MAX_SIDE, MapFormat};
pub use results::{Quantity, Results, Table};
pub use run::{Method, Settings, sample};
