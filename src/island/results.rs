//! The one type that every report is written from.

use super::{Map, Settings};
use crate::grid::Grid;

/// What a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Escape,
    Mean,
    Deviation,
    Water,
    Dinosaur,
    Volcano,
    OutOfEnergy,
    IntervalLow,
    IntervalHigh,
}

impl Quantity {
    /// The coursework's three, in its order.
    pub const COURSEWORK: [Self; 3] = [Self::Escape, Self::Mean, Self::Deviation];

    /// Its name in JSON and CSV.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Escape => "escape_percent",
            Self::Mean => "mean_steps",
            Self::Deviation => "sd_steps",
            Self::Water => "water_percent",
            Self::Dinosaur => "dinosaur_percent",
            Self::Volcano => "volcano_percent",
            Self::OutOfEnergy => "out_of_energy_percent",
            Self::IntervalLow => "escape_low_percent",
            Self::IntervalHigh => "escape_high_percent",
        }
    }

    /// Its heading, without the colon.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Escape => "Probability of escape",
            Self::Mean => "Mean path length",
            Self::Deviation => "Standard deviation of path length",
            Self::Water => "Probability of ending in water",
            Self::Dinosaur => "Probability of ending at a dinosaur",
            Self::Volcano => "Probability of ending at a volcano",
            Self::OutOfEnergy => "Probability of running out of energy",
            Self::IntervalLow => "Probability of escape, low end of 95% interval",
            Self::IntervalHigh => "Probability of escape, high end of 95% interval",
        }
    }

    pub const fn is_percent(self) -> bool {
        !matches!(self, Self::Mean | Self::Deviation)
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    pub quantity: Quantity,
    pub values: Grid<f64>,
}

impl Table {
    pub fn largest(&self) -> f64 {
        self.values.cells().iter().copied().fold(0.0, f64::max)
    }
}

#[derive(Debug, Clone)]
pub struct Results<'a> {
    pub map: &'a Map,
    pub settings: Settings,
    /// [`Quantity::COURSEWORK`], then any details.
    pub tables: Vec<Table>,
    /// How many random numbers the run took.
    pub draws: u128,
    /// Some chance of escape was too small to hold, and is given as zero.
    pub underflowed: bool,
}
