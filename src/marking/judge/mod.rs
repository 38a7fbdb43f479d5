//! What a right program prints, and whether an output is that: numbers and layout, judged apart.

mod numbers;
mod reference;
mod verdict;

use std::sync::Arc;

pub use verdict::{Difference, Judgement, Numbers};

use self::numbers::judge_numbers;
use self::reference::Reference;
use super::reading::{Reading, exact_layout_fault, layout_faults};
use crate::island::{Map, MapFormat, REFUSAL};
use crate::text::{self, excerpt};

/// What a right program does with some input.
#[derive(Debug, Clone)]
pub enum Expected {
    /// Prints `Error!`, for this reason.
    Refusal(String),
    Tables(Arc<Reference>),
}

impl Expected {
    pub(super) fn of_map(map: Map) -> Self {
        Self::Tables(Arc::new(Reference::new(map)))
    }

    pub fn of_file(bytes: &[u8]) -> Self {
        match MapFormat::COURSEWORK.parse(bytes) {
            Ok(map) => Self::of_map(map),
            Err(error) => Self::Refusal(format!(
                "the map is invalid at line {}, column {}",
                error.place.line, error.place.column
            )),
        }
    }

    pub fn status(&self) -> i32 {
        i32::from(matches!(self, Self::Refusal(_)))
    }

    /// The right output on Linux.
    pub fn output(&self) -> &str {
        match self {
            Self::Refusal(_) => REFUSAL,
            Self::Tables(reference) => reference.output(),
        }
    }

    pub fn judge(&self, output: &[u8], exact_layout: bool) -> Judgement {
        let text = text::decode_lossy(output);
        match self {
            // PowerShell saves an output as UTF-16, and adds a newline of its own.
            Self::Refusal(why) if text::is_utf16(output) => {
                judge_refusal(text.strip_suffix("\r\n").unwrap_or(&text), why)
            }
            Self::Refusal(why) => judge_refusal(&text, why),
            Self::Tables(_) if text.trim() == REFUSAL => Judgement::plain(
                Numbers::Wrong,
                Some(format!(
                    "the map is valid, but the program printed \"{REFUSAL}\""
                )),
            ),
            Self::Tables(reference) => {
                let plain = text::without_colours(&text);
                let reading = Reading::new(&plain);
                let mut judgement = judge_numbers(reference, reading.values());
                judgement.layout = layout_faults(&reading, reference.map());
                if plain != text {
                    judgement
                        .layout
                        .push("the output must have no colour codes".into());
                }
                if exact_layout && judgement.layout.is_empty() {
                    judgement
                        .layout
                        .extend(exact_layout_fault(&text, reference.output()));
                }
                judgement
            }
        }
    }
}

fn judge_refusal(output: &str, why: &str) -> Judgement {
    if output.trim() != REFUSAL {
        let found = if output.trim().is_empty() {
            "nothing".into()
        } else {
            format!("\"{}\"", excerpt(output.trim()))
        };
        return Judgement::plain(
            Numbers::Wrong,
            Some(format!(
                "{why}, so the output must be {REFUSAL} alone, not {found}"
            )),
        );
    }
    let layout = (output != REFUSAL)
        .then(|| format!("{REFUSAL} must have no newline or space around it"))
        .into_iter()
        .collect();
    Judgement {
        layout,
        ..Judgement::plain(
            Numbers::Right,
            Some(format!("{why}, and the program printed \"{REFUSAL}\"")),
        )
    }
}
