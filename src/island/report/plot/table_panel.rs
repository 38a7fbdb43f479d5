//! One table as a heat map. Only land is shaded, since no other start has a walk to measure.

use std::io;

use colorous::Color;
use svg::node::element::Group;

use super::map_panel::symbol;
use super::panel::{Frame, hex, label, rectangle};
use super::raster;
use crate::island::report::shading::{Scale, ink_on};
use crate::island::{Cell, Map, Table};

const NOT_LAND: Color = Color {
    r: 0xE4,
    g: 0xE4,
    b: 0xE4,
};
const NOT_LAND_INK: Color = Color {
    r: 0x66,
    g: 0x66,
    b: 0x66,
};
/// A raster's shades. More cannot be told apart, and make a larger file.
const SHADES: u8 = 128;
const SMALLEST_FONT: f64 = 7.0;
/// Of a digit, as a share of the font size.
const DIGIT_WIDTH: f64 = 0.64;
const BAR_WIDTH: f64 = 360.0;

pub fn draw(frame: Frame, map: &Map, table: &Table) -> io::Result<Group> {
    let scale = Scale::of(table);
    let field = if frame.is_raster() {
        as_raster(frame, map, table, scale)?
    } else {
        as_squares(frame, map, table, scale)
    };
    let unit = if table.quantity.is_percent() {
        "%"
    } else {
        "steps"
    };
    Ok(frame.assemble(
        &format!("{} ({unit})", table.quantity.title()),
        field,
        legend(scale),
    ))
}

fn shade(scale: Scale, level: u8) -> Color {
    scale.colour(scale.top * f64::from(level) / f64::from(SHADES - 1))
}

fn as_raster(frame: Frame, map: &Map, table: &Table, scale: Scale) -> io::Result<Group> {
    let palette: Vec<_> = (0..SHADES)
        .map(|level| shade(scale, level))
        .chain([NOT_LAND])
        .collect();
    let image = raster::image(frame, &palette, |block| {
        let land = block.filter(|&at| map.cells()[at] == Cell::Land);
        let (count, sum) = land.fold((0.0, 0.0), |(count, sum), at| {
            (count + 1.0, sum + table.values[at])
        });
        if count == 0.0 {
            SHADES
        } else {
            (sum / count / scale.top * f64::from(SHADES - 1)).round() as u8
        }
    })?;
    Ok(Group::new().add(image))
}

fn as_squares(frame: Frame, map: &Map, table: &Table, scale: Scale) -> Group {
    let digits = format!("{:.2}", table.largest()).len() as f64;
    let font = (0.94 * frame.cell / (digits * DIGIT_WIDTH))
        .floor()
        .min(14.0);
    let mut field = Group::new();
    for at in map.size().positions() {
        let (cell, value, (x, y)) = (map.cells()[at], table.values[at], frame.centre(at));
        if cell != Cell::Land {
            field = field.add(frame.square(at, NOT_LAND)).add(symbol(
                cell,
                (x, y),
                frame.cell.min(30.0),
                NOT_LAND_INK,
            ));
            continue;
        }
        let colour = scale.colour(value);
        field = field.add(frame.square(at, colour));
        if font >= SMALLEST_FONT {
            field = field
                .add(label(&format!("{value:.2}"), x, y, font).set("fill", hex(ink_on(colour))));
        }
    }
    field
}

fn legend(scale: Scale) -> Group {
    let mut legend = Group::new();
    let slice = BAR_WIDTH / f64::from(SHADES);
    for level in 0..SHADES {
        // Each slice runs to the bar's end, so that no seam shows between them.
        let x = f64::from(level) * slice;
        legend = legend
            .add(rectangle(x, 0.0, BAR_WIDTH - x, 14.0).set("fill", hex(shade(scale, level))));
    }
    for value in scale.ticks() {
        legend = legend.add(label(
            &value.to_string(),
            value / scale.top * BAR_WIDTH,
            25.0,
            11.0,
        ));
    }
    legend
        .add(
            rectangle(BAR_WIDTH + 36.0, 0.0, 14.0, 14.0)
                .set("fill", hex(NOT_LAND))
                .set("stroke", "#555")
                .set("stroke-width", 0.5),
        )
        .add(label("not land", BAR_WIDTH + 56.0, 7.0, 12.0).set("text-anchor", "start"))
}
