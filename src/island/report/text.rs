//! The coursework's tables.

use std::io::{self, Write};

use super::layer::Layer;
use super::shading::Palette;
use crate::island::{Coursework, Results};
use crate::text::push_two_decimals;

pub(super) const PERCENT_WIDTH: usize = "100.00".len();

/// With a palette, each cell that has a value is shaded by it.
pub fn write(
    out: &mut impl Write,
    results: &Results,
    coursework: &Coursework,
    heatmap: Option<Palette>,
) -> io::Result<()> {
    write!(out, "{}\n{}", coursework.headings[0], results.map)?;
    for table in &results.tables {
        writeln!(out, "\n{}", coursework.heading(table.quantity))?;
        let layer = Layer::of_table(results, table);
        let width = if table.quantity.is_percent() {
            PERCENT_WIDTH
        } else {
            widest_value(&layer)
        };
        write_layer(out, &layer, width, heatmap)?;
    }
    Ok(())
}

pub(super) fn write_layer(
    out: &mut impl Write,
    layer: &Layer,
    width: usize,
    heatmap: Option<Palette>,
) -> io::Result<()> {
    let shading = heatmap.map(|palette| (palette, layer.scale()));
    let mut line = Vec::new();
    for row in layer.window.rows() {
        line.clear();
        for at in row {
            let value = layer.values[at];
            let style = shading
                .and_then(|(palette, scale)| Some(palette.style(scale.share(layer.value(at)?))));
            match style {
                Some(style) => write!(line, "{style}{value:width$.2}{style:#}")?,
                None => push_two_decimals(&mut line, value, width),
            }
            line.push(b' ');
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

pub(super) fn widest_value(layer: &Layer) -> usize {
    let mut widest = Vec::new();
    push_two_decimals(&mut widest, layer.largest(), 0);
    widest.len()
}
