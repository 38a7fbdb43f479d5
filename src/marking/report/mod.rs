//! A writer for each format, for one output (`check`) and for a class (the rest).

pub mod check;
pub mod csv;
pub mod gradescope;
pub mod json;
pub mod junit;
pub mod text;

use super::class::{CaseMark, Verdict};

/// What went wrong in a case and what to do about it, a line each.
fn feedback(case: &CaseMark) -> Vec<String> {
    let faults = case
        .faults
        .iter()
        .map(|(verdict, sentence)| format!("{}: {sentence}", verdict.name()));
    let advice = case
        .mistakes()
        .iter()
        .map(|mistake| format!("{}: {}", mistake.name(), mistake.advice()));
    let difference = case
        .judgement
        .as_ref()
        .and_then(|judgement| judgement.first_difference)
        .map(|found| {
            format!(
                "the first cell that differs is {}, in \"{}\"",
                found.cell,
                found.quantity.title()
            )
        });
    faults.chain(advice).chain(difference).collect()
}

fn verdict_names(verdicts: impl IntoIterator<Item = Verdict>) -> Vec<&'static str> {
    verdicts.into_iter().map(|verdict| verdict.name()).collect()
}
