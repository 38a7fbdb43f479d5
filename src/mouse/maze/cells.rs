//! What the `num` and `.maz` formats share: each cell lists its own four walls.

use super::{Maze, MazeError, Sides, coordinates, every_side};
use crate::grid::{Direction, Grid, Position};

/// Each cell has a bit for its north, east, south and west wall. Neighbours must agree.
pub fn from_cells(cells: &Grid<u8>) -> Result<Maze, MazeError> {
    let size = cells.size();
    let has_wall = |at: Position, side: Direction| cells[at] >> (side as u8 / 2) & 1 == 1;
    let mut walls = Sides::none(size);
    for (at, side) in every_side(size) {
        let fault = |cause| Err(MazeError::Cell(coordinates(size, at), cause));

        match size.step(at, side) {
            None if !has_wall(at, side) => {
                return fault(format!("the border is open to the {side}; give it a wall"));
            }
            Some(next) if has_wall(at, side) && !has_wall(next, side.back()) => {
                let (x, y) = coordinates(size, next);
                return fault(format!(
                    "its {side} wall is one-sided; cell x={x}, y={y} must have it too"
                ));
            }
            _ => walls.set(at, side, has_wall(at, side)),
        }
    }
    Ok(Maze::new(walls, None, &[]))
}
