//! What the scripted runs showed of a program's walks. A stage that was not reached has `None`.
//!
//! An explanation `is_confirmed` if it predicted a second run, in which a right program does otherwise.

use super::maps::TestMaps;
use super::observation::Probe;
use crate::assignments::island::model::{Effect, Prediction, Walker};
use crate::assignments::island::reading::PerTable;
use crate::grid::{Direction, Position};
use crate::island::Cell;
use crate::marking::Place;

#[derive(Default)]
pub struct WalkEvidence {
    /// Two runs, on different maps with no land.
    pub runs_without_land: Vec<Probe>,
    /// The run that shows that the program's tables have rows and columns swapped, which is undone on reading.
    pub transposed: Option<Probe>,
    /// The program works on another map than ours, and so would fail every experiment, whatever its walks.
    pub misreads_map: bool,
    /// The program prints a bridge's probability in another cell, so we cannot tell which number is a start's.
    pub is_displaced: bool,
    pub controls: Option<Controls>,
    pub broken: Option<BrokenWalk>,
    pub moves: Option<Moves>,
    /// The kinds of cell that do something else to a walk than they should.
    pub wrong_effects: Option<Vec<WrongEffect>>,
    /// The error holds a probe whose count of draws no known walker predicts.
    pub fit: Option<Result<Fit, Probe>>,
    /// The lines that call `rand()`, if the program draws too often.
    pub draw_lines: Vec<u32>,
    pub edges: EdgeEvidence,
    /// On a map of bridges, the one cell that gets its 100.00 follows the draws.
    pub draws_its_starts: bool,
    /// The tests that end a walk and a start's walks, if those end at a wrong count.
    pub end_of_walk: Place,
    pub end_of_walks: Place,
    /// The call that prints a table, if that table alone is mirrored.
    pub mirrored: PerTable<Option<Place>>,
}

impl WalkEvidence {
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()?.as_ref().ok()
    }

    pub fn has_wrong_effect_for(&self, cell: Cell) -> bool {
        (self.wrong_effects.iter().flatten()).any(|wrong| wrong.cell == cell)
    }

    /// The draws on a map with no land, where a right program takes none.
    pub fn stray_draws(&self) -> u64 {
        self.runs_without_land.first().map_or(0, Probe::draws)
    }
}

/// Runs with a lone start, which show how this program reports an escape.
///
/// With one land cell and one repeated draw, every walk is the same. Whether they escape then depends
/// on neither the number of walks, the order of the starts nor the arithmetic.
#[derive(Clone)]
pub struct Controls {
    /// The background of test maps: a hazard that stops this program's walks, if any does.
    pub maps: TestMaps,
    /// The table that shows whether walks escape: the probability, or failing that the mean.
    pub table: Option<usize>,
    /// The start has bridges all round.
    pub all_escape: Probe,
    /// The start has that hazard all round. There are two runs, with different draws.
    pub none_escape: [Probe; 2],
}

impl Controls {
    pub fn shows_escape(&self, seen: &Probe, start: Position) -> bool {
        // NaN or a crash is what some programs give where nothing escapes.
        let finite = |seen, at| self.reading(seen, at).filter(|value| value.is_finite());
        let without_escapes = finite(&self.none_escape[0], self.maps.centre()).unwrap_or(0.0);
        finite(seen, start).is_some_and(|value| value != without_escapes)
    }

    /// True if most walks escape, and not only a few.
    pub fn shows_most_escape(&self, seen: &Probe, start: Position) -> bool {
        let value = |seen, at| self.reading(seen, at).unwrap_or(0.0);
        self.shows_escape(seen, start)
            && value(seen, start) > 0.75 * value(&self.all_escape, self.maps.centre())
    }

    fn reading(&self, seen: &Probe, at: Position) -> Option<f64> {
        seen.number(self.table?, at)
    }

    /// The run has no tables, and not only because nothing escaped.
    pub fn shows_breakdown(&self, seen: &Probe) -> bool {
        let none_escape = &self.none_escape[0];
        let ends_otherwise = none_escape.has_a_table() || seen.run.end != none_escape.run.end;
        seen.ran_out_of_draws()
            || (!seen.has_a_table() && (ends_otherwise || self.stops_in_first_walks(seen)))
    }

