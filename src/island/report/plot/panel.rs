//! What every panel has: a title, a field with numbered axes, and room for a legend.

use svg::node::element::{Group, Rectangle};

use super::shapes::{OUTLINE, label, note, rectangle, ring};
use crate::grid::{Position, Window};

pub const FIELD_SIDE: f64 = 480.0;
const LARGEST_CELL: f64 = 60.0;
/// A long thin map is stretched to this, so that it does not vanish.
const THINNEST_FIELD: f64 = 24.0;
/// Smaller cells are drawn as one raster.
const SMALLEST_DRAWN_CELL: f64 = 12.0;
const SMALLEST_RING: f64 = 7.0;
const LEFT: f64 = 48.0;
const TOP: f64 = 52.0;
const RIGHT: f64 = 24.0;
const LEGEND_HEIGHT: f64 = 88.0;

pub struct Panel {
    content: Group,
    pub height: f64,
}

impl Panel {
    pub const WIDTH: f64 = LEFT + FIELD_SIDE + RIGHT;

    /// `field` has its north-west corner at the origin. `legend` is drawn under it, from an origin
    /// of its own.
    pub fn new(title: &str, field: Group, field_height: f64, legend: Group) -> Self {
        let under_field = format!("translate(0 {})", field_height + 16.0);
        Self {
            content: Group::new()
                .add(note(title, 0.0, -34.0, 15.0).set("font-weight", "bold"))
                .add(field)
                .add(legend.set("transform", under_field)),
            height: TOP + field_height + LEGEND_HEIGHT,
        }
    }

    pub fn placed_at(self, left: f64, top: f64) -> Group {
        let place = format!("translate({} {})", left + LEFT, top + TOP);
        self.content.set("transform", place)
    }
}

/// The geometry of a field of cells.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    /// The cells that it shows.
    pub window: Window,
    pub cell: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn new(window: Window) -> Self {
        let size = window.size;
        let cell = (FIELD_SIDE / size.rows.max(size.cols) as f64).min(LARGEST_CELL);
        let (cell, thinnest) = if cell < SMALLEST_DRAWN_CELL {
            (cell, THINNEST_FIELD)
        } else {
            (cell.floor(), 0.0)
        };
        let extent = |cells: usize| (cells as f64 * cell).round().max(thinnest);
        Self {
            window,
            cell,
            width: extent(size.cols),
            height: extent(size.rows),
        }
    }

    pub fn is_raster(self) -> bool {
        self.cell < SMALLEST_DRAWN_CELL
    }

    /// The point that lies so many rows and columns from the field's corner.
    fn point(self, rows: f64, cols: f64) -> (f64, f64) {
        let along = |count: f64, cells: usize, extent: f64| {
            (count / cells as f64 * extent * 100.0).round() / 100.0
        };
        (
            along(cols, self.window.size.cols, self.width),
            along(rows, self.window.size.rows, self.height),
        )
    }

    pub fn centre(self, at: Position) -> (f64, f64) {
        let local = self.window.local(at);
        self.point(local.row as f64 + 0.5, local.col as f64 + 0.5)
    }

    /// The rectangle that covers these cells.
    pub fn area(self, part: Window) -> Rectangle {
        let corner = self.window.local(part.corner);
        let (x, y) = self.point(corner.row as f64, corner.col as f64);
        let (width, height) = self.point(part.size.rows as f64, part.size.cols as f64);
        rectangle(x, y, width, height)
    }

    pub fn square(self, at: Position, fill: &str) -> Rectangle {
        self.area(Window::one_cell(at))
            .set("fill", fill)
            .set("stroke", "white")
            .set("stroke-width", 0.6)
    }

    /// Adds an outline, the numbers of the rows and columns, and a ring round any start.
    pub fn assemble(
        self,
        title: &str,
        field: Group,
        start: Option<Position>,
        legend: Group,
    ) -> Panel {
        let Window { corner, size } = self.window;
        let outline = self.area(self.window).set("fill", "none");
        let mut field = field.add(outline.set("stroke", OUTLINE));
        for col in ticks(corner.col, size.cols, self.width) {
            let (x, _) = self.centre(Position::new(corner.row, col));
            field = field.add(label(&col.to_string(), x, -10.0, 11.0));
        }
        for row in ticks(corner.row, size.rows, self.height) {
            let (_, y) = self.centre(Position::new(row, corner.col));
            field = field.add(label(&row.to_string(), -6.0, y, 11.0).set("text-anchor", "end"));
        }
        if let Some(start) = start {
            let radius = (self.cell / 2.0).max(SMALLEST_RING);
            field = field.add(ring(self.centre(start), radius));
        }
        Panel::new(title, field, self.height, legend)
    }
}

/// Round indices, far enough apart for their labels. If none is round, gives the first index.
fn ticks(first: usize, cells: usize, extent: f64) -> impl Iterator<Item = usize> {
    let spacings = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
    let spacing = spacings
        .into_iter()
        .find(|&spacing| spacing as f64 * extent / cells as f64 >= 36.0)
        .unwrap_or(cells);
    let end = first + cells;
    let round = Some(first.next_multiple_of(spacing)).filter(|&round| round < end);
    (round.unwrap_or(first)..end).step_by(spacing)
}
