//! The coursework's tables.

use std::io::{self, Write};

use super::shading::{Palette, Scale};
use crate::island::{Cell, Coursework, Results, Table};
use crate::text::push_two_decimals;

const PERCENT_WIDTH: usize = "100.00".len();

/// With a palette, each land cell is shaded by its value.
pub fn write(
    out: &mut impl Write,
    results: &Results,
    coursework: &Coursework,
    heatmap: Option<Palette>,
) -> io::Result<()> {
    write!(out, "{}\n{}", coursework.headings[0], results.map)?;
    let mut line = Vec::new();
    for table in &results.tables {
        writeln!(out, "\n{}", coursework.heading(table.quantity))?;
        let width = field_width(table);
        let shading = heatmap.map(|palette| (palette, Scale::of(table)));
        for (values, cells) in table.values.rows().zip(results.map.cells().rows()) {
            line.clear();
            for (&value, &cell) in values.iter().zip(cells) {
                match shading.filter(|_| cell == Cell::Land) {
                    Some((palette, scale)) => {
                        let style = palette.style(scale, value);
                        write!(line, "{style}{value:width$.2}{style:#}")?;
                    }
                    None => push_two_decimals(&mut line, value, width),
                }
                line.push(b' ');
            }
            line.pop();
            line.push(b'\n');
            out.write_all(&line)?;
        }
    }
    Ok(())
}

fn field_width(table: &Table) -> usize {
    if table.quantity.is_percent() {
        return PERCENT_WIDTH;
    }
    let mut widest = Vec::new();
    push_two_decimals(&mut widest, table.largest(), 0);
    widest.len()
}
