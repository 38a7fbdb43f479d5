//! The verdict on one output: its numbers and its layout, judged apart.

use std::sync::Arc;

use super::diagnosis::{self, Diagnoser, Explanation, Findings};
use super::mistake::Mistakes;
use super::reading::{Printed, Reading, exact_layout_fault, layout_faults};
use super::{CELLS, PerTable, position};
use crate::grid::{Grid, Position};
use crate::island::report::text::write as write_tables;
use crate::island::{Cell, Map, MapFormat, Quantity, REFUSAL, Results, Settings};
use crate::rng::Generator;
use crate::text::{self, excerpt};
use crate::walk::{Sampling, UNWATCHED};

/// What a right program does with some input.
#[derive(Debug, Clone)]
pub enum Expected {
    /// Prints `Error!`, for this reason.
    Refusal(String),
    Tables(Arc<Diagnoser>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    Right,
    OtherPlatform,
    OtherStream,
    Wrong,
    Unreadable,
}

impl Numbers {
    pub fn name(self) -> &'static str {
        [
            "right",
            "other-platform",
            "other-stream",
            "wrong",
            "unreadable",
        ][self as usize]
    }

    pub fn pass(self) -> bool {
        matches!(self, Self::Right | Self::OtherPlatform)
    }
}

/// The first number, in the order of the run, that is not the right one.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    pub quantity: Quantity,
    pub cell: Position,
    pub found: Printed,
    pub right: f64,
    /// The platform that `right` is right for: the one that the output seems to come from.
    pub generator: Generator,
}

#[derive(Debug, Clone)]
pub struct Judgement {
    pub numbers: Numbers,
    /// Why, where the findings do not say.
    pub reason: Option<String>,
    /// `None` unless there were tables to explain.
    pub findings: Option<Findings>,
    pub first_difference: Option<Difference>,
    pub layout: Vec<String>,
}

impl Judgement {
    fn plain(numbers: Numbers, reason: Option<String>) -> Self {
        Self {
            numbers,
            reason,
            findings: None,
            first_difference: None,
            layout: Vec::new(),
        }
    }

    pub fn passes(&self) -> bool {
        self.numbers.pass() && self.layout.is_empty()
    }

    /// Whether the output held all three tables, right or wrong.
    pub fn has_tables(&self) -> bool {
        self.findings.is_some() && self.numbers != Numbers::Unreadable
    }

    /// The verdict on the numbers, in a phrase.
    pub fn headline(&self) -> String {
        let platform = self
            .explanation()
            .map_or("", |explanation| explanation.generator.platform());
        match (self.numbers, &self.reason) {
            (_, Some(reason)) => reason.clone(),
            (Numbers::Right, _) => "every number is what a right program prints on Linux".into(),
            (Numbers::OtherPlatform, _) => {
                format!("every number is what a right program prints on {platform}")
            }
            (Numbers::OtherStream, _) => {
                "the numbers are plausible, but come from other random numbers than the course's"
                    .into()
            }
            _ if self.mistakes().is_empty() => "no known mistakes reproduce every number".into(),
            _ => format!(
                "every number is reproduced on {platform} by {}",
                self.mistakes().names()
            ),
        }
    }

    /// What reproduces every number.
    pub fn explanation(&self) -> Option<Explanation> {
        self.findings?.whole
    }

    pub fn mistakes(&self) -> Mistakes {
        self.explanation()
            .map(|explanation| explanation.mistakes)
            .unwrap_or_default()
    }
}

impl Expected {
    pub(super) fn of_map(map: Map) -> Self {
        Self::Tables(Arc::new(Diagnoser::new(map)))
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
    pub fn output(&self) -> String {
        match self {
            Self::Refusal(_) => REFUSAL.into(),
            Self::Tables(diagnoser) => {
                printed_form(&right_results(diagnoser.map(), Generator::Glibc))
            }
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
                    "the map is valid, but the program printed {REFUSAL}"
                )),
            ),
            Self::Tables(diagnoser) => {
                let reading = Reading::new(&text);
                let mut judgement = judge_numbers(diagnoser, reading.values());
                judgement.layout = layout_faults(&reading, diagnoser.map());
                if exact_layout && judgement.layout.is_empty() {
                    judgement
                        .layout
                        .extend(exact_layout_fault(&text, &self.output()));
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
            Some(format!("{why}, and the program printed {REFUSAL}")),
        )
    }
}

