//! `probability`, `mean` and `deviation`, each judged against the walks that the program took.

use itertools::Itertools;

use super::output::USE_ROW_FIRST;
use crate::assignments::island::evidence::WalkEvidence;
use crate::assignments::island::evidence::tables::{
    Start, deviations_follow_means, is_reproduced, is_right, mistake_in,
};
use crate::assignments::island::model::{Arithmetic, Carry, DEFINITIONS, Effect, Mistake, Walker};
use crate::assignments::island::reading::PerTable;
use crate::island::{Cell, Coursework};
use crate::marking::{Cause, Doubt, Fault, Finding};
use crate::text::{counted, excerpt};

/// How one table compares with the walks that the program took.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Right,
    /// The table is missing, or another fault keeps us from knowing its right numbers.
    Hidden,
    Known(Mistake),
    /// The table is wrong, and no known mistake gives its numbers.
    Unknown,
    /// The program may count other walks as escapes than we think, under any rule.
    EscapesInDoubt,
}

/// `may_be_spoiled` says that a fault of memory can change the tables.
pub fn tables(
    walk: &WalkEvidence,
    may_be_spoiled: bool,
    coursework: &Coursework,
) -> PerTable<Finding> {
    let starts = walk.fit().map_or(Vec::new(), |fit| fit.starts(coursework));
    let Some(fit) = walk.fit().filter(|fit| fit.is_sure && !starts.is_empty()) else {
        return [const { Finding::Untested }; 3];
    };
    let (first_run, predicted) = &fit.confirmed[0];
    let first_starts = fit.starts_in(first_run, predicted, coursework);
    let repeated = fit.repeated_starts(coursework);
    let classes = classify_tables(&starts, &fit.walker);
    [0, 1, 2].map(|table| {
        // The example comes from the run that feedback shows, if that run has an example.
        let text = || {
            describe(table, &first_starts)
                .or_else(|| describe(table, &starts))
                .unwrap_or_default()
        };
        let fault = |advice: String| Fault::new(text(), advice).shown_by(first_run.witness());
        if let Some(place) = &walk.mirrored[table] {
            let text = format!("{} The table is mirrored: its rows and columns are swapped.", text());
            return Fault::new(text, USE_ROW_FIRST).shown_by(first_run.witness().at(place)).into();
        }
        match classes[table] {
            Table::Right => Finding::Pass,
            Table::Known(mistake) => fault(mistake.advice(coursework)).caused_by(Cause::slip(mistake)).if_confirmed(
                !is_right(table, &repeated) && is_reproduced(table, &repeated, mistake),
            ),
            Table::Hidden => Finding::Untested,
            _ if may_be_spoiled => Finding::Untested,
            Table::Unknown => {
                let mut advice = DEFINITIONS[table].to_owned();
                if is_never_reset(table, &starts) {
                    advice += " The first start is right, so check that every sum and count is set to 0 for \
                        each start.";
                }
                fault(advice).if_confirmed(!is_right(table, &repeated) && fit.repeats_table(table))
            }
            Table::EscapesInDoubt => {
                let text = format!(
                    "{} Its mean differs too, so it may count other walks as escapes than a right program \
                     does. We could not tell which.",
                    describe(0, &starts).unwrap_or_default()
                );
                Doubt::new(text, first_run.witness()).into()
            }
        }
    })
}

