//! The island coursework: its map, its run and its reports.

mod map;
mod parse;
pub mod report;
mod results;
mod run;
pub mod trace;

pub use map::{Cell, Map};
pub use parse::{MAX_MAP_BYTES, MAX_SIDE, MapFormat};
pub use results::{Quantity, Results, Table};
pub use run::{Method, Settings};

/// The file that the coursework reads.
pub const MAP_FILE: &str = "island_map.txt";

/// All that the coursework prints for bad input.
pub const REFUSAL: &str = "Error!";
