//! What a right program prints, and whether an output is that: numbers and layout, judged apart.

mod numbers;
mod reference;
mod verdict;

use std::sync::Arc;

use anstream::adapter::strip_str;

pub use verdict::{Difference, Judgement, Numbers};

use self::numbers::{first_difference, is_right_on_linux, judge_numbers};
use self::reference::Reference;
use super::reading::{Reading, exact_layout_fault, is_ragged, layout_faults};
use crate::island::{Cell, Coursework, Map, MapError};
use crate::rng::Generator;
use crate::text::{self, excerpt};

const RAGGED: &str = "The columns do not line up. That costs nothing, but a field width, as in %6.2f, would align them.";

/// What a right program does with some input.
#[derive(Debug, Clone)]
pub enum Expected {
    /// Prints the error text.
    Refusal {
        text: String,
        why: String,
    },
    Tables(Arc<Reference>),
}

impl Expected {
    pub fn refusal(why: impl Into<String>, coursework: &Coursework) -> Self {
        Self::Refusal {
            text: coursework.error_text.to_string(),
            why: why.into(),
        }
    }

    pub(super) fn of_map(map: Map, coursework: &Coursework) -> Self {
        Self::Tables(Arc::new(Reference::new(map, coursework)))
    }

    pub fn of_file(bytes: &[u8], coursework: &Coursework) -> Self {
        match coursework.map_format().parse(bytes) {
            Ok(map) => Self::of_map(map, coursework),
            Err(MapError { line, column, .. }) => {
                let why = format!("the map is invalid at line {line}, column {column}");
                Self::refusal(why, coursework)
            }
        }
    }

    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Refusal { .. } => None,
            Self::Tables(reference) => Some(reference.map()),
        }
    }

    pub fn status(&self) -> i32 {
        i32::from(self.map().is_none())
    }

    /// The right output on Linux.
    pub fn output(&self) -> &str {
        match self {
            Self::Refusal { text, .. } => text,
            Self::Tables(reference) => reference.output(),
        }
    }

    /// Judges an output that the user piped or saved, so that a shell may have changed it.
    pub fn judge_from_shell(&self, output: &[u8], exact_layout: bool) -> Judgement {
        let mut judgement = self.judge(output, exact_layout);
        if let Self::Refusal { text, .. } = self
            && output.strip_suffix(b"\r\n") == Some(text.as_bytes())
        {
            judgement.layout = vec![format!(
                "{text} must have no newline after it, but this one may not be your program's: \
                 PowerShell before 7.4 adds one. To be sure, run \
                 cmd /c \".\\coursework > output.txt\" and check that file"
            )];
        }
        judgement
    }

    pub fn judge(&self, output: &[u8], exact_layout: bool) -> Judgement {
        let text = text::decode(output);
        match self {
            // PowerShell saves an output with a byte-order mark, and adds a newline of its own.
            Self::Refusal { text: right, why }
                if encoding_rs::Encoding::for_bom(output).is_some() =>
            {
                judge_refusal(text.strip_suffix("\r\n").unwrap_or(&text), right, why)
            }
            Self::Refusal { text: right, why } => judge_refusal(&text, right, why),
            Self::Tables(reference) if text.trim() == reference.coursework.error_text => {
                let error = text.trim();
                let reason = format!("the map is valid, but the program printed \"{error}\"");
                Judgement::plain(Numbers::Wrong, reason)
            }
            Self::Tables(_) if text.trim().is_empty() => {
                let reason = "the output is empty; if the program crashed or hung, what it printed was lost, so \
                              run it by itself beside its map and watch how it ends";
                Judgement {
                    layout: vec!["there is no output to lay out".into()],
                    ..Judgement::plain(Numbers::Unreadable, reason.into())
                }
            }
            Self::Tables(reference) => {
                let plain = strip_str(&text).to_string();
                let reading = Reading::new(&plain, &reference.coursework);
                let layout = self.layout_faults(output, exact_layout);
                let is_ragged = layout.is_empty() && is_ragged(&plain, reference.coursework.size);
                Judgement {
                    layout,
                    remark: is_ragged.then_some(RAGGED),
                    ..judge_numbers(reference, reading.values())
                }
            }
        }
    }

    /// Whether an output holds the right tables for Linux. This makes no search for mistakes.
    pub fn has_right_numbers(&self, output: &[u8]) -> bool {
        let Self::Tables(reference) = self else {
            return false;
        };
        let text = text::decode(output);
        let reading = Reading::new(&text, &reference.coursework);
        is_right_on_linux(reference, reading.values())
    }

    /// The layout faults of an output that should be tables.
    pub fn layout_faults(&self, output: &[u8], exact_layout: bool) -> Vec<String> {
        let Self::Tables(reference) = self else {
            return Vec::new();
        };
        let text = text::decode(output);
        let plain = strip_str(&text).to_string();
        let reading = Reading::new(&plain, &reference.coursework);
        let mut faults = layout_faults(&reading, reference.map());
        if plain != text {
            faults.push("the output must have no colour codes or other control codes".into());
        }
        if exact_layout && faults.is_empty() {
            // A table is as wide as its largest number, which depends on the platform's rand().
            let platform = Generator::C_LIBRARIES.into_iter().find(|&generator| {
                first_difference(reference, reading.values(), generator).is_none()
            });
            let right = reference.output_on(platform.unwrap_or(Generator::Glibc));
            faults.extend(exact_layout_fault(&text, &right));
        }
        faults
    }

    /// True for a valid map on which no walk can step off the edge.
    pub fn leaves_edges_untested(&self) -> bool {
        self.map().is_some_and(|map| {
            !map.size()
                .positions()
                .any(|at| map.size().on_border(at) && map.cells()[at] == Cell::Land)
        })
    }

    pub fn why_refused(&self) -> Option<&str> {
        match self {
            Self::Refusal { why, .. } => Some(why),
            Self::Tables(_) => None,
        }
    }
}

fn judge_refusal(output: &str, right: &str, why: &str) -> Judgement {
    if output.trim() != right {
        let found = match output.trim() {
            "" => "nothing".into(),
            text => format!("\"{}\"", excerpt(text)),
        };
        let reason = format!("{why}, so the output must be {right} alone, not {found}");
        return Judgement::plain(Numbers::Wrong, reason);
    }
    let reason = format!("{why}, and the program printed \"{right}\"");
    let fault =
        (output != right).then(|| format!("{right} must have no newline or space around it"));
    Judgement {
        layout: Vec::from_iter(fault),
        ..Judgement::plain(Numbers::Right, reason)
    }
}
