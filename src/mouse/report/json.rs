//! The attempts in the order given.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::mouse::attempt::Attempt;
use crate::mouse::mms::Statistic;
use crate::text::write_json;

/// Programs also have `crashes`, `score` and `stats`.
pub fn write(out: &mut impl Write, attempts: &[Attempt], of_program: bool) -> io::Result<()> {
    let entry = |Attempt {
                     file,
                     shortest,
                     outcome,
                 }: &Attempt| {
        let mut entry = json!({
            "file": file.to_string_lossy(),
            "shortest": shortest,
            "search_moves": outcome.counts.and_then(|counts| counts.search_moves),
            "total_moves": outcome.counts.map(|counts| counts.total_moves),
            "unique_cells": outcome.counts.map(|counts| counts.unique_cells),
            "best_run": outcome.counts.and_then(|counts| counts.best_run),
            "ending": outcome.ending.name(),
            "error": outcome.ending.error(),
        });
        if of_program {
            let card = outcome.scorecard.as_ref();
            entry["crashes"] = json!(card.map(|card| card.crashes));
            entry["score"] = json!(card.map(|card| card.score()));
            entry["stats"] = json!(card.map(|card| {
                Statistic::all()
                    .map(|statistic| (statistic.name().into(), json!(card.value(statistic))))
                    .collect::<Map<String, Value>>()
            }));
        }
        entry
    };
    write_json(
        out,
        &json!({ "mazes": attempts.iter().map(entry).collect::<Vec<_>>() }),
    )
}
