//! The one type that every report is written from.

use strum::{EnumMessage, VariantArray};

use super::{Map, RunSettings};
use crate::grid::Grid;

/// What a table holds, in the order of the tables. It converts to its name in JSON and CSV.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, EnumMessage, VariantArray)]
pub enum Quantity {
    /// Probability of escape
    #[strum(to_string = "escape_percent")]
    Escape,
    /// Mean path length
    #[strum(to_string = "mean_steps")]
    Mean,
    /// Standard deviation of path length
    #[strum(to_string = "sd_steps")]
    Deviation,
    /// Probability of ending in water
    #[strum(to_string = "water_percent")]
    Water,
    /// Probability of ending at a dinosaur
    #[strum(to_string = "dinosaur_percent")]
    Dinosaur,
    /// Probability of ending at a volcano
    #[strum(to_string = "volcano_percent")]
    Volcano,
    /// Probability of running out of energy
    #[strum(to_string = "out_of_energy_percent")]
    OutOfEnergy,
    /// Probability of escape, low end of 95% interval
    #[strum(to_string = "escape_low_percent")]
    IntervalLow,
    /// Probability of escape, high end of 95% interval
    #[strum(to_string = "escape_high_percent")]
    IntervalHigh,
}

impl Quantity {
    /// The coursework's three, in its order.
    pub const COURSEWORK: [Self; 3] = [Self::Escape, Self::Mean, Self::Deviation];

    /// The variant's doc comment.
    pub fn title(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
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

#[derive(Debug, Clone)]
pub struct Results<'a> {
    pub map: &'a Map,
    pub settings: RunSettings,
    /// [`Quantity::COURSEWORK`], then any details.
    pub tables: Vec<Table>,
    /// How many random numbers the run took.
    pub draws: u128,
    /// Some chance of escape was too small to hold, and is given as zero.
    pub underflowed: bool,
}