fn judge_numbers(diagnoser: &Diagnoser, printed: PerTable<Option<&[Printed]>>) -> Judgement {
    let map = diagnoser.map();
    let whole = printed[0]
        .zip(printed[1])
        .zip(printed[2])
        .map(|((percent, mean), sd)| [percent, mean, sd]);
    // Most outputs are right, and need no search.
    let findings = if whole.is_some() && first_difference(map, printed, Generator::Glibc).is_none()
    {
        let right = Some(Explanation {
            mistakes: Mistakes::default(),
            generator: Generator::Glibc,
        });
        Findings {
            whole: right,
            tables: [right; 3],
            cut_short: false,
        }
    } else {
        diagnoser.search(printed)
    };

    let (numbers, reason) = match (findings.whole, whole) {
        (Some(found), _) if !found.mistakes.is_empty() => (Numbers::Wrong, None),
        (Some(found), _) if found.generator == Generator::Glibc => (Numbers::Right, None),
        (Some(_), _) => (Numbers::OtherPlatform, None),
        (None, None) => (
            Numbers::Unreadable,
            Some("the output does not hold three tables of 9 by 9 numbers".into()),
        ),
        (None, Some(tables)) if uses_known_stream(map, tables[0], findings) => {
            (Numbers::Wrong, None)
        }
        (None, Some(tables)) => match diagnosis::inconsistency(map, tables) {
            None => (Numbers::OtherStream, None),
            Some(reason) => (
                Numbers::Wrong,
                Some(format!("other random numbers do not explain it: {reason}")),
            ),
        },
    };
    let likeliest = findings
        .whole
        .or(findings.tables.into_iter().flatten().next());
    let first_difference = (!numbers.pass()).then(|| {
        first_difference(
            map,
            printed,
            likeliest.map_or(Generator::Glibc, |found| found.generator),
        )
    });
    Judgement {
        numbers,
        reason,
        findings: Some(findings),
        first_difference: first_difference.flatten(),
        layout: Vec::new(),
    }
}

/// Whether the percentages owe too much to a platform's own stream for "another stream" to be true.
fn uses_known_stream(map: &Map, percents: &[Printed], findings: Findings) -> bool {
    // With fewer starts that sometimes escape, a match could be luck.
    const FEWEST_TELLING_CELLS: usize = 6;
    let telling: Vec<_> = (0..CELLS)
        .filter(|&cell| map.cells().cells()[cell] == Cell::Land && percents[cell].value >= 2.0)
        .collect();
    let mostly_agrees = |generator| {
        let [right, ..] = right_tables(map, generator);
        2 * telling
            .iter()
            .filter(|&&cell| percents[cell].could_be(right.cells()[cell], Quantity::Escape))
            .count()
            > telling.len()
    };
    let is_precise = percents.iter().all(|percent| percent.decimals > 0);
    is_precise
        && telling.len() >= FEWEST_TELLING_CELLS
        && (findings.tables[0].is_some() || Generator::C_LIBRARIES.into_iter().any(mostly_agrees))
}

fn first_difference(
    map: &Map,
    printed: PerTable<Option<&[Printed]>>,
    generator: Generator,
) -> Option<Difference> {
    let tables = right_tables(map, generator);
    (0..CELLS)
        .flat_map(|cell| (0..tables.len()).map(move |table| (cell, table)))
        .find_map(|(cell, table)| {
            let (quantity, found, right) = (
                Quantity::COURSEWORK[table],
                printed[table]?[cell],
                tables[table].cells()[cell],
            );
            (!found.could_be(right, quantity)).then_some(Difference {
                quantity,
                cell: position(cell),
                found,
                right,
                generator,
            })
        })
}

fn right_results(map: &Map, generator: Generator) -> Results<'_> {
    let sampling = Sampling {
        generator,
        ..Settings::COURSEWORK_SAMPLING
    };
    Settings::COURSEWORK.sample(map, sampling, UNWATCHED)
}

fn right_tables(map: &Map, generator: Generator) -> PerTable<Grid<f64>> {
    let results = right_results(map, generator);
    std::array::from_fn(|table| results.tables[table].values.clone())
}

fn printed_form(results: &Results) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write_tables(&mut bytes, results, None);
    String::from_utf8_lossy(&bytes).into_owned()
}
