//! The eight ways to move.

use strum::VariantArray;

use super::Position;

/// One of the eight points of the compass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = *Self::VARIANTS.first_chunk().unwrap();

    /// Clockwise from north.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change of row and of column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [
            (-1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
        ][self as usize]
    }

    /// Turned clockwise by so many eighths of a circle.
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub const fn left(self) -> Self {
        self.turned(-2)
    }

    pub const fn right(self) -> Self {
        self.turned(2)
    }

    pub const fn back(self) -> Self {
        self.turned(4)
    }

    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    pub const fn abbreviation(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }

    /// A step off the north or west edge wraps to a huge index, so one comparison finds any edge.
    #[inline]
    pub(super) fn wrapping_from(self, from: Position) -> Position {
        let (down, right) = self.offset();
        Position::new(
            from.row.wrapping_add_signed(down),
            from.col.wrapping_add_signed(right),
        )
    }
}
