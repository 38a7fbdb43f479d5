//! Parsers for the values of flags. Each error says what would be right.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::grid::Position;
use crate::rng::Generator;

impl ValueEnum for Generator {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::ChaCha => "ChaCha8 on all cores, for serious statistics".into(),
            _ => format!("rand() on {}", self.platform()),
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextJsonOrCsv {
    Text,
    Json,
    Csv,
}

/// Two numbers with one of `separators` between them.
pub fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// `AxB`, with both sides within `sides`.
pub fn dimensions(text: &str, sides: RangeInclusive<usize>) -> Option<(usize, usize)> {
    pair(text, &['x', 'X', '×'])
        .filter(|(first, second)| sides.contains(first) && sides.contains(second))
}

pub fn position(text: &str) -> Result<Position, &'static str> {
    pair(text, &[','])
        .map(|(row, col)| Position::new(row, col))
        .ok_or("give a row and a column from 0, such as 1,2")
}

/// Zero or more, up to a day.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give seconds up to 86400, such as 2 or 0.5")
}

pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    seconds(text).and_then(|limit| {
        if limit.is_zero() {
            Err("give a time above zero")
        } else {
            Ok(limit)
        }
    })
}
