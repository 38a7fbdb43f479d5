//! The `.maz` format: 16x16 cells, a byte each at 16x + y, with walls N 1, E 2, S 4 and W 8.

use super::cells::from_cells;
use super::{Maze, MazeError, coordinates};
use crate::grid::{Grid, Size};

const SIZE: Size = Size::new(16, 16);

/// A `.maz` is nearly all control codes, unless some tool has kept flags in the high bits.
pub fn is_binary(bytes: &[u8]) -> bool {
    let controls = bytes
        .iter()
        .filter(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(byte))
        .count();
    let is_flagged =
        bytes.len() == SIZE.cells() && (controls > 16 || std::str::from_utf8(bytes).is_err());
    encoding_rs::Encoding::for_bom(bytes).is_none() && (is_flagged || 4 * controls > bytes.len())
}

pub fn parse(bytes: &[u8]) -> Result<Maze, MazeError> {
    if bytes.len() != SIZE.cells() {
        return Err(MazeError::File(format!(
            "it is not text, and has {} bytes where a .maz has 256",
            bytes.len()
        )));
    }
    from_cells(&Grid::from_fn(SIZE, |at| {
        let (x, y) = coordinates(SIZE, at);
        bytes[SIZE.rows * x + y]
    }))
}
