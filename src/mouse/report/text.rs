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
    let row = |cell: &dyn Fn(usize) -> Option<String>| {
        (0..columns)
            .map(|column| format!(" {:>WIDTH$}", cell(column).as_deref().unwrap_or("-")))
            .collect::<String>()
    };
    let mut ranked: Vec<_> = attempts.iter().collect();
    ranked.sort_by_key(|attempt| {
        let counts = attempt.outcome.counts.unwrap_or_default();
        counts.best_run.ok_or(Reverse(counts.unique_cells))
    });

    writeln!(
        out,
        "rank{}  {:10}  maze",
        row(&|column| Some(HEADINGS[column].into())),
        "ending"
    )?;
    for (attempt, rank) in ranked.into_iter().zip(1..) {
        let cells = row(&|column| values(attempt)[column].map(|value| value.to_string()));
        let ending = &attempt.outcome.ending;
        writeln!(
            out,
            "{rank:4}{cells}  {:10}  {}",
            ending.to_string(),
            printable(&attempt.file.to_string_lossy())
        )?;
        let ignored = attempt
            .outcome
            .ignored
            .as_ref()
            .and_then(IgnoredLines::summary);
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
        row(&mean),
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
