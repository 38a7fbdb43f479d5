//! The assignment's questions, with its prompts and its errors.

use std::io::{self, BufRead, Write};
use std::ops::RangeInclusive;
use std::time::{SystemTime, UNIX_EPOCH};

use super::{City, Trial};
use crate::text::{ScanError, Scanner};

const SEED_PROMPT: &str = "Enter seed (-1 to use system time): ";
pub const CITY_PROMPT: &str = "City size in X, Y  (# blocks >= 2 and <= 10): ";
pub const START_PROMPT: &str = "Starting position (X Y): ";
pub const TRIALS_PROMPT: &str = "Number of trials: ";
pub const UNREADABLE: &str = "Could not read input";

/// The range of one typed number, and the error for a number outside it.
pub struct Check {
    pub allowed: RangeInclusive<i64>,
    pub error: String,
}

pub fn city_checks() -> Vec<Check> {
    let check = |axis| Check {
        allowed: 2..=10,
        error: format!("# {axis} blocks must be >= 2 and <= 10"),
    };
    vec![check('X'), check('Y')]
}

pub fn start_checks([width, height]: [i64; 2]) -> Vec<Check> {
    let check = |axis, last| Check {
        allowed: 1..=last,
        error: format!("Starting {axis} position must satisfy (1 <= {axis} <= {last})"),
    };
    vec![check('X', width - 1), check('Y', height - 1)]
}

pub fn trials_checks() -> Vec<Check> {
    vec![Check {
        allowed: 1..=10,
        error: "Number of trials must be > 0 and <= 10".into(),
    }]
}

/// A line for each value that fails its check.
pub fn errors(checks: &[Check], values: &[i64]) -> String {
    checks
        .iter()
        .zip(values)
        .filter(|(check, value)| !check.allowed.contains(value))
        .map(|(check, _)| format!("{}\n", check.error))
        .collect()
}

#[derive(Debug, thiserror::Error)]
pub enum DialogueError {
    #[error(transparent)]
    Input(#[from] ScanError),
    #[error("cannot write the output")]
    Output(#[from] io::Error),
}

pub struct Dialogue<R, W> {
    scanner: Scanner<R>,
    out: W,
}

impl<R: BufRead, W: Write> Dialogue<R, W> {
    pub fn new(input: R, out: W) -> Self {
        Self {
            scanner: Scanner::new(input),
            out,
        }
    }

    /// As `srand` takes it: modulo 2^32.
    pub fn seed(&mut self) -> Result<u32, DialogueError> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Ok(match self.ask(SEED_PROMPT, &[])? {
            [-1] => now.unwrap_or_default().as_secs() as u32,
            [seed] => seed as u32,
        })
    }

    pub fn city(&mut self) -> Result<City, DialogueError> {
        let [width, height] = self.ask(CITY_PROMPT, &city_checks())?;
        Ok(City {
            width: width as usize,
            height: height as usize,
        })
    }

    pub fn start(&mut self, city: City) -> Result<Trial, DialogueError> {
        let checks = start_checks([city.width as i64, city.height as i64]);
        let [x, y] = self.ask(START_PROMPT, &checks)?;
        Ok(Trial::starting_inside(city, x as usize, y as usize))
    }

    pub fn trials(&mut self) -> Result<u64, DialogueError> {
        let [trials] = self.ask(TRIALS_PROMPT, &trials_checks())?;
        Ok(trials as u64)
    }

    /// Repeats the prompt until every value passes its check.
    fn ask<const N: usize>(
        &mut self,
        prompt: &str,
        checks: &[Check],
    ) -> Result<[i64; N], DialogueError> {
        loop {
            write!(self.out, "{prompt}")?;
            self.out.flush()?;
            let Some(values) = self.numbers()? else {
                writeln!(self.out, "{UNREADABLE}")?;
                self.scanner.drop_rest_of_line()?;
                continue;
            };
            let errors = errors(checks, &values);
            if errors.is_empty() {
                return Ok(values);
            }
            write!(self.out, "{errors}")?;
        }
    }

    fn numbers<const N: usize>(&mut self) -> Result<Option<[i64; N]>, ScanError> {
        let mut values = [0; N];
        for value in &mut values {
            let Some(number) = self.scanner.number()? else {
                return Ok(None);
            };
            *value = number;
        }
        Ok(Some(values))
    }
}
