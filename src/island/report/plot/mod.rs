//! The map and its tables as the panels of one SVG picture.

mod map_panel;
mod panel;
mod raster;
mod table_panel;

use std::io::{self, Write};

use svg::Document;
use svg::node::element::{Group, Rectangle};

use self::panel::{Frame, label};
use crate::island::{Method, Results};
use crate::text::counted;
use crate::walk::StepLimit;

const COLUMNS: usize = 2;
const HEADER_HEIGHT: f64 = 44.0;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let frame = Frame::new(results.map.size());
    let mut panels = vec![map_panel::draw(frame, results.map)?];
    for table in &results.tables {
        panels.push(table_panel::draw(frame, results.map, table)?);
    }

    let (panel_width, panel_height) = frame.outer_size();
    let width = COLUMNS as f64 * panel_width;
    let height = HEADER_HEIGHT + panels.len().div_ceil(COLUMNS) as f64 * panel_height;
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "DejaVu Sans, Verdana, sans-serif")
        .add(
            Rectangle::new()
                .set("width", width)
                .set("height", height)
                .set("fill", "white"),
        )
        .add(label(&caption(results), width / 2.0, 24.0, 17.0));
    for (index, panel) in panels.into_iter().enumerate() {
        let (x, y) = (
            (index % COLUMNS) as f64 * panel_width,
            HEADER_HEIGHT + (index / COLUMNS) as f64 * panel_height,
        );
        document = document.add(
            Group::new()
                .set("transform", format!("translate({x} {y})"))
                .add(panel),
        );
    }
    writeln!(out, "{document}")
}

fn caption(results: &Results) -> String {
    let limit = match results.settings.limit {
        StepLimit::AtMost(steps) => format!("at most {}", counted(steps, "step")),
        StepLimit::Unlimited => "no step limit".into(),
    };
    let method = match results.settings.method {
        Method::Exact => "exact values".into(),
        Method::Sampled(sampling) => {
            format!(
                "{} a cell ({}, seed {})",
                counted(sampling.walks, "walk"),
                sampling.generator,
                sampling.seed
            )
        }
    };
    format!("{} island, {limit}, {method}", results.map.size())
}
