//! Rectangles of cells, and the ways to move across them.

mod direction;
mod window;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use direction::Direction;
pub use window::Window;

/// A cell's place, counted from 0. Row 0 is the northmost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub row: usize,
    pub col: usize,
}

impl Position {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The extent of a grid: at least one cell each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub const fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn contains(self, at: Position) -> bool {
        at.row < self.rows && at.col < self.cols
    }

    pub fn on_border(self, at: Position) -> bool {
        at.row == 0 || at.col == 0 || at.row == self.rows - 1 || at.col == self.cols - 1
    }

    /// The place of `at` in row-major order.
    #[inline]
    pub fn index(self, at: Position) -> usize {
        at.row * self.cols + at.col
    }

    /// The inverse of [`Self::index`].
    pub fn position(self, index: usize) -> Position {
        Position::new(index / self.cols, index % self.cols)
    }

    /// Every position, in row-major order.
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Position> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Position { row, col }))
    }

    /// The neighbour that way, unless it is outside.
    #[inline]
    pub fn step(self, from: Position, direction: Direction) -> Option<Position> {
        let to = direction.wrapping_from(from);
        self.contains(to).then_some(to)
    }

    /// The neighbour that way. A row or column that would be outside the grid does not change.
    #[inline]
    pub fn clamped_step(self, from: Position, direction: Direction) -> Position {
        let to = direction.wrapping_from(from);
        Position {
            row: if to.row < self.rows { to.row } else { from.row },
            col: if to.col < self.cols { to.col } else { from.col },
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A value for each cell of a rectangle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            size,
            cells: vec![value; size.cells()],
        }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.cells());
        cells.extend(size.positions().map(value));
        Self { size, cells }
    }

    /// `None` unless `cells`, in row-major order, fill `size` exactly.
    pub fn from_cells(size: Size, cells: Vec<T>) -> Option<Self> {
        (!cells.is_empty() && cells.len() == size.cells()).then_some(Self { size, cells })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.size.cols..][..self.size.cols]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.cells.chunks_exact(self.size.cols)
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            cells: self.cells.iter().map(change).collect(),
        }
    }
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Position) -> &T {
        &self.cells[self.size.index(at)]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Position) -> &mut T {
        &mut self.cells[self.size.index(at)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_is_clamped_alone() {
        let size = Size::new(9, 9);
        let step = |row, col, direction| size.clamped_step(Position::new(row, col), direction);
        assert_eq!(step(8, 3, Direction::South), Position::new(8, 3));
        assert_eq!(step(8, 3, Direction::SouthEast), Position::new(8, 4));
        assert_eq!(step(8, 8, Direction::SouthEast), Position::new(8, 8));
        assert_eq!(step(3, 0, Direction::NorthWest), Position::new(2, 0));
        assert_eq!(size.step(Position::new(3, 0), Direction::NorthWest), None);
    }
}
