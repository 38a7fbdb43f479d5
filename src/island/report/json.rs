//! The settings, the map and each table, unrounded, a row to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::island::{Method, Results};
use crate::walk::StepLimit;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let sampling = match results.settings.method {
        Method::Sampled(sampling) => Some(sampling),
        Method::Exact => None,
    };
    let settings = json!({
        "exact": sampling.is_none(),
        "walks": sampling.map(|sampling| sampling.walks),
        "seed": sampling.map(|sampling| sampling.seed),
        "rng": sampling.map(|sampling| sampling.generator.name()),
        "steps": match results.settings.limit {
            StepLimit::AtMost(steps) => json!(steps),
            StepLimit::Unlimited => json!("unlimited"),
        },
        "rows": results.map.size().rows,
        "cols": results.map.size().cols,
    });
    write!(out, "{{\n  \"settings\": {settings}")?;
    write_rows(
        out,
        "map",
        results
            .map
            .cells()
            .rows()
            .map(|row| row.iter().map(|cell| cell.letter()).collect::<String>()),
    )?;
    for table in &results.tables {
        write_rows(out, table.quantity.key(), table.values.rows())?;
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
