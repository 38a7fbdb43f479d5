//! The maps of the experiments. Most are filled with one hazard, with a little land in the middle.

use std::fmt::Write;

use crate::grid::{Direction, Grid, Position, Size, Window};
use crate::island::{Cell, Map};

pub const HAZARDS: [Cell; 3] = [Cell::Water, Cell::Dinosaur, Cell::Volcano];
/// Some programs refuse a map with no bridge. No straight walk from the centre reaches this one.
pub const FAR_BRIDGE: Position = Position::new(0, 1);

/// Makes maps of one size, whose background is one hazard.
#[derive(Debug, Clone, Copy)]
pub struct TestMaps {
    pub size: Size,
    pub hazard: Cell,
}

impl TestMaps {
    pub fn of_water(size: Size) -> Self {
        Self {
            size,
            hazard: Cell::Water,
        }
    }

    /// The centre is on the diagonal, so that it stays in place if rows and columns are swapped.
    pub fn centre(self) -> Position {
        let middle = self.size.rows.min(self.size.cols) / 2;
        Position::new(middle, middle)
    }

    pub fn with(self, cells: impl IntoIterator<Item = (Position, Cell)>) -> Map {
        let mut grid = Grid::filled(self.size, self.hazard);
        cells.into_iter().for_each(|(at, cell)| grid[at] = cell);
        if !grid.cells().contains(&Cell::Bridge) && grid[FAR_BRIDGE] != Cell::Land {
            grid[FAR_BRIDGE] = Cell::Bridge;
        }
        Map::new(grid)
    }

    /// One land cell, with `kind` on all eight sides.
    pub fn ring(self, kind: Cell) -> Map {
        self.ring_at(self.centre(), kind)
    }

    pub fn ring_at(self, start: Position, kind: Cell) -> Map {
        self.rings(start, 1, kind)
    }

    pub fn two_rings_of_bridges(self) -> Map {
        self.rings(self.centre(), 2, Cell::Bridge)
    }

    /// Land at `start`, and `kind` in every other cell within `reach`.
    fn rings(self, start: Position, reach: usize, kind: Cell) -> Map {
        let square = Window::one_cell(start).widened(reach, self.size);
        let around = square.positions().map(|at| (at, kind));
        self.with(around.chain([(start, Cell::Land)]))
    }

    /// Bridges everywhere, but for these cells.
    pub fn bridges_with(self, cells: impl IntoIterator<Item = (Position, Cell)>) -> Map {
        let bridges = self.size.positions().map(|at| (at, Cell::Bridge));
        self.with(bridges.chain(cells))
    }

    pub fn row_below_centre(self) -> impl Iterator<Item = Position> {
        let Position { row, col } = self.centre();
        (col - 1..=col + 1).map(move |col| Position::new(row + 1, col))
    }

    /// Two land cells among bridges. The second shows a program that seeds for each start.
    pub fn baseline(self) -> Map {
        let mut cells = self.ring(Cell::Bridge).cells().clone();
        cells[self.size.clamped_step(self.centre(), Direction::SouthEast)] = Cell::Land;
        Map::new(cells)
    }

    /// Land at the centre, then these cells in a line.
    pub fn line(self, way: Direction, cells: &[Cell]) -> Map {
        let places = std::iter::successors(Some(self.centre()), |&at| self.size.step(at, way));
        self.with(places.zip([Cell::Land].iter().chain(cells).copied()))
    }

    /// Every kind of cell but land.
    pub fn no_land(self) -> Map {
        let last = Position::new(self.size.rows - 1, self.size.cols - 1);
        let hazards = (0..).map(|col| Position::new(2, col)).zip(HAZARDS);
        self.with(hazards.chain([(FAR_BRIDGE, Cell::Bridge), (last, Cell::Bridge)]))
    }

    /// Six land cells round a bridge. A walk can stay on them for as long as a script likes.
    pub fn inland(self) -> Map {
        use Cell::*;
        let rows = [
            [Land, Land, Land],
            [Land, Bridge, Land],
            [Dinosaur, Land, Volcano],
        ];
        let square = Window::one_cell(self.centre()).widened(1, self.size);
        self.with(square.positions().zip(rows.concat()))
    }

    /// Land all round the border, with bridges just inside it.
    pub fn coast(self) -> Map {
        let cell = |at: Position| match (at.row + at.col) % 2 {
            _ if self.size.on_border(at) => Cell::Land,
            0 => Cell::Bridge,
            _ => self.hazard,
        };
        Map::new(Grid::from_fn(self.size, cell))
    }
}

/// The cells within `reach` of `start`, which is in brackets.
pub fn picture(map: &Map, start: Position, reach: usize) -> String {
    let square = Window::one_cell(start).widened(reach, map.size());
    let mut text = String::new();
    for (row, cells) in (square.corner.row..).zip(square.rows()) {
        let _ = write!(text, "\n  row {row:<2}");
        for at in cells {
            let letter = map.cells()[at].letter();
            text += &if at == start {
                format!("[{letter}]")
            } else {
                format!(" {letter} ")
            };
        }
        text.truncate(text.trim_end().len());
    }
    text
}

/// Gives a name such as "north-east".
pub fn compass_name(way: Direction) -> String {
    let name = way.to_string();
    if way.is_diagonal() {
        format!("{}-{}", &name[..5], &name[5..])
    } else {
        name
    }
}
