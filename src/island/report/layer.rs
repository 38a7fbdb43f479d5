//! A grid of numbers over the map, and which of its cells have a value to shade.

use super::scale::Scale;
use crate::grid::{Grid, Position, Window};
use crate::island::visits::VisitResults;
use crate::island::{Cell, Map, Quantity, Results, Table};

/// A map of up to this many cells each way is always shown whole.
const LONGEST_WHOLE_SIDE: usize = 40;
/// A cell with fewer visits per walk than this does not widen the window or the scale.
pub const RARE_VISITS: f64 = 1e-6;
/// Smaller deviations of path length do not widen the scale.
const SHORTEST_LENGTH: f64 = 0.1;
/// The percentage out of energy is 100 minus the others, so a value under this is only rounding.
const SMALLEST_REMAINDER: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub title: &'static str,
    pub unit: &'static str,
    pub map: &'a Map,
    pub values: &'a Grid<f64>,
    /// The part to show.
    pub window: Window,
    pub kind: Kind<'a>,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// A percentage for each start on land. A value under `least` counts as zero.
    Chances { least: f64 },
    /// A length for each start on land whose percentage in `escapes` is above zero.
    Lengths { escapes: &'a Grid<f64> },
    /// A value for each cell that the walks from one start visit.
    Visits,
    /// A value for each cell where the walks from one start end.
    Ends,
}

impl<'a> Layer<'a> {
    pub fn of_table(results: &'a Results, table: &'a Table) -> Self {
        let escapes = &results.tables[Quantity::Escape as usize].values;
        let percent = |least| ("%", Kind::Chances { least });
        let (unit, kind) = match table.quantity {
            Quantity::Mean | Quantity::Deviation => ("steps", Kind::Lengths { escapes }),
            Quantity::OutOfEnergy => percent(SMALLEST_REMAINDER),
            _ => percent(0.0),
        };
        Self {
            title: table.quantity.title(),
            unit,
            map: results.map,
            values: &table.values,
            window: Window::whole(results.map.size()),
            kind,
        }
    }

    /// The visits, then the ends.
    pub fn of_visits(results: &'a VisitResults) -> [Self; 2] {
        let visits = Self {
            title: "Mean visits",
            unit: "per walk",
            map: results.walks.map,
            values: &results.visits.mean,
            window: visited_window(results),
            kind: Kind::Visits,
        };
        let ends = Self {
            title: "Where the walks end",
            unit: "%",
            values: &results.visits.end_percent,
            kind: Kind::Ends,
            ..visits
        };
        [visits, ends]
    }

    /// `None` for a cell that is not shaded.
    pub fn value(&self, at: Position) -> Option<f64> {
        let (value, is_land) = (self.values[at], self.map.cells()[at] == Cell::Land);
        match self.kind {
            Kind::Chances { least } => is_land.then_some(if value < least { 0.0 } else { value }),
            Kind::Lengths { escapes } => (is_land && escapes[at] > 0.0).then_some(value),
            Kind::Visits | Kind::Ends => (value > 0.0).then_some(value),
        }
    }

    pub fn largest(&self) -> f64 {
        self.values.cells().iter().copied().fold(0.0, f64::max)
    }

    fn shaded_values(&self) -> impl Iterator<Item = f64> + Clone {
        self.window.positions().filter_map(|at| self.value(at))
    }

    pub fn suits_logarithms(&self) -> bool {
        Scale::suits_logarithms(self.shaded_values())
    }

    /// The scale that suits this layer alone.
    pub fn scale(&self) -> Scale {
        self.scale_of(&[*self], self.suits_logarithms())
    }

    /// One scale for all of `layers`, which are of this layer's kind.
    pub fn scale_of(&self, layers: &[Self], logarithmic: bool) -> Scale {
        let floor = match self.kind {
            Kind::Chances { .. } => 0.0,
            Kind::Lengths { .. } => SHORTEST_LENGTH,
            Kind::Visits => RARE_VISITS,
            Kind::Ends => 100.0 * RARE_VISITS,
        };
        let values = layers.iter().flat_map(Self::shaded_values);
        Scale::fit(values, floor, logarithmic)
    }
}

/// All of a small map, but only the visited part of a large map, where short walks would be a speck.
fn visited_window(results: &VisitResults) -> Window {
    let size = results.walks.map.size();
    if size.rows.max(size.cols) <= LONGEST_WHOLE_SIDE {
        return Window::whole(size);
    }
    size.positions()
        .filter(|&at| results.visits.mean[at] >= RARE_VISITS)
        .fold(Window::one_cell(results.walks.start), Window::including)
        .widened(1, size)
}
