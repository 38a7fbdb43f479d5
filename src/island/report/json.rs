//! The settings, the map and each table, unrounded, a row to a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::island::{Cell, Method, Results};
use crate::rng::Generator;
use crate::walk::StepLimit;

#[derive(Serialize)]
struct Settings {
    exact: bool,
    walks: Option<u64>,
    seed: Option<u32>,
    rng: Option<Generator>,
    steps: StepLimit,
    rows: usize,
    cols: usize,
}

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let sampling = match results.settings.method {
        Method::Sampled(sampling) => Some(sampling),
        Method::Exact => None,
    };
    let settings = serde_json::to_string(&Settings {
        exact: sampling.is_none(),
        walks: sampling.map(|sampling| sampling.walks),
        seed: sampling.map(|sampling| sampling.seed),
        rng: sampling.map(|sampling| sampling.generator),
        steps: results.settings.limit,
        rows: results.map.size().rows,
        cols: results.map.size().cols,
    })?;
    write!(out, "{{\n  \"settings\": {settings}")?;
    let letters = |row: &[Cell]| row.iter().map(|cell| cell.letter()).collect::<String>();
    write_rows(out, "map", results.map.cells().rows().map(letters))?;
    for table in &results.tables {
        write_rows(out, table.quantity.into(), table.values.rows())?;
    }
    writeln!(out, "\n}}")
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