/// One fault is charged once: a table is `Unknown` only if no earlier table's fault explains its numbers.
pub fn classify_tables(starts: &[Start], walker: &Walker) -> PerTable<Table> {
    let [mut probability, mut mean, mut deviation] =
        [0, 1, 2].map(|table| read_table(table, starts, walker));
    if mean != Table::Right && deviation != Table::Hidden {
        deviation = match deviation {
            _ if deviations_follow_means(starts) => Table::Right,
            // One division of ints can spoil both tables.
            Table::Unknown | Table::Known(Mistake::IntegerDivision)
                if !is_wrong_by_itself(starts) =>
            {
                Table::Hidden
            }
            other => other,
        };
    }
    if (probability, mean) == (Table::Unknown, Table::Unknown) {
        // A count that is never reset, or that begins at 1, spoils both. So does counting the wrong walks.
        let is_the_count = is_never_reset(0, starts) || has_constant_error(starts);
        if is_the_count {
            mean = Table::Hidden;
        } else {
            (probability, mean) = (Table::EscapesInDoubt, Table::EscapesInDoubt);
            if deviation != Table::Right {
                deviation = Table::EscapesInDoubt;
            }
        }
    }
    [probability, mean, deviation]
}

fn read_table(table: usize, starts: &[Start], walker: &Walker) -> Table {
    // Programs differ in whether they count the walk that a fixed number of steps cuts short.
    let leaves_one_out =
        |start: &Start| start.is_right(0) || start.prints_percent_of(start.tally.walks() - 1);
    let knows_the_walks = walker.effect(Cell::Bridge) == Effect::Escapes
        && matches!(walker.carry, Carry::Nothing | Carry::Budget);
    let is_unreadable =
        |start: &Start| start.printed[table].is_none_or(|printed| printed.decimals == 0);
    if starts.iter().any(is_unreadable) {
        Table::Hidden
    } else if is_right(table, starts) {
        Table::Right
    } else if let Some(mistake) = mistake_in(table, starts) {
        Table::Known(mistake)
    } else if walker.carry == Carry::Budget && table == 0 && starts.iter().all(leaves_one_out) {
        Table::Right
    } else if knows_the_walks {
        Table::Unknown
    } else {
        Table::Hidden
    }
}

/// Some start has a wrong deviation although its other numbers are right.
fn is_wrong_by_itself(starts: &[Start]) -> bool {
    let is_example = |start: &Start| start.is_right(0) && start.is_right(1) && !start.is_right(2);
    starts.iter().any(is_example) && !is_never_reset(1, starts)
}

/// Each run's first start is right, and later ones are not.
fn is_never_reset(table: usize, starts: &[Start]) -> bool {
    let mut first_starts = starts.iter().filter(|start| start.at == starts[0].at);
    first_starts.all(|start| start.is_right(table)) && !is_right(table, starts)
}

/// Every probability is wrong by the same amount, whatever the walks.
fn has_constant_error(starts: &[Start]) -> bool {
    let error = |start: &Start| {
        Some(start.printed[0]?.value - Arithmetic::default().numbers(&start.tally)[0]?)
    };
    starts
        .iter()
        .filter_map(error)
        .tuple_windows()
        .all(|(error, next)| (error - next).abs() < 0.015)
}

/// Describes a start whose number is wrong. Right earlier tables and a few escapes make the best example.
fn describe(table: usize, starts: &[Start]) -> Option<String> {
    let wrong = starts.iter().filter(|start| !start.is_right(table));
    let example = wrong.min_by_key(|start| {
        let has_earlier_fault = !(0..table).all(|earlier| start.is_right(earlier));
        (has_earlier_fault, start.tally.escaped.count.abs_diff(3))
    })?;
    let (at, tally) = (example.at, &example.tally);
    let lengths = match tally.escaped.count {
        _ if table == 0 => String::new(),
        count if count == tally.first_escapes.len() as u64 => {
            format!(", after {} steps", tally.first_escapes.iter().join(", "))
        }
        _ => format!(", after {} steps in all", tally.escaped.total),
    };
    Some(format!(
        "We chose the draws so that {} of your {} from cell {at} escaped{lengths}. For those walks a right \
         program prints {:.2}. Yours prints {}.",
        tally.escaped.count,
        counted(tally.walks(), "walk"),
        Arithmetic::default().numbers(tally)[table]?,
        excerpt(&example.printed[table]?.to_string())
    ))
}
