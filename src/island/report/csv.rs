//! A row for each cell, unrounded.

use std::io::{self, Write};

use crate::island::Results;
use crate::island::visits::VisitResults;
use crate::text::write_csv;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut header = vec!["row", "col", "cell"];
    header.extend(
        results
            .tables
            .iter()
            .map(|table| <&str>::from(table.quantity)),
    );
    let records = results.map.size().positions().map(|at| {
        let values: Vec<_> = results
            .tables
            .iter()
            .map(|table| table.values[at])
            .collect();
        (at.row, at.col, results.map.cells()[at].letter(), values)
    });
    write_csv(out, &header, records)
}

pub fn write_visits(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let (map, visits) = (results.walks.map, &results.visits);
    let records = map.size().positions().map(|at| {
        let letter = map.cells()[at].letter();
        (
            at.row,
            at.col,
            letter,
            visits.mean[at],
            visits.end_percent[at],
        )
    });
    write_csv(
        out,
        &["row", "col", "cell", "visits", "end_percent"],
        records,
    )
}
