//! Chihiro's patrol: up to the top edge of a maze, and once round it counterclockwise.

mod maze;
mod route;
pub mod screen;

pub use maze::{Maze, maze_size};
pub use route::route;

/// What a student starts from. Unlike the marker's `Maze`, this one explains a bad move and writes no log.
pub const KIT: [(&str, &str); 2] = [
    ("Maze.java", include_str!("kit/Maze.java")),
    ("P4.java", include_str!("kit/P4.java")),
];
