//! `probability`, `mean` and `deviation`, each judged against the walks that the program took.

use itertools::Itertools;

use crate::assignments::island::evidence::Fit;
use crate::assignments::island::evidence::tables::{
    Start, deviations_follow_means, is_right, mistake_in,
};
use crate::assignments::island::model::{Arithmetic, Carry, Effect, Mistake, Tally, Walker};
use crate::assignments::island::reading::PerTable;
use crate::assignments::island::rule::Rule;
use crate::island::{Cell, Coursework};
use crate::marking::{Fault, Finding, Findings};
use crate::text::{counted, excerpt};

/// The advice where no known mistake gives the table.
const DEFINITIONS: PerTable<&str> = [
    "The probability is 100.0 * escapes / walks.",
    "The mean is the total length of the walks that escaped, divided by their number.",
    "For each walk that escaped, square its length's distance from the mean. Add those up, divide by the number of \
     escapes, and take the root.",
];

pub fn judge(fit: &Fit, coursework: &Coursework, findings: &mut Findings) {
    let starts = fit.starts(coursework);
    for table in (0..3).filter(|_| fit.is_sure && !starts.is_empty()) {
        let earlier_failed = findings.any_failed(Rule::OF_TABLE);
        findings.set(
            Rule::OF_TABLE[table],
            judge_table(table, &starts, &fit.walker, earlier_failed, coursework),
        );
    }
}

pub fn judge_table(
    table: usize,
    starts: &[Start],
    walker: &Walker,
    earlier_failed: bool,
    coursework: &Coursework,
) -> Finding {
    if starts
        .iter()
        .any(|start| start.printed[table].is_none_or(|printed| printed.decimals < 2))
    {
        return Finding::Untested;
    }
    let mean_is_wrong = table == 2 && !is_right(1, starts);
    // Where the earlier tables are right, this one has no excuse. A few escapes make a short example.
    let example = starts
        .iter()
        .filter(|start| !start.is_right(table))
        .min_by_key(|start| {
            (
                !(0..table).all(|earlier| start.is_right(earlier)),
                start.tally.escaped.count.abs_diff(3),
            )
        });
    let Some(example) = example.filter(|_| !(mean_is_wrong && deviations_follow_means(starts)))
    else {
        return Finding::Pass;
    };
    // One division of ints can spoil both the mean and the deviation.
    let is_its_own = |&mistake: &Mistake| !(mean_is_wrong && mistake == Mistake::IntegerDivision);
    if let Some(mistake) = mistake_in(table, starts).filter(is_its_own) {
        return Fault::new(describe(example, table), mistake.advice(coursework)).into();
    }

    if walker.effect(Cell::Bridge) != Effect::Escapes
        || matches!(walker.carry, Carry::Steps | Carry::Position)
    {
        return Finding::Untested;
    }
    // Programs differ in whether they count the walk that a fixed number of steps cuts short.
    let leaves_one_out =
        |start: &Start| start.is_right(0) || start.prints_percent_of(start.tally.walks() - 1);
    if walker.carry == Carry::Budget && table == 0 && starts.iter().all(leaves_one_out) {
        return Finding::Pass;
    }
    let follows_earlier_fault = match mean_is_wrong && !example.is_right(1) {
        true => earlier_failed,
        false => table == 1 && is_never_reset(0, starts) && is_never_reset(1, starts),
    };
    if follows_earlier_fault {
        return Finding::Untested;
    }
    let mut advice = DEFINITIONS[table].to_owned();
    if is_never_reset(table, starts) {
        advice += " The first start is right, so check that every sum and count is set to 0 for each start.";
    }
    Fault::new(describe(example, table), advice).into()
}

/// Each run's first start is right, and later ones are not.
fn is_never_reset(table: usize, starts: &[Start]) -> bool {
    let mut first_starts = starts.iter().filter(|start| start.at == starts[0].at);
    first_starts.all(|start| start.is_right(table)) && !is_right(table, starts)
}

fn describe(
    Start {
        at, tally, printed, ..
    }: &Start,
    table: usize,
) -> String {
    let lengths = match tally.escaped.count as usize {
        _ if table == 0 => String::new(),
        ..=Tally::ESCAPES_QUOTED => {
            format!(", after {} steps", tally.first_escapes.iter().join(", "))
        }
        _ => format!(", after {} steps in all", tally.escaped.total),
    };
    format!(
        "We chose the draws so that {} of your {} from cell {at} escaped{lengths}. For those walks a right program \
         prints {:.2}. Yours prints {}.",
        tally.escaped.count,
        counted(tally.walks(), "walk"),
        Arithmetic::default().numbers(tally)[table].unwrap_or(0.0),
        printed[table]
            .map(|printed| excerpt(&printed.to_string()))
            .unwrap_or_default()
    )
}
