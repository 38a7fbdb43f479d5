//! The settings, the map and each table, unrounded, a row to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::island::visits::VisitResults;
use crate::island::{Cell, Map, Method, Results};
use crate::walk::StepLimit;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let settings = results.settings;
    begin(out, results.map, settings.limit, settings.method)?;
    for table in &results.tables {
        write_rows(out, table.quantity.into(), table.values.rows())?;
    }
    writeln!(out, "\n}}")
}

pub fn write_visits(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let (walks, visits) = (results.walks, &results.visits);
    begin(out, walks.map, walks.limit, walks.method)?;
    write_field(out, "start", [walks.start.row, walks.start.col])?;
    write_rows(out, "visits", visits.mean.rows())?;
    write_rows(out, "end_percent", visits.end_percent.rows())?;
    write_field(out, "escape_percent_by_steps", &visits.percent_by_steps)?;
    write_field(out, "escape_percent_rest", visits.percent_rest)?;
    writeln!(out, "\n}}")
}

/// Opens the object, and writes the settings and the map.
fn begin(out: &mut impl Write, map: &Map, limit: StepLimit, method: Method) -> io::Result<()> {
    let sampling = match method {
        Method::Sampled(sampling) => Some(sampling),
        Method::Exact => None,
    };
    let settings = json!({
        "exact": sampling.is_none(),
        "walks": sampling.map(|sampling| sampling.walks),
        "seed": sampling.map(|sampling| sampling.seed),
        "rng": sampling.map(|sampling| sampling.generator),
        "steps": limit,
        "rows": map.size().rows,
        "cols": map.size().cols,
    });
    write!(out, "{{\n  \"settings\": {settings}")?;
    let letters = |row: &[Cell]| row.iter().map(|cell| cell.letter()).collect::<String>();
    write_rows(out, "map", map.cells().rows().map(letters))
}

fn write_field(out: &mut impl Write, key: &str, value: impl Serialize) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": ")?;
    Ok(serde_json::to_writer(out, &value)?)
}

fn write_rows(
    out: &mut impl Write,
    key: &str,
    rows: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (index, row) in rows.enumerate() {
        write!(out, "{}\n    ", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &row)?;
    }
    write!(out, "\n  ]")
}
