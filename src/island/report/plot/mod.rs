//! The map and its numbers as the panels of one SVG picture.

mod bar_panel;
mod layer_panel;
mod map_panel;
mod panel;
mod raster;
mod shapes;

use std::io::{self, Write};

use svg::Document;
use svg::node::element::Group;

use self::panel::{Frame, Panel};
use self::shapes::{label, rectangle};
use super::layer::{Kind, Layer};
use super::wording::{run_caption, visits_caption};
use crate::grid::{Size, Window};
use crate::island::visits::VisitResults;
use crate::island::{Quantity, Results, Table};

const ESCAPES: [Quantity; 3] = [
    Quantity::Escape,
    Quantity::IntervalLow,
    Quantity::IntervalHigh,
];
const COLUMNS: usize = 2;
const HEADER_HEIGHT: f64 = 44.0;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut panels = vec![map_panel::draw(results.map, None)?];
    let layers = || (results.tables.iter()).map(|table| Layer::of_table(results, table));
    // Readers compare the chances with one another, so they share one kind of scale.
    let is_chance = |layer: &Layer| matches!(layer.kind, Kind::Chances { .. });
    let any_needs_logarithms = layers().any(|layer| is_chance(&layer) && layer.suits_logarithms());
    // The ends of the interval are read against the probability of escape, so all three share one scale.
    let is_escape = |table: &&Table| ESCAPES.contains(&table.quantity);
    let escapes = results.tables.iter().filter(is_escape);
    let escapes = Vec::from_iter(escapes.map(|table| Layer::of_table(results, table)));
    for (table, layer) in results.tables.iter().zip(layers()) {
        let logarithmic = (is_chance(&layer) && any_needs_logarithms) || layer.suits_logarithms();
        let alone = [layer];
        let sharing: &[Layer] = if is_escape(&table) { &escapes } else { &alone };
        let scale = layer.scale_of(sharing, logarithmic);
        panels.push(layer_panel::draw(&layer, None, scale)?);
    }
    let caption = run_caption(results.map, results.settings.limit, results.settings.method);
    write_panels(out, &caption, panels)
}

pub fn write_visits(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let (walks, [visits, ends]) = (results.walks, Layer::of_visits(results));
    let draw = |layer: &Layer| layer_panel::draw(layer, Some(walks.start), layer.scale());
    let map_height = Frame::new(Window::whole(walks.map.size())).height;
    let panels = vec![
        map_panel::draw(walks.map, Some((walks.start, visits.window)))?,
        bar_panel::draw(&results.visits, map_height),
        draw(&visits)?,
        draw(&ends)?,
    ];
    write_panels(out, &visits_caption(walks), panels)
}

/// An upper estimate, in bytes, of what a picture allocates. `grids` does not count the map.
pub fn memory_needed(size: Size, grids: usize) -> usize {
    // Measured. The largest panel of squares takes more than any raster.
    const BYTES_PER_SQUARE: usize = 1700;
    const MOST_SQUARES: usize = 40 * 40;
    (1 + grids) * BYTES_PER_SQUARE * (100 + size.cells().min(MOST_SQUARES))
}

fn write_panels(out: &mut impl Write, caption: &str, panels: Vec<Panel>) -> io::Result<()> {
    let mut placed = Group::new();
    let (mut top, mut height) = (HEADER_HEIGHT, HEADER_HEIGHT);
    for (index, panel) in panels.into_iter().enumerate() {
        if index % COLUMNS == 0 {
            top = height;
        }
        height = height.max(top + panel.height);
        let left = (index % COLUMNS) as f64 * Panel::WIDTH;
        placed = placed.add(panel.placed_at(left, top));
    }
    let width = COLUMNS as f64 * Panel::WIDTH;
    let document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "DejaVu Sans, Verdana, sans-serif")
        .add(shapes::hatching())
        .add(rectangle(0.0, 0.0, width, height).set("fill", "white"))
        .add(label(caption, width / 2.0, 24.0, 17.0))
        .add(placed);
    writeln!(out, "{document}")
}
