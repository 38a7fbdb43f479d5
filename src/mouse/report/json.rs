//! The attempts in the order given.

use std::io::{self, Write};

use serde::Serialize;
use strum::IntoEnumIterator;

use crate::mouse::attempt::Attempt;
use crate::mouse::ignored::IgnoredLines;
use crate::mouse::scorecard::Statistic;
use crate::text::{Object, write_json};

#[derive(Serialize)]
struct Row<'a> {
    file: String,
    shortest: Option<u32>,
    search_moves: Option<u64>,
    total_moves: Option<u64>,
    unique_cells: Option<u64>,
    best_run: Option<u64>,
    ending: String,
    error: Option<&'a str>,
    #[serde(flatten)]
    program: Option<ProgramRow<'a>>,
}

#[derive(Serialize)]
struct ProgramRow<'a> {
    crashes: Option<u64>,
    score: Option<f64>,
    stats: Option<Object<&'static str, Option<f64>>>,
    ignored_lines: Option<u64>,
    first_ignored_line: Option<&'a str>,
}

fn row(attempt: &Attempt, of_program: bool) -> Row<'_> {
    let (counts, card) = (attempt.outcome.counts, attempt.outcome.scorecard.as_ref());
    let ignored = attempt.outcome.ignored.as_ref();
    Row {
        file: attempt.file.display().to_string(),
        shortest: attempt.shortest,
        search_moves: counts.and_then(|counts| counts.search_moves),
        total_moves: counts.map(|counts| counts.total_moves),
        unique_cells: counts.map(|counts| counts.unique_cells),
        best_run: counts.and_then(|counts| counts.best_run),
        ending: attempt.outcome.ending.to_string(),
        error: attempt.outcome.ending.error(),
        program: of_program.then(|| ProgramRow {
            crashes: card.map(|card| card.crashes),
            score: card.map(|card| card.score()),
            stats: card.map(|card| {
                let entry = |statistic: Statistic| (statistic.into(), card.value(statistic));
                Object(Statistic::iter().map(entry).collect())
            }),
            ignored_lines: ignored.map(|ignored| ignored.count),
            first_ignored_line: ignored.and_then(IgnoredLines::first_text),
        }),
    }
}

pub fn write(out: &mut impl Write, attempts: &[Attempt], of_program: bool) -> io::Result<()> {
    let rows = attempts.iter().map(|attempt| row(attempt, of_program));
    write_json(out, &Object(vec![("mazes", Vec::from_iter(rows))]))
}