    /// The program ended with no tables, before it had taken half of one start's walks.
    pub fn stops_in_first_walks(&self, seen: &Probe) -> bool {
        !seen.has_a_table() && 2 * seen.draws() < self.all_escape.draws()
    }
}

/// A probe in which even the simplest walks end wrongly. No later experiment can work.
pub struct BrokenWalk {
    pub probe: Probe,
    /// The walks have this one way to go. `None` where the start is ringed by one kind of cell.
    pub way: Option<Direction>,
    pub cause: Option<BrokenBy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BrokenBy {
    /// The program runs the same code after a step onto the first as after a step onto the second.
    TreatsAlike(Cell, Cell),
    WalksOnFromBridges,
    /// No walk stops on a bridge, and a walk escapes if it gets as far as the edge.
    EscapesAtTheEdge,
    /// Every walk takes all its steps, whatever it meets.
    NeverEndsEarly,
    /// Each step begins at the start again.
    ForgetsPosition,
}

pub struct Moves {
    /// The way that each value of `rand() % 8` leads, if it reaches a neighbour.
    pub ways: [Option<Direction>; 8],
    pub first_wrong: Option<WrongMove>,
}

pub struct WrongMove {
    /// One of the shim's symbols. Above 7, it is another number with the same remainder by 8.
    pub symbol: u8,
    pub way: Option<Direction>,
    /// Another number with the same remainder by 8 leads another way.
    pub differs_for_same_remainder: bool,
    /// The bridge lies where a right program goes.
    pub probe: Probe,
    pub is_confirmed: bool,
}

pub struct WrongEffect {
    pub cell: Cell,
    /// `None` if the step ends the whole program.
    pub effect: Option<Effect>,
    pub way: Direction,
    /// The cell lies between the start and a bridge.
    pub probe: Probe,
    pub is_confirmed: bool,
}

/// A walker that predicted the program's count of draws, and the runs made to test that walker.
#[derive(Clone)]
pub struct Fit {
    pub walker: Walker,
    /// False where neither the draws nor the tables show the limit and the order.
    pub is_sure: bool,
    pub last_step: LastStep,
    pub confirmed: Vec<(Probe, Prediction)>,
    /// The seed of the plan for the first confirming run.
    pub first_seed: u64,
    /// The walks of the first confirming run, taken again by other routes.
    pub repeat: Option<(Probe, Prediction)>,
}

/// What a program makes of a walk that uses all its steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LastStep {
    Right,
    /// A bridge reached on the last step is no escape.
    Missed,
    /// A walk that is still on land counts as an escape.
    AlwaysEscapes,
}

#[derive(Default)]
pub struct EdgeEvidence {
    pub was_tested: bool,
    pub on_coast: Option<CoastDifference>,
    pub skipped_start: Option<SkippedStart>,
    /// The confirmed moves come first.
    pub wrong_moves: Vec<EdgeMove>,
}

/// A run with land all round the border, which the fit did not predict.
pub struct CoastDifference {
    /// The table that differs. `None` if the count of draws does.
    pub table: Option<usize>,
    pub probe: Probe,
    pub is_confirmed: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct BorderPlace {
    pub at: Position,
    pub name: &'static str,
    /// The way out of the map.
    pub outward: Direction,
}

/// No walk starts from a lone land cell on the border.
pub struct SkippedStart {
    pub place: BorderPlace,
    pub probe: Probe,
    pub is_confirmed: bool,
}

/// A move at the border, repeated for a whole run, that did not do what it should.
pub struct EdgeMove {
    pub place: BorderPlace,
    pub start: Position,
    pub way: Direction,
    pub probe: Probe,
    pub slip: EdgeSlip,
    pub is_confirmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdgeSlip {
    /// The program does not step from inland onto the border.
    MissesBorder,
    /// The program should move this way along the border.
    FailsToSlide {
        along: Direction,
        stays_put: bool,
    },
    FailsToStay {
        escapes: bool,
    },
    /// The sanitizer reports an index out of range after this move, and not after a move inland.
    LeavesMap,
}
