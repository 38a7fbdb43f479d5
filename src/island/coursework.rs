//! The values that the assignment sets. Every default is stated here, once.

use std::borrow::Cow::{self, Borrowed};

use super::{MapFormat, Quantity};
use crate::grid::Size;
use crate::rng::Generator;
use crate::walk::{Sampling, StepLimit};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coursework {
    pub size: Size,
    pub walks: u32,
    pub steps: u32,
    pub seed: u32,
    pub map_file: Cow<'static, str>,
    /// All that a program prints for a bad map.
    pub error_text: Cow<'static, str>,
    /// The map's heading, then a heading for each of [`Quantity::COURSEWORK`].
    pub headings: [Cow<'static, str>; 4],
}

impl Coursework {
    pub const DEFAULT: Self = Self {
        size: Size::new(9, 9),
        walks: 1000,
        steps: 10,
        seed: 123_456,
        map_file: Borrowed("island_map.txt"),
        error_text: Borrowed("Error!"),
        headings: [
            Borrowed("Map:"),
            Borrowed("Probability of escape:"),
            Borrowed("Mean path length:"),
            Borrowed("Standard deviation of path length:"),
        ],
    };

    pub fn map_format(&self) -> MapFormat {
        MapFormat {
            size: Some(self.size),
            lenient: false,
        }
    }

    pub fn limit(&self) -> StepLimit {
        StepLimit::AtMost(self.steps)
    }

    pub fn sampling(&self) -> Sampling {
        Sampling {
            walks: self.walks.into(),
            seed: self.seed,
            generator: Generator::Glibc,
        }
    }

    pub fn heading(&self, quantity: Quantity) -> Cow<'_, str> {
        match self.headings.get(1 + quantity as usize) {
            Some(heading) => Borrowed(heading),
            None => format!("{}:", quantity.title()).into(),
        }
    }
}
