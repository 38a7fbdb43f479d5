//! Chihiro's patrol: up to the top edge of a maze, and once round it counterclockwise.

mod maze;
mod route;
pub mod screen;

pub use maze::{Maze, maze_size};
pub use route::route;
