//! What every panel has: a title, a field of cells with numbered axes, and room for a legend.

use colorous::Color;
use svg::node::element::{Group, Rectangle, Text};

use crate::grid::{Position, Size};

const FIELD_SIDE: f64 = 480.0;
const LARGEST_CELL: f64 = 60.0;
/// A long thin map is stretched to this, so that it does not vanish.
const THINNEST_FIELD: f64 = 24.0;
/// Smaller cells are drawn as one raster.
const SMALLEST_DRAWN_CELL: f64 = 12.0;
const LEFT: f64 = 48.0;
const TOP: f64 = 52.0;
const RIGHT: f64 = 24.0;
const LEGEND_HEIGHT: f64 = 72.0;

/// The geometry of a panel, with the field's north-west corner at the origin.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub size: Size,
    pub cell: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub const LEGEND_WIDTH: f64 = FIELD_SIDE;

    pub fn new(size: Size) -> Self {
        let cell = (FIELD_SIDE / size.rows.max(size.cols) as f64).min(LARGEST_CELL);
        let cell = if cell < SMALLEST_DRAWN_CELL {
            cell
        } else {
            cell.floor()
        };
        let least = if cell < SMALLEST_DRAWN_CELL {
            THINNEST_FIELD
        } else {
            0.0
        };
        let extent = |cells: usize| (cells as f64 * cell).round().max(least);
        Self {
            size,
            cell,
            width: extent(size.cols),
            height: extent(size.rows),
        }
    }

    pub fn outer_size(self) -> (f64, f64) {
        (LEFT + FIELD_SIDE + RIGHT, TOP + self.height + LEGEND_HEIGHT)
    }

    pub fn is_raster(self) -> bool {
        self.cell < SMALLEST_DRAWN_CELL
    }

    pub fn centre(self, at: Position) -> (f64, f64) {
        let along = |index: usize, cells: usize, extent: f64| {
            ((index as f64 + 0.5) / cells as f64 * extent * 100.0).round() / 100.0
        };
        (
            along(at.col, self.size.cols, self.width),
            along(at.row, self.size.rows, self.height),
        )
    }

    pub fn square(self, at: Position, fill: Color) -> Rectangle {
        rectangle(
            at.col as f64 * self.cell,
            at.row as f64 * self.cell,
            self.cell,
            self.cell,
        )
        .set("fill", hex(fill))
        .set("stroke", "white")
        .set("stroke-width", 0.6)
    }

    /// `legend` is drawn under the field, from its own origin.
    pub fn assemble(self, title: &str, field: Group, legend: Group) -> Group {
        let mut panel = Group::new()
            .set("transform", format!("translate({LEFT} {TOP})"))
            .add(
                label(title, 0.0, -34.0, 15.0)
                    .set("text-anchor", "start")
                    .set("font-weight", "bold"),
            )
            .add(field)
            .add(
                rectangle(0.0, 0.0, self.width, self.height)
                    .set("fill", "none")
                    .set("stroke", "#555"),
            )
            .add(legend.set("transform", format!("translate(0 {})", self.height + 16.0)));
        for col in ticks(self.size.cols, self.width) {
            panel = panel.add(label(
                &col.to_string(),
                self.centre(Position::new(0, col)).0,
                -10.0,
                11.0,
            ));
        }
        for row in ticks(self.size.rows, self.height) {
            panel = panel.add(
                label(
                    &row.to_string(),
                    -6.0,
                    self.centre(Position::new(row, 0)).1,
                    11.0,
                )
                .set("text-anchor", "end"),
            );
        }
        panel
    }
}

/// Round indices, far enough apart for their labels.
fn ticks(cells: usize, extent: f64) -> impl Iterator<Item = usize> {
    let spacings = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
    let spacing = spacings
        .into_iter()
        .find(|&spacing| spacing as f64 * extent / cells as f64 >= 36.0);
    (0..cells).step_by(spacing.unwrap_or(cells))
}

/// Text centred on a point.
pub fn label(text: &str, x: f64, y: f64, size: f64) -> Text {
    // Not every renderer honours dominant-baseline.
    let baseline = ((y + 0.36 * size) * 10.0).round() / 10.0;
    Text::new(text)
        .set("x", x)
        .set("y", baseline)
        .set("font-size", size)
        .set("text-anchor", "middle")
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

pub fn hex(colour: Color) -> String {
    format!("#{colour:x}")
}
