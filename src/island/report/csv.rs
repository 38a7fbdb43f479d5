//! A row for each cell, unrounded.

use std::io::{self, Write};

use crate::island::Results;
use crate::island::visits::VisitResults;
use crate::text::write_csv;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let (map, tables) = (results.map, &results.tables);
    let mut header = vec!["row", "col", "cell"];
    header.extend(tables.iter().map(|table| <&str>::from(table.quantity)));
    let records = map.size().positions().map(|at| {
        let values: Vec<_> = tables.iter().map(|table| table.values[at]).collect();
        (at.row, at.col, map.cells()[at].letter(), values)
    });
    write_csv(out, &header, records)
}

pub fn write_visits(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let (map, visits) = (results.walks.map, &results.visits);
    let header = ["row", "col", "cell", "visits", "end_percent"];
    let records = map.size().positions().map(|at| {
        let (mean, end_percent) = (visits.mean[at], visits.end_percent[at]);
        (at.row, at.col, map.cells()[at].letter(), mean, end_percent)
    });
    write_csv(out, &header, records)
}
