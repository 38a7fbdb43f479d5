//! The map. Each kind of cell has its own lightness and its own symbol as well as its own colour.

use std::io;

use colorous::Color;
use svg::node::element::{Group, Rectangle};

use super::panel::{FIELD_SIDE, Frame, Panel};
use super::raster::{self, MAX_PIXELS_A_SIDE};
use super::shapes::{MARK, hex, note, rectangle, ring, swatch, symbol};
use crate::grid::{Position, Window};
use crate::island::report::shading::ink_on;
use crate::island::{Cell, Map};

/// On a raster, a kind with more cells than this gets no symbols, which would bury the map.
const MAX_MARKED_CELLS: usize = 400;
const BADGE_SIDE: f64 = 11.0;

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

fn badge(cell: Cell, centre: (f64, f64), side: f64) -> Group {
    Group::new()
        .add(swatch(centre, side, &hex(fill(cell))))
        .add(symbol(cell, centre, side, ink_on(fill(cell))))
}

/// `focus` is a start, and the part of the map that the other panels show.
pub fn draw(map: &Map, focus: Option<(Position, Window)>) -> io::Result<Panel> {
    let frame = Frame::new(Window::whole(map.size()));
    let mut field = if frame.is_raster() {
        as_raster(frame, map)?
    } else {
        as_squares(frame, map)
    };

    let spacing = FIELD_SIDE / Cell::ALL.len() as f64;
    let mut legend = Group::new();
    for (index, cell) in Cell::ALL.into_iter().enumerate() {
        let x = index as f64 * spacing;
        let name = note(&cell.to_string(), x + 26.0, 10.0, 12.0);
        legend = legend.add(badge(cell, (x + 10.0, 10.0), 20.0)).add(name);
    }
    if let Some((start, window)) = focus {
        let name = note(&format!("start {start}"), 26.0, 40.0, 12.0);
        legend = legend.add(ring((10.0, 40.0), 8.0)).add(name);
        if window != frame.window {
            field = field.add(outlined(frame.area(window)));
            legend = legend
                .add(outlined(rectangle(152.0, 32.0, 16.0, 16.0)))
                .add(note(&format!("below: {window}"), 176.0, 40.0, 12.0));
        }
    }
    Ok(frame.assemble("Map", field, focus.map(|(start, _)| start), legend))
}

fn outlined(area: Rectangle) -> Rectangle {
    area.set("fill", "none")
        .set("stroke", MARK)
        .set("stroke-width", 1.5)
}

fn as_raster(frame: Frame, map: &Map) -> io::Result<Group> {
    let cells = map.cells();
    // One cell stands for its block, which keeps the kinds in proportion.
    let image = raster::image(frame, MAX_PIXELS_A_SIDE, &Cell::ALL.map(fill), |block| {
        Some(cells[block.corner] as u8)
    })?;
    let counts = Cell::ALL.map(|kind| cells.cells().iter().filter(|&&cell| cell == kind).count());
    let is_marked = |cell: Cell| cell != Cell::Land && counts[cell as usize] <= MAX_MARKED_CELLS;
    let mut field = Group::new().add(image);
    let mut drawn: Vec<(Cell, (f64, f64))> = Vec::new();
    for at in map.size().positions().filter(|&at| is_marked(cells[at])) {
        let (cell, (x, y)) = (cells[at], frame.centre(at));
        // Neighbours of one kind share a symbol, since a pile of symbols cannot be read.
        let overlaps = |&(kind, (other_x, other_y)): &(Cell, (f64, f64))| {
            kind == cell && (x - other_x).abs().max((y - other_y).abs()) < BADGE_SIDE
        };
        if !drawn.iter().any(overlaps) {
            drawn.push((cell, (x, y)));
            field = field.add(badge(cell, (x, y), BADGE_SIDE));
        }
    }
    Ok(field)
}

fn as_squares(frame: Frame, map: &Map) -> Group {
    let mut field = Group::new();
    for at in map.size().positions() {
        let cell = map.cells()[at];
        field = field.add(frame.square(at, &hex(fill(cell))));
        if cell != Cell::Land {
            let ink = ink_on(fill(cell));
            field = field.add(symbol(cell, frame.centre(at), frame.cell, ink));
        }
    }
    field
}
