//! The keys that only the island has.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Definition;
use super::table::{Fault, Table, is_file_name};
use crate::assignments::island::reads_as_heading;
use crate::island::Coursework;

/// The experiments need a cell with eight neighbours that are not on the border.
pub(super) const SIDES: RangeInclusive<u32> = 5..=64;
/// Above this, a percentage with two decimals does not show how many walks escaped.
pub(super) const WALKS: RangeInclusive<u32> = 10..=10_000;
pub(super) const STEPS: RangeInclusive<u32> = 3..=100;
pub(super) const HEADINGS: [&str; 4] = ["map", "probability", "mean", "deviation"];
/// A plain C program takes several times this many steps a second, even on a slow machine.
const STEPS_A_SECOND: f64 = 2e7;

pub(super) fn set_island(keys: &mut Table, definition: &mut Definition) -> Result<(), Fault> {
    let coursework = &mut definition.coursework;
    for (key, side) in [
        ("rows", &mut coursework.size.rows),
        ("cols", &mut coursework.size.cols),
    ] {
        if let Some(given) = keys.whole(key, SIDES)? {
            *side = given as usize;
        }
    }
    let lines_per_comment = &mut definition.lines_per_comment;
    for (key, range, value) in [
        ("walks", WALKS, &mut coursework.walks),
        ("steps", STEPS, &mut coursework.steps),
        ("seed", 0..=u32::MAX, &mut coursework.seed),
        ("lines_per_comment", 1..=1000, lines_per_comment),
    ] {
        *value = keys.whole(key, range)?.unwrap_or(*value);
    }
    let mut switch = |key| keys.get(key, "true or false, without quotes", toml::Value::as_bool);
    definition.exact_layout = switch("exact_layout")? == Some(true);
    definition.score_debatable = switch("score_debatable")? == Some(true);
    // The map shares a folder with the program, or with a suite's golden files.
    let is_map_name = |name: &str| {
        let is_taken =
            name.starts_with("expected_") || name.ends_with(".exe") || name.ends_with(".c");
        is_file_name(name) && name.contains('.') && !is_taken
    };
    let allowed = "a plain file name such as map.txt, other than shim*, expected_*, *.c or *.exe";
    if let Some(name) = keys.text("map_file", allowed, is_map_name)? {
        coursework.map_file = name.into();
    }
    let allowed = "one line of text with no space at either end";
    if let Some(text) = keys.text("error_text", allowed, is_one_line)? {
        coursework.error_text = text.into();
    }
    let allowed = "the path of a folder, starting from this file's";
    definition.suite = keys.text("suite", allowed, is_one_line)?.map(Into::into);
    Ok(())
}

pub(super) fn set_headings(
    mut headings: Table,
    keys: &Table,
    coursework: &mut Coursework,
) -> Result<(), Fault> {
    let is_heading = |text: &str| is_one_line(text) && reads_as_heading(text, coursework.size.cols);
    let allowed = "one line of words that cannot be taken for a row of the map or of a table";
    for (key, heading) in HEADINGS.into_iter().zip(&mut coursework.headings) {
        if let Some(text) = headings.text(key, allowed, is_heading)? {
            *heading = text.into();
        }
    }
    headings.finish_under(keys, "heading")?;
    let counts = coursework.headings.iter().counts();
    for (key, heading) in HEADINGS.into_iter().zip(&coursework.headings).rev() {
        if headings.has(key) && counts[heading] > 1 {
            return Err(headings.fault(key, "give a heading that no other block has"));
        }
    }
    Ok(())
}

pub(super) fn ensure_enough_time(keys: &Table, definition: &Definition) -> Result<(), Fault> {
    let (coursework, time_limit) = (&definition.coursework, definition.setup.limits.time);
    let most_steps =
        coursework.size.cells() as f64 * f64::from(coursework.walks * coursework.steps);
    let seconds = (most_steps / STEPS_A_SECOND * 100.0).ceil() / 100.0;
    if time_limit.is_none_or(|limit| limit.as_secs_f64() >= seconds) {
        return Ok(());
    }
    let key = ["time_limit", "walks", "steps", "rows", "cols"]
        .into_iter()
        .find(|key| keys.has(key));
    let cause = format!(
        "with this size, walks and steps, a right program could run out of time; set time_limit to at least {seconds}"
    );
    Err(keys.fault(key.unwrap_or_default(), cause))
}

fn is_one_line(text: &str) -> bool {
    !text.is_empty() && text.trim() == text && !text.contains(char::is_control)
}
