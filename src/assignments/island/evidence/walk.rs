//! What the scripted runs showed of a program's walks. A stage that was not reached has `None`.

use super::maps::Sea;
use super::observation::{Observation, Trial};
use crate::assignments::island::model::{Effect, Prediction, Walker};
use crate::assignments::island::reading::Printed;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};

pub struct WalkEvidence {
    /// The run on a map with no land.
    pub idle: Trial,
    /// It prints each table with rows and columns swapped, which is undone on reading.
    pub is_transposed: bool,
    /// It works on another map than ours, and so would fail every experiment, whatever its walks.
    pub misreads_map: bool,
    pub probe: Option<Probe>,
    pub moves: Option<Moves>,
    /// It did not reach a bridge two steps away.
    pub short_walk: Option<(Direction, Trial)>,
    /// The kinds of cell that have a wrong effect, with the way that the walks met them.
    pub wrong_effects: Option<(Direction, Vec<(Cell, Effect)>)>,
    pub fit: Option<Fit>,
    pub edges: EdgeEvidence,
    /// Every stage was run. Too many time-outs end the experiments early.
    pub is_complete: bool,
}

/// Two runs with a lone start, which show how this program reports an escape.
///
/// With one land cell and one repeated draw, every walk is the same. Whether they escape then depends
/// on neither the number of walks, the order of the starts nor the arithmetic.
#[derive(Clone)]
pub struct Probe {
    /// The background of test maps: a hazard that stops this program, if any does.
    pub sea: Sea,
    /// The table that shows whether walks escape: the probability, or failing that the mean.
    pub table: Option<usize>,
    /// The start has bridges all round.
    pub all_escape: Trial,
    /// The start has the sea all round.
    pub none_escape: Trial,
}

impl Probe {
    pub fn shows_escape(&self, seen: &Observation, start: Position) -> bool {
        // Not a number, and a crash, are what some programs give where nothing escapes.
        let number = |printed: Option<Printed>| {
            printed
                .map(|printed| printed.value)
                .filter(|value| value.is_finite())
        };
        let without_escapes =
            number(self.reading(&self.none_escape.seen, self.sea.centre())).unwrap_or(0.0);
        number(self.reading(seen, start)).is_some_and(|value| value != without_escapes)
    }

    /// True if most walks escape, and not only a few.
    pub fn shows_most_escape(&self, seen: &Observation, start: Position) -> bool {
        let value = |seen, at| self.reading(seen, at).map_or(0.0, |printed| printed.value);
        self.shows_escape(seen, start)
            && value(seen, start) > 0.75 * value(&self.all_escape.seen, self.sea.centre())
    }

    fn reading(&self, seen: &Observation, at: Position) -> Option<Printed> {
        seen.value(self.table?, at)
    }

    /// The run has no tables, and not only because nothing escaped.
    pub fn shows_breakdown(&self, seen: &Observation) -> bool {
        let none_escape = &self.none_escape.seen;
        seen.log.as_ref().is_some_and(|log| log.ran_out_of_draws)
            || (!seen.has_a_table()
                && (none_escape.has_a_table() || seen.run.end != none_escape.run.end))
    }
}

pub struct Moves {
    /// The way that each value of `rand() % 8` leads, if it reaches a neighbour.
    pub ways: [Option<Direction>; 8],
    /// Some numbers that leave this remainder move another way than others do.
    pub uneven_draw: Option<u8>,
}

/// A walker that predicted the program's count of draws, and the runs in which it did.
pub struct Fit {
    pub walker: Walker,
    /// False where neither the draws nor the tables show the limit and the order.
    pub is_sure: bool,
    /// The program takes the last step allowed, but misses a bridge that it reaches.
    pub misses_last_step: bool,
    pub confirmed: Vec<(Trial, Prediction)>,
}

#[derive(Default)]
pub struct EdgeEvidence {
    pub was_tested: bool,
    /// What differed from the fit, in one run with land all round the border.
    pub on_coast: Option<CoastDifference>,
    /// No walk starts from this lone land cell.
    pub skipped_start: Option<(BorderPlace, Map)>,
    pub wrong_move: Option<EdgeMove>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CoastDifference {
    Draws,
    Escapes,
    Lengths,
}

#[derive(Debug, Clone, Copy)]
pub struct BorderPlace {
    pub at: Position,
    pub name: &'static str,
    /// The way out of the map.
    pub outward: Direction,
}

/// A move at the border, repeated for a whole run, that did not do what it should.
pub struct EdgeMove {
    pub place: BorderPlace,
    pub start: Position,
    pub way: Direction,
    pub trial: Trial,
    pub slip: EdgeSlip,
}

#[derive(Debug, Clone, Copy)]
pub enum EdgeSlip {
    /// It does not step from inland onto the border.
    MissesBorder,
    /// It should move this way along the border.
    FailsToSlide {
        along: Direction,
        stays_put: bool,
    },
    FailsToStay {
        escapes: bool,
    },
}
