//! A row for each attempt in the order given, with an empty cell where there is no value.

use std::io::{self, Write};

use strum::{IntoEnumIterator, VariantNames};

use crate::mouse::attempt::Attempt;
use crate::mouse::ignored::IgnoredLines;
use crate::mouse::scorecard::Statistic;
use crate::text::{defuse_csv, write_csv};

/// Programs also have their crashes, each statistic, and their ignored lines.
pub fn write(out: &mut impl Write, attempts: &[Attempt], of_program: bool) -> io::Result<()> {
    let names = "file shortest search_moves total_moves unique_cells best_run ending error";
    let mut header: Vec<_> = names.split(' ').collect();
    if of_program {
        header.push("crashes");
        header.extend(Statistic::VARIANTS);
        header.extend(["ignored_lines", "first_ignored_line"]);
    }
    let records = attempts.iter().map(|attempt| {
        let outcome = &attempt.outcome;
        let (counts, card) = (outcome.counts, outcome.scorecard.as_ref());
        let statistics = Statistic::iter().map(|statistic| card?.value(statistic));
        let ignored = outcome.ignored.as_ref();
        let extras = [card.map(|card| card.crashes as f64)]
            .into_iter()
            .chain(statistics)
            .map(|value| value.map(|value| value.to_string()))
            .chain([
                ignored.map(|ignored| ignored.count.to_string()),
                ignored.and_then(IgnoredLines::first_text).map(defuse_csv),
            ])
            .filter(|_| of_program);
        (
            defuse_csv(&attempt.file.to_string_lossy()),
            attempt.shortest,
            counts.and_then(|counts| counts.search_moves),
            counts.map(|counts| counts.total_moves),
            counts.map(|counts| counts.unique_cells),
            counts.and_then(|counts| counts.best_run),
            outcome.ending.to_string(),
            outcome.ending.error().map(defuse_csv),
            extras.collect::<Vec<_>>(),
        )
    });
    write_csv(out, &header, records)
}
