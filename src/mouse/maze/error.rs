//! Why a file is no maze.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    /// The line and column, from 1, and the cause.
    #[error("line {0}, column {1}: {2}")]
    Text(usize, usize, String),
    /// The cell's X and Y, and the cause.
    #[error("cell x={}, y={}: {}", .0.0, .0.1, .1)]
    Cell((usize, usize), String),
    #[error("{0}")]
    File(String),
}
