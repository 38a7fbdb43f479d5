//! A rectangular part of a grid.

use std::fmt;

use super::{Position, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// The north-west cell.
    pub corner: Position,
    pub size: Size,
}

impl Window {
    pub const fn whole(size: Size) -> Self {
        let corner = Position::new(0, 0);
        Self { corner, size }
    }

    pub const fn one_cell(corner: Position) -> Self {
        let size = Size::new(1, 1);
        Self { corner, size }
    }

    fn between(corner: Position, last: Position) -> Self {
        let size = Size::new(last.row + 1 - corner.row, last.col + 1 - corner.col);
        Self { corner, size }
    }

    /// The south-east cell.
    fn last(self) -> Position {
        self.in_grid(Position::new(self.size.rows - 1, self.size.cols - 1))
    }

    /// The smallest window that holds this one and `at`.
    pub fn including(self, at: Position) -> Self {
        let (corner, last) = (self.corner, self.last());
        Self::between(
            Position::new(corner.row.min(at.row), corner.col.min(at.col)),
            Position::new(last.row.max(at.row), last.col.max(at.col)),
        )
    }

    /// With `margin` more cells on each side, as far as the grid goes.
    pub fn widened(self, margin: usize, grid: Size) -> Self {
        let (corner, last) = (self.corner, self.last());
        let back = |index: usize| index.saturating_sub(margin);
        let on = |index: usize, cells: usize| index.saturating_add(margin).min(cells - 1);
        Self::between(
            Position::new(back(corner.row), back(corner.col)),
            Position::new(on(last.row, grid.rows), on(last.col, grid.cols)),
        )
    }

    /// The smaller window whose corner is at `local` within this one. An empty part cannot be widened or printed.
    pub fn part(self, local: Position, size: Size) -> Self {
        let corner = self.in_grid(local);
        Self { corner, size }
    }

    /// Turns a position counted from the window's corner into a position in the grid.
    pub fn in_grid(self, local: Position) -> Position {
        Position::new(self.corner.row + local.row, self.corner.col + local.col)
    }

    /// The inverse of [`Self::in_grid`].
    pub fn local(self, at: Position) -> Position {
        Position::new(at.row - self.corner.row, at.col - self.corner.col)
    }

    /// The grid's positions in the window, in row-major order.
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        self.size.positions().map(move |local| self.in_grid(local))
    }

    /// The grid's positions in each row of the window.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Position>> {
        (0..self.size.rows).map(move |row| {
            (0..self.size.cols).map(move |col| self.in_grid(Position::new(row, col)))
        })
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.corner, self.last());
        write!(
            f,
            "rows {} to {} and columns {} to {}",
            first.row, last.row, first.col, last.col
        )
    }
}
