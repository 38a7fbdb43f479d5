//! The verdict on one output.

use std::iter::zip;

use crate::assignments::island::diagnosis::{Diagnosis, Explanation};
use crate::assignments::island::model::{Mistakes, names};
use crate::assignments::island::reading::Printed;
use crate::grid::Position;
use crate::island::Quantity;
use crate::rng::Generator;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Numbers {
    Right,
    OtherPlatform,
    OtherStream,
    Wrong,
    Unreadable,
}

impl Numbers {
    pub fn pass(self) -> bool {
        matches!(self, Self::Right | Self::OtherPlatform)
    }
}

/// The first number, in the order of the run, that is not the right one.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    /// The index of the table, in the order that they are printed.
    pub table: usize,
    pub cell: Position,
    pub found: Printed,
    pub right: f64,
    /// The platform that `right` is right for: the one that the output seems to come from.
    pub generator: Generator,
}

impl Difference {
    pub fn quantity(&self) -> Quantity {
        Quantity::COURSEWORK[self.table]
    }

    /// The cell and its table, in words.
    pub fn cell_and_table(&self) -> String {
        format!("{}, in \"{}\"", self.cell, self.quantity().title())
    }
}

#[derive(Debug, Clone)]
pub struct Judgement {
    pub numbers: Numbers,
    /// The reason for `numbers`, if the diagnosis does not give it.
    pub reason: Option<String>,
    /// `None` unless there were tables to explain.
    pub diagnosis: Option<Diagnosis>,
    pub first_difference: Option<Difference>,
    pub layout: Vec<String>,
    /// Advice on something that is no fault.
    pub remark: Option<&'static str>,
}

impl Judgement {
    pub(super) fn plain(numbers: Numbers, reason: String) -> Self {
        Self {
            numbers,
            reason: Some(reason),
            diagnosis: None,
            first_difference: None,
            layout: Vec::new(),
            remark: None,
        }
    }

    pub fn passes(&self) -> bool {
        self.numbers.pass() && self.layout.is_empty()
    }

    /// Whether the output held all three tables, right or wrong.
    pub fn has_tables(&self) -> bool {
        self.diagnosis.is_some() && self.numbers != Numbers::Unreadable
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
                names(self.mistakes()).join(", ")
            ),
        }
    }

    /// Where nothing reproduces every number, a phrase for each table that something does.
    pub fn table_clues(&self) -> Vec<String> {
        let tables = self.partial_diagnosis().unwrap_or_default().tables;
        let clue = |(quantity, found): (Quantity, Option<Explanation>)| {
            let mistakes = found?.mistakes;
            let finding = if mistakes.is_empty() {
                "right".into()
            } else {
                format!("reproduced by {}", names(mistakes).join(", "))
            };
            Some(format!("\"{}\" is {finding}", quantity.title()))
        };
        zip(Quantity::COURSEWORK, tables).filter_map(clue).collect()
    }

    /// The diagnosis, if nothing in it reproduces every number.
    pub fn partial_diagnosis(&self) -> Option<Diagnosis> {
        self.diagnosis.filter(|diagnosis| diagnosis.whole.is_none())
    }

    /// What reproduces every number.
    pub fn explanation(&self) -> Option<Explanation> {
        self.diagnosis?.whole
    }

    pub fn mistakes(&self) -> Mistakes {
        self.explanation()
            .map(|explanation| explanation.mistakes)
            .unwrap_or_default()
    }
}
