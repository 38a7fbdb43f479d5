//! One grid of numbers as a heat map.

use std::io;

use colorous::Color;
use svg::node::element::Group;

use super::panel::{Frame, Panel};
use super::raster::{self, MAX_PIXELS_A_SIDE};
use super::shapes::{HATCHED, hex, label, note, rectangle, swatch, symbol};
use crate::grid::Position;
use crate::island::Cell;
use crate::island::report::layer::{Kind, Layer};
use crate::island::report::scale::Scale;
use crate::island::report::shading::{colour, grey, ink_on};
use crate::island::report::wording::{short_number, tick_label};

const NOT_LAND: Color = grey(0xE4);
const NOT_LAND_INK: Color = grey(0x66);
/// A raster's shades. More cannot be told apart, and make a larger file.
const SHADES: u8 = 128;
/// Walks end on single cells and thin coasts, which finer pixels would hide.
const MAX_PIXELS_A_SIDE_FOR_ENDS: usize = 125;
/// On a raster, a bridge or hazard that ends this many walks gets a square of its own.
const LEAST_MARKED_END_PERCENT: f64 = 1.0;
const SMALLEST_FONT: f64 = 7.0;
/// As a share of the font size.
const DIGIT_WIDTH: f64 = 0.64;
const BAR_WIDTH: f64 = 360.0;

pub fn draw(layer: &Layer, start: Option<Position>, scale: Scale) -> io::Result<Panel> {
    let frame = Frame::new(layer.window);
    let field = if frame.is_raster() {
        as_raster(frame, layer, scale)?
    } else {
        as_squares(frame, layer, scale)
    };
    let title = format!("{} ({})", layer.title, layer.unit);
    Ok(frame.assemble(&title, field, start, legend(layer, scale)))
}

fn shade(level: u8) -> Color {
    colour(f64::from(level) / f64::from(SHADES - 1))
}

/// A pixel shows the mean of those of its cells that have a value.
fn as_raster(frame: Frame, layer: &Layer, scale: Scale) -> io::Result<Group> {
    let palette: Vec<_> = (0..SHADES).map(shade).chain([NOT_LAND]).collect();
    let most_pixels = match layer.kind {
        Kind::Ends => MAX_PIXELS_A_SIDE_FOR_ENDS,
        _ => MAX_PIXELS_A_SIDE,
    };
    let image = raster::image(frame, most_pixels, &palette, |block| {
        let values = block.positions().filter_map(|at| layer.value(at));
        let (count, sum) =
            values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
        if count > 0.0 {
            return Some((scale.share(sum / count) * f64::from(SHADES - 1)).round() as u8);
        }
        let has_land = block.positions().any(|at| is_land(layer, at));
        (!has_land).then_some(SHADES)
    })?;
    let behind = frame.area(frame.window).set("fill", HATCHED);
    let mut field = Group::new().add(behind).add(image);
    if matches!(layer.kind, Kind::Ends) {
        for at in layer.window.positions() {
            if !is_land(layer, at) && layer.values[at] >= LEAST_MARKED_END_PERCENT {
                let fill = hex(colour(scale.share(layer.values[at])));
                field = field.add(swatch(frame.centre(at), 9.0, &fill).set("stroke-width", 1));
            }
        }
    }
    Ok(field)
}

fn as_squares(frame: Frame, layer: &Layer, scale: Scale) -> Group {
    let values = layer.window.positions().filter_map(|at| layer.value(at));
    let digits = values.map(|value| short_number(value).len()).max();
    let font = 0.94 * frame.cell / (digits.unwrap_or(1) as f64 * DIGIT_WIDTH);
    let font = font.floor().min(14.0);
    let mut field = Group::new();
    for at in layer.window.positions() {
        let (cell, value) = (layer.map.cells()[at], layer.value(at));
        let (fill, ink) = match value.map(|value| colour(scale.share(value))) {
            Some(fill) => (hex(fill), ink_on(fill)),
            None if cell == Cell::Land => (HATCHED.into(), NOT_LAND_INK),
            None => (hex(NOT_LAND), NOT_LAND_INK),
        };
        field = field.add(frame.square(at, &fill));

        let ((x, y), number) = (frame.centre(at), value.filter(|_| font >= SMALLEST_FONT));
        // A symbol and a number share a square, one above the other.
        let is_shared = number.is_some() && cell != Cell::Land;
        let (shift, side) = match is_shared {
            true => ((frame.cell / 4.5).round(), frame.cell / 2.0),
            false => (0.0, frame.cell),
        };
        if cell != Cell::Land {
            field = field.add(symbol(cell, (x, y - shift), side.min(30.0), ink));
        }
        if let Some(number) = number {
            let text = label(&short_number(number), x, y + shift, font);
            field = field.add(text.set("fill", hex(ink)));
        }
    }
    field
}

fn is_land(layer: &Layer, at: Position) -> bool {
    layer.map.cells()[at] == Cell::Land
}

fn legend(layer: &Layer, scale: Scale) -> Group {
    let (fitted_to, why_no_value) = match layer.kind {
        Kind::Chances { .. } | Kind::Lengths { .. } => ("the land", "no walk escapes"),
        Kind::Visits => ("these cells", "no walk comes here"),
        Kind::Ends => ("these cells", "no walk ends here"),
    };
    let spacing = if scale.is_logarithmic {
        "Logarithmic"
    } else {
        "Linear"
    };
    let mut caption = format!("{spacing} scale, fitted to {fitted_to}.");
    let key = |y: f64, fill: &str, name: &str| {
        Group::new()
            .add(swatch((BAR_WIDTH + 43.0, y), 14.0, fill))
            .add(note(name, BAR_WIDTH + 56.0, y, 12.0))
    };
    let has_no_value = |on_land: bool| {
        let mut cells = layer.window.positions();
        cells.any(|at| is_land(layer, at) == on_land && layer.value(at).is_none())
    };
    let mut legend = colour_bar(scale);
    if has_no_value(false) {
        legend = legend.add(key(7.0, &hex(NOT_LAND), "not land"));
    }
    if has_no_value(true) {
        legend = legend.add(key(26.0, HATCHED, "no value"));
        caption += &format!(" No value: {why_no_value}.");
    }
    legend.add(note(&caption, 0.0, 46.0, 11.0))
}

fn colour_bar(scale: Scale) -> Group {
    let mut bar = Group::new();
    for level in 0..SHADES {
        // Each slice runs to the bar's end, so that no seam shows between them.
        let x = f64::from(level) * BAR_WIDTH / f64::from(SHADES);
        bar = bar.add(rectangle(x, 0.0, BAR_WIDTH - x, 14.0).set("fill", hex(shade(level))));
    }
    for (index, value) in scale.ticks().enumerate() {
        let mut text = tick_label(value);
        if index == 0 && scale.is_cut_off {
            text.insert(0, '≤');
        }
        let x = (scale.share(value) * BAR_WIDTH).round();
        let tick = rectangle(x - 0.5, 14.0, 1.0, 4.0);
        bar = bar.add(tick).add(label(&text, x, 26.0, 11.0));
    }
    bar
}
