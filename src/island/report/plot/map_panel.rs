//! The map. Each kind of cell has its own lightness and its own symbol as well as its own colour.

use std::io;

use colorous::Color;
use svg::node::element::{Group, Path};

use super::panel::{Frame, hex, label, rectangle};
use super::raster;
use crate::island::report::shading::ink_on;

use crate::island::{Cell, Map};

/// On a raster, a kind with more cells than this gets no symbols, which would bury the map.
const MAX_MARKED_CELLS: usize = 400;

/// From light to dark: land, water, dinosaur, volcano, bridge.
fn fill(cell: Cell) -> Color {
    let (r, g, b) = match cell {
        Cell::Land => (0xF7, 0xF3, 0xE3),
        Cell::Water => (0x8C, 0xCB, 0xF0),
        Cell::Dinosaur => (0x2B, 0xA8, 0x84),
        Cell::Volcano => (0xB0, 0x44, 0x00),
        Cell::Bridge => (0x14, 0x14, 0x14),
    };
    Color { r, g, b }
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
    Path::new()
        .set("d", outline)
        .set(
            "transform",
            format!("translate({x} {y}) scale({:.2})", side / 18.0),
        )
        .set("fill", "none")
        .set("stroke", hex(ink))
        .set("stroke-width", 1.4)
}

fn badge(cell: Cell, (x, y): (f64, f64), side: f64) -> Group {
    Group::new()
        .add(
            rectangle(x - side / 2.0, y - side / 2.0, side, side)
                .set("fill", hex(fill(cell)))
                .set("stroke", "#555")
                .set("stroke-width", 0.5),
        )
        .add(symbol(cell, (x, y), side, ink_on(fill(cell))))
}

pub fn draw(frame: Frame, map: &Map) -> io::Result<Group> {
    let cells = map.cells();
    let mut field = Group::new();
    if frame.is_raster() {
        let counts =
            Cell::ALL.map(|kind| cells.cells().iter().filter(|&&cell| cell == kind).count());
        // One cell stands for its block, which keeps the kinds in proportion.
        field = field.add(raster::image(frame, &Cell::ALL.map(fill), |block| {
            block.next().map_or(0, |at| cells[at] as u8)
        })?);
        let is_marked =
            |cell: Cell| cell != Cell::Land && counts[cell as usize] <= MAX_MARKED_CELLS;
        for at in map.size().positions().filter(|&at| is_marked(cells[at])) {
            field = field.add(badge(cells[at], frame.centre(at), 11.0));
        }
    } else {
        for at in map.size().positions() {
            field = field.add(frame.square(at, fill(cells[at])));
            if cells[at] != Cell::Land {
                field = field.add(symbol(
                    cells[at],
                    frame.centre(at),
                    frame.cell,
                    ink_on(fill(cells[at])),
                ));
            }
        }
    }

    let mut legend = Group::new();
    for (index, cell) in Cell::ALL.into_iter().enumerate() {
        let x = index as f64 * Frame::LEGEND_WIDTH / Cell::ALL.len() as f64;
        legend = legend
            .add(badge(cell, (x + 10.0, 10.0), 20.0))
            .add(label(&cell.to_string(), x + 26.0, 10.0, 12.0).set("text-anchor", "start"));
    }
    Ok(frame.assemble("Map", field, legend))
}
