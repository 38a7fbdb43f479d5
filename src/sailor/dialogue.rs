//! The assignment's questions, with its prompts and its errors.

use std::io::{self, BufRead, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{City, Trial};
use crate::text::{ScanError, Scanner};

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

/// The lowest and highest that an answer may be, and what is said if it is not.
type Bounds<'a> = (i64, i64, &'a str);

impl<R: BufRead, W: Write> Dialogue<R, W> {
    pub fn new(input: R, out: W) -> Self {
        Self {
            scanner: Scanner::new(input),
            out,
        }
    }

    /// As `srand` takes it: modulo 2^32.
    pub fn seed(&mut self) -> Result<u32, DialogueError> {
        let any = (i64::MIN, i64::MAX, "");
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Ok(
            match self.ask("Enter seed (-1 to use system time): ", [any])? {
                [-1] => now.unwrap_or_default().as_secs() as u32,
                [seed] => seed as u32,
            },
        )
    }

    pub fn city(&mut self) -> Result<City, DialogueError> {
        let bounds = [
            (2, 10, "# X blocks must be >= 2 and <= 10"),
            (2, 10, "# Y blocks must be >= 2 and <= 10"),
        ];
        let [width, height] = self.ask("City size in X, Y  (# blocks >= 2 and <= 10): ", bounds)?;
        Ok(City {
            width: width as usize,
            height: height as usize,
        })
    }

    pub fn start(&mut self, city: City) -> Result<Trial, DialogueError> {
        let (last_x, last_y) = (city.width as i64 - 1, city.height as i64 - 1);
        let x_error = format!("Starting X position must satisfy (1 <= X <= {last_x})");
        let y_error = format!("Starting Y position must satisfy (1 <= Y <= {last_y})");
        let [x, y] = self.ask(
            "Starting position (X Y): ",
            [(1, last_x, &x_error), (1, last_y, &y_error)],
        )?;
        Ok(Trial::starting_inside(city, x as usize, y as usize))
    }

    pub fn trials(&mut self) -> Result<u64, DialogueError> {
        let [trials] = self.ask(
            "Number of trials: ",
            [(1, 10, "Number of trials must be > 0 and <= 10")],
        )?;
        Ok(trials as u64)
    }

    /// Repeats the prompt until every value is within its bounds.
    fn ask<const N: usize>(
        &mut self,
        prompt: &str,
        bounds: [Bounds; N],
    ) -> Result<[i64; N], DialogueError> {
        loop {
            write!(self.out, "{prompt}")?;
            self.out.flush()?;
            let Some(values) = self.numbers()? else {
                writeln!(self.out, "Could not read input")?;
                self.scanner.drop_rest_of_line()?;
                continue;
            };
            let mut all_within = true;
            for (value, (lowest, highest, error)) in values.into_iter().zip(bounds) {
                if !(lowest..=highest).contains(&value) {
                    writeln!(self.out, "{error}")?;
                    all_within = false;
                }
            }
            if all_within {
                return Ok(values);
            }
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
