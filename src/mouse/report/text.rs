//! The attempts ranked as the contest ranks mice, and their means.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::mouse::attempt::Attempt;
use crate::mouse::ignored::IgnoredLines;
use crate::text::{counted, printable};

const HEADINGS: [&str; 7] = [
    "best run", "shortest", "search", "moves", "unique", "crashes", "score",
];
/// Only a program has the last two columns.
const SOLVER_COLUMNS: usize = 5;
const WIDTH: usize = 8;

fn values(attempt: &Attempt) -> [Option<f64>; HEADINGS.len()] {
    let (counts, card) = (attempt.outcome.counts, attempt.outcome.scorecard.as_ref());
    let number = |count: Option<u64>| count.map(|count| count as f64);
    [
        number(counts.and_then(|counts| counts.best_run)),
        attempt.shortest.map(f64::from),
        number(counts.and_then(|counts| counts.search_moves)),
        number(counts.map(|counts| counts.total_moves)),
        number(counts.map(|counts| counts.unique_cells)),
        number(card.map(|card| card.crashes)),
        card.map(|card| card.score()),
    ]
}

pub fn write(out: &mut impl Write, attempts: &[Attempt], of_program: bool) -> io::Result<()> {
    let columns = if of_program {
        HEADINGS.len()
    } else {
        SOLVER_COLUMNS
    };
    let row = |cells: [Option<String>; HEADINGS.len()]| -> String {
        let pad = |cell: &Option<String>| format!(" {:>WIDTH$}", cell.as_deref().unwrap_or("-"));
        cells[..columns].iter().map(pad).collect()
    };
    let mut ranked: Vec<_> = attempts.iter().collect();
    ranked.sort_by_key(|attempt| {
        let counts = attempt.outcome.counts.unwrap_or_default();
        counts.best_run.ok_or(Reverse(counts.unique_cells))
    });

    let headings = row(HEADINGS.map(|heading| Some(heading.into())));
    writeln!(out, "rank{headings}  {:10}  maze", "ending")?;
    for (attempt, rank) in ranked.into_iter().zip(1..) {
        let (ending, ignored) = (&attempt.outcome.ending, &attempt.outcome.ignored);
        let cells = row(values(attempt).map(|value| value.map(|value| value.to_string())));
        let file = printable(&attempt.file.to_string_lossy());
        writeln!(out, "{rank:4}{cells}  {:10}  {file}", ending.to_string())?;
        let ignored = ignored.as_ref().and_then(IgnoredLines::summary);
        for note in ending.error().into_iter().chain(ignored.as_deref()) {
            writeln!(out, "      {}", printable(note))?;
        }
    }

    // Only the mazes where the mouse arrived have a value in every column.
    let arrivals: Vec<_> = attempts
        .iter()
        .filter(|attempt| attempt.has_arrived())
        .map(values)
        .collect();
    let mean = |column: usize| {
        let sum: f64 = arrivals.iter().filter_map(|values| values[column]).sum();
        (!arrivals.is_empty()).then(|| format!("{:.1}", sum / arrivals.len() as f64))
    };
    let solvable = attempts.iter().filter(|attempt| attempt.shortest.is_some());
    writeln!(
        out,
        "mean{}  reached the goal in {} of {}",
        row(std::array::from_fn(mean)),
        arrivals.len(),
        counted(solvable.count(), "solvable maze")
    )?;
    if (1..attempts.len()).contains(&arrivals.len()) {
        writeln!(
            out,
            "      the means are over the {} where it reached the goal",
            counted(arrivals.len(), "maze")
        )?;
    }
    Ok(())
}
