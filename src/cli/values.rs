//! Parsers for the values of flags. Each error says what would be right.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use strum::VariantArray;

use crate::grid::Position;
use crate::rng::Generator;

impl ValueEnum for Generator {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::ChaCha => "ChaCha8 on all cores, for serious statistics".into(),
            _ => format!("rand() on {}", self.platform()),
        };
        Some(PossibleValue::new(<&str>::from(self)).help(help))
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

/// A whole number, which may be written as `1_000_000` or `1e6`.
pub fn whole_number(text: &str) -> Option<u64> {
    // Above this, a float is no longer exact.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let digits = text.replace('_', "");
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=EXACT).contains(number);
    digits
        .parse()
        .ok()
        .or_else(|| Some(digits.parse().ok().filter(is_whole)? as u64))
}

/// A parser of whole numbers within `range`.
pub fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    let (least, most) = (*range.start(), *range.end());
    move |text| {
        let count = whole_number(text).filter(|count| range.contains(count));
        count.ok_or_else(|| format!("give a whole number from {least} to {most}"))
    }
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
    match text.parse() {
        Ok(seconds @ 0.0..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds up to 86400, such as 2 or 0.5"),
    }
}

pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    match seconds(text)? {
        Duration::ZERO => Err("give a time above zero"),
        limit => Ok(limit),
    }
}
