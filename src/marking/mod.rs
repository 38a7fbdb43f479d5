//! Judging what a student's program prints, naming its mistakes, and marking a class.

pub mod class;
mod diagnosis;
mod judge;
mod mistake;
mod reading;
pub mod report;
pub mod suite;

pub use judge::{Expected, Judgement};

use crate::grid::Position;
use crate::island::{Map, Settings};

/// The most that a program's output may be. A right one is under 2 KiB.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;

// Marking knows only the coursework's own run.
const SIDE: usize = Map::COURSEWORK_SIZE.cols;
const CELLS: usize = Map::COURSEWORK_SIZE.cells();
const WALKS: u32 = Settings::COURSEWORK_SAMPLING.walks as u32;
const STEPS: usize = Settings::COURSEWORK_STEPS as usize;

/// Something for each of the coursework's three tables, in their order.
type PerTable<T> = [T; 3];

fn position(cell: usize) -> Position {
    Position::new(cell / SIDE, cell % SIDE)
}
