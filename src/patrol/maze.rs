//! The maze, which keeps Chihiro's position and refuses the moves that the assignment forbids.

use crate::grid::{Position, Size};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("Number of rows and columns must be >= 4!")]
    TooSmall,
    #[error("Number of rows and columns must be <= 8!")]
    TooLarge,
    #[error("Initial row outside maze!")]
    RowOutside,
    #[error("Initial column outside maze!")]
    ColumnOutside,
    #[error("Chihiro cannot move outside the maze!")]
    MoveOutside,
    #[error("Chihiro cannot move diagonally!")]
    MoveDiagonal,
    #[error("Chihiro must move exactly one square!")]
    MoveNotOneSquare,
}

pub fn maze_size(rows: i64, cols: i64) -> Result<Size, MazeError> {
    if rows.min(cols) < 4 {
        Err(MazeError::TooSmall)
    } else if rows.max(cols) > 8 {
        Err(MazeError::TooLarge)
    } else {
        Ok(Size::new(rows as usize, cols as usize))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Maze {
    size: Size,
    chihiro: Position,
}

impl Maze {
    /// `size` comes from [`maze_size`].
    pub fn new(size: Size, row: i64, col: i64) -> Result<Self, MazeError> {
        let within =
            |index: i64, count: usize| usize::try_from(index).ok().filter(|&index| index < count);
        let row = within(row, size.rows).ok_or(MazeError::RowOutside)?;
        let col = within(col, size.cols).ok_or(MazeError::ColumnOutside)?;
        Ok(Self {
            size,
            chihiro: Position::new(row, col),
        })
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn chihiro(self) -> Position {
        self.chihiro
    }

    pub(super) fn move_to(&mut self, to: Position) -> Result<(), MazeError> {
        match (
            to.row.abs_diff(self.chihiro.row),
            to.col.abs_diff(self.chihiro.col),
        ) {
            _ if !self.size.contains(to) => return Err(MazeError::MoveOutside),
            (0, 1) | (1, 0) => self.chihiro = to,
            (1.., 1..) => return Err(MazeError::MoveDiagonal),
            _ => return Err(MazeError::MoveNotOneSquare),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forbidden_move_is_refused_and_changes_nothing() {
        let mut maze = Maze::new(Size::new(4, 5), 3, 2).unwrap();
        let mut move_to = |row, col| maze.move_to(Position::new(row, col));
        assert_eq!(move_to(4, 2), Err(MazeError::MoveOutside));
        assert_eq!(move_to(2, 3), Err(MazeError::MoveDiagonal));
        assert_eq!(move_to(1, 2), Err(MazeError::MoveNotOneSquare));
        assert_eq!(move_to(3, 2), Err(MazeError::MoveNotOneSquare));
        assert_eq!(maze.chihiro(), Position::new(3, 2));
        assert_eq!(maze.move_to(Position::new(2, 2)), Ok(()));
    }
}
