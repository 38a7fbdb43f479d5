//! The route that the assignment asks for.

use super::maze::{Maze, MazeError};
use crate::grid::{Direction, Position, Size};

/// Each square that Chihiro moves to. The maze checks every move.
pub fn route(mut maze: Maze) -> Result<Vec<Position>, MazeError> {
    let size = maze.size();
    let mut at = maze.chihiro();
    let mut moves = Vec::new();
    let mut step = |from, way| {
        maze.move_to(size.step(from, way).ok_or(MazeError::MoveOutside)?)?;
        moves.push(maze.chihiro());
        Ok(maze.chihiro())
    };
    while !size.on_border(at) {
        at = step(at, Direction::North)?;
    }
    let met_edge = at;
    loop {
        at = step(at, counterclockwise(size, at))?;
        if at == met_edge {
            return Ok(moves);
        }
    }
}

fn counterclockwise(size: Size, at: Position) -> Direction {
    if at.row == 0 && at.col > 0 {
        Direction::West
    } else if at.col == 0 && at.row < size.rows - 1 {
        Direction::South
    } else if at.col < size.cols - 1 {
        Direction::East
    } else {
        Direction::North
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn all_900_routes_climb_and_then_circle_once_counterclockwise() {
        let sizes = (4..=8).flat_map(|rows| (4..=8).map(move |cols| Size::new(rows, cols)));
        let cases: Vec<_> = sizes
            .flat_map(|size| size.positions().map(move |start| (size, start)))
            .collect();
        assert_eq!(cases.len(), 900);
        for (size, start) in cases {
            let maze = Maze::new(size, start.row as i64, start.col as i64).unwrap();
            let path = [vec![start], route(maze).unwrap()].concat();
            for (from, to) in path.iter().tuple_windows() {
                assert_eq!(from.row.abs_diff(to.row) + from.col.abs_diff(to.col), 1);
            }

            let (climb, lap) = path.split_at(if size.on_border(start) { 0 } else { start.row });
            for (moves, &at) in climb.iter().chain(&lap[..1]).enumerate() {
                assert_eq!(at, Position::new(start.row - moves, start.col));
            }
            assert_eq!(lap.first(), lap.last());
            let border = size.positions().filter(|&at| size.on_border(at));
            itertools::assert_equal(lap[1..].iter().copied().sorted(), border);

            // The shoelace formula gives a counterclockwise loop a positive area.
            let cross = |pair: &[Position]| {
                (pair[0].row * pair[1].col) as i64 - (pair[1].row * pair[0].col) as i64
            };
            assert_eq!(
                lap.windows(2).map(cross).sum::<i64>(),
                2 * ((size.rows - 1) * (size.cols - 1)) as i64
            );
        }
    }
}
