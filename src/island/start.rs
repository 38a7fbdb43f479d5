//! Whether the walks from one cell can be followed.

use super::{Cell, Map};
use crate::grid::{Position, Size};
use crate::walk::StepLimit;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cell {0} is outside the {1} map; rows and columns count from 0")]
    Outside(Position, Size),
    #[error("the map is all land, so with no step limit a walk never ends; give --steps a number")]
    Endless,
}

pub fn check_start(map: &Map, start: Position, limit: StepLimit) -> Result<(), StartError> {
    if !map.size().contains(start) {
        return Err(StartError::Outside(start, map.size()));
    }
    // On any other map, all land has a way to a cell that ends the walk.
    let is_all_land = || map.cells().cells().iter().all(|&cell| cell == Cell::Land);
    if limit == StepLimit::Unlimited && is_all_land() {
        return Err(StartError::Endless);
    }
    Ok(())
}
