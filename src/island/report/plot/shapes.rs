//! The small pieces that panels are drawn from.

use colorous::Color;
use svg::node::element::{Circle, Definitions, Group, Path, Pattern, Rectangle, Text};

use crate::island::Cell;

/// The fill of land that has no value. It is a pattern, so no colour of a scale can be taken for it.
pub const HATCHED: &str = "url(#no-value)";
pub const OUTLINE: &str = "#555";
/// The colour that marks the start. No scale and no kind of cell has this colour.
pub const MARK: &str = "#e0007a";

/// Defines [`HATCHED`].
pub fn hatching() -> Definitions {
    let pattern = Pattern::new()
        .set("id", "no-value")
        .set("width", 6)
        .set("height", 6)
        .set("patternUnits", "userSpaceOnUse")
        .add(rectangle(0.0, 0.0, 6.0, 6.0).set("fill", "white"))
        .add(
            Path::new()
                .set("d", "M-1 7L7-1M-1 1L1-1M5 7L7 5")
                .set("stroke", "#b5a397")
                .set("stroke-width", 0.9),
        );
    Definitions::new().add(pattern)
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

/// Text that begins at a point.
pub fn note(text: &str, x: f64, y: f64, size: f64) -> Text {
    label(text, x, y, size).set("text-anchor", "start")
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

/// A small outlined square, centred on a point.
pub fn swatch((x, y): (f64, f64), side: f64, fill: &str) -> Rectangle {
    rectangle(x - side / 2.0, y - side / 2.0, side, side)
        .set("fill", fill)
        .set("stroke", OUTLINE)
        .set("stroke-width", 0.5)
}

pub fn hex(colour: Color) -> String {
    format!("#{colour:x}")
}

/// An arch, waves, a cross or a peak, in a square of `side` centred on a point. Land has none.
pub fn symbol(cell: Cell, (x, y): (f64, f64), side: f64, ink: Color) -> Path {
    let outline = match cell {
        Cell::Land => "",
        Cell::Bridge => "M-6-3H6M-5-3V4M5-3V4M-5 4Q0-6 5 4",
        Cell::Water => "M-6-2q3-3 6 0t6 0M-6 3q3-3 6 0t6 0",
        Cell::Dinosaur => "M-4-4L4 4M4-4L-4 4",
        Cell::Volcano => "M-6 4L-1.5-4H1.5L6 4Z",
    };
    let place = format!("translate({x} {y}) scale({:.2})", side / 18.0);
    Path::new()
        .set("d", outline)
        .set("transform", place)
        .set("fill", "none")
        .set("stroke", hex(ink))
        .set("stroke-width", 1.4)
}

/// The start's mark. Its white edge shows on any colour.
pub fn ring((x, y): (f64, f64), radius: f64) -> Group {
    let circle = |stroke: &str, width: f64| {
        Circle::new()
            .set("cx", x)
            .set("cy", y)
            .set("r", radius)
            .set("fill", "none")
            .set("stroke", stroke)
            .set("stroke-width", width)
    };
    Group::new()
        .add(circle("white", 4.5))
        .add(circle(MARK, 2.5))
}
