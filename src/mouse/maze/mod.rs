//! A maze, and the three formats that it is read from.

mod binary;
mod cell_width;
mod cells;
mod drawing;
mod error;
mod files;
mod model;
mod numbers;
mod parse;
mod sides;
#[cfg(test)]
mod tests;

pub use error::MazeError;
pub use files::maze_files;
pub use model::{Maze, cell_at, centre_of, coordinates};
pub use parse::MAX_MAZE_BYTES;
pub use sides::{Sides, every_side};
