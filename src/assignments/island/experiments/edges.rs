//! What a program does at the border of the map.

use super::lab::Halt;
use super::plan::Plan;
use super::probe::Prober;
use crate::assignments::island::evidence::maps::{HAZARDS, Sea};
use crate::assignments::island::evidence::tables::is_right;
use crate::assignments::island::evidence::{
    BorderPlace, CoastDifference, EdgeEvidence, EdgeMove, EdgeSlip, Fit, SkippedStart, Trial,
};
use crate::assignments::island::model::{Carry, Effect, Walker};
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};

/// A diagonal that is taken along one axis only may be taken along the other at an edge, as it should be.
/// That says nothing against the program's edges. A program that only numbers the moves otherwise has no such move.
fn is_half_move(walker: &Walker, draw: u8, way: Direction) -> bool {
    let (down, right) = Direction::ALL[usize::from(draw)].offset();
    let is_repeated = walker
        .moves
        .iter()
        .filter(|&&other| other == Some(way))
        .count()
        > 1;
    is_repeated && down * right != 0 && [(down, 0), (0, right)].contains(&way.offset())
}

pub fn study(prober: &Prober, walker: &Walker, fit: Option<&Fit>) -> Result<EdgeEvidence, Halt> {
    let mut found = EdgeEvidence {
        was_tested: true,
        ..EdgeEvidence::default()
    };
    let has_half_move = walker
        .known_moves()
        .any(|(draw, way)| is_half_move(walker, draw, way));
    let sure_fit = fit.filter(|fit| fit.is_sure && !has_half_move);
    if let Some(fit) = sure_fit {
        found.on_coast = try_coast(prober, fit, Plan::new(prober, 0).random_script(walker))?;
        // With a fixed number of steps for each start, the count of draws proves nothing.
        if found.on_coast.is_none() && walker.carry != Carry::Budget {
            return Ok(found);
        }
    }
    for place in border_places(prober.probe.sea) {
        let border = Border {
            prober,
            walker,
            is_fitted: fit.is_some(),
            place,
            sea: prober.probe.sea,
        };
        // A walk that leaves this place for a bridge inland is the control for the moves out of the map.
        if let Some((is_skipped, trial)) = border.fails_to_go_inland()? {
            found.was_tested = false;
            if is_skipped && found.skipped_start.is_none() {
                let is_confirmed = border
                    .elsewhere()
                    .fails_to_go_inland()?
                    .is_some_and(|(is_skipped, _)| is_skipped);
                found.skipped_start = Some(SkippedStart {
                    place,
                    trial,
                    is_confirmed,
                });
            }
            continue;
        }
        for (draw, way) in walker
            .known_moves()
            .filter(|&(draw, way)| !is_half_move(walker, draw, way))
        {
            if let Some(mut wrong) = border.try_move(draw, way)? {
                let again = border.elsewhere().try_move(draw, way)?;
                let kind = |wrong: &EdgeMove| std::mem::discriminant(&wrong.slip);
                wrong.is_confirmed = again.is_some_and(|again| kind(&again) == kind(&wrong));
                if prober.probe.shows_breakdown(&wrong.trial.seen) {
                    prober.lab.locate(&mut wrong.trial)?;
                }
                if wrong.is_confirmed {
                    return Ok(EdgeEvidence {
                        wrong_move: Some(wrong),
                        ..found
                    });
                }
                found.wrong_move.get_or_insert(wrong);
            }
        }
    }
    // If moves out of the map are the cause, other such moves differ too, and a run without any does not.
    if let (Some(difference), Some(fit)) = (&mut found.on_coast, sure_fit) {
        let plan = Plan::new(prober, 1);
        difference.is_confirmed = try_coast(prober, fit, plan.random_script(walker))?.is_some()
            && try_coast(
                prober,
                fit,
                plan.script_within(walker, &prober.probe.sea.coast()),
            )?
            .is_none();
    }
    Ok(found)
}

/// The middle of each side, then each corner.
fn border_places(sea: Sea) -> [BorderPlace; 8] {
    use Direction::*;
    let (middle, bottom, right) = (sea.centre().row, sea.size.rows - 1, sea.size.cols - 1);
    [
        (bottom, middle, "the bottom row", South),
        (0, middle, "the top row", North),
        (middle, right, "the right column", East),
        (middle, 0, "the left column", West),
        (0, 0, "the top left corner", NorthWest),
        (0, right, "the top right corner", NorthEast),
        (bottom, 0, "the bottom left corner", SouthWest),
        (bottom, right, "the bottom right corner", SouthEast),
    ]
    .map(|(row, col, name, outward)| BorderPlace {
        at: Position::new(row, col),
        name,
        outward,
    })
}

/// One run with land all round the border. The fit, which has the right edge rule, should predict it.
fn try_coast(prober: &Prober, fit: &Fit, script: Vec<u8>) -> Result<Option<CoastDifference>, Halt> {
    let coursework = prober.lab.coursework();
    let trial = prober.lab.trial(prober.probe.sea.coast(), script)?;
    let table = match trial
        .explained_by(&fit.walker)
        .filter(|_| trial.seen.has_a_table())
    {
        None => None,
        Some(predicted) => {
            let (inland, on_coast) = (
                fit.starts(coursework),
                fit.starts_in(&trial, &predicted, coursework),
            );
            match (0..2).find(|&table| is_right(table, &inland) && !is_right(table, &on_coast)) {
                None => return Ok(None),
                table => table,
            }
        }
    };
    Ok(Some(CoastDifference {
        table,
        trial,
        is_confirmed: false,
    }))
}

/// The experiments at one place on the border.
#[derive(Clone, Copy)]
struct Border<'a> {
    prober: &'a Prober<'a>,
    walker: &'a Walker,
    is_fitted: bool,
    place: BorderPlace,
    sea: Sea,
}

impl Border<'_> {
    /// The same experiments one cell along a side, and in another sea if one stops this program's walks.
    fn elsewhere(mut self) -> Self {
        let is_another = |&hazard: &Cell| {
            hazard != self.sea.hazard && self.walker.effect(hazard) == Effect::Dies
        };
        // A program that draws for some starts that are not land would draw differently in another sea.
        if self.walker.walks_from == Cell::Land {
            self.sea.hazard = HAZARDS
                .into_iter()
                .find(is_another)
                .unwrap_or(self.sea.hazard);
        }
        if !self.place.outward.is_diagonal() {
            self.place.at = self
                .sea
                .size
                .clamped_step(self.place.at, self.place.outward.right());
        }
        self
    }

    fn inland(&self) -> Position {
        self.sea
            .size
            .clamped_step(self.place.at, self.place.outward.back())
    }

    fn map(&self, start: Position, bridge: Position) -> Map {
        self.sea.with([(start, Cell::Land), (bridge, Cell::Bridge)])
    }

    /// If walks from here do not reach a bridge inland: whether none was even begun, and the run.
    fn fails_to_go_inland(&self) -> Result<Option<(bool, Trial)>, Halt> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(None);
        };
        let (escapes, trial) = self.prober.escapes(
            self.map(self.place.at, self.inland()),
            self.place.at,
            inward,
        )?;
        let is_skipped = trial.seen.has_a_table()
            && trial.seen.draws() < self.prober.probe.all_escape.seen.draws();
        Ok((!escapes).then_some((is_skipped, trial)))
    }

    /// Tries a move onto this place, and out of the map from it.
    fn try_move(&self, draw: u8, way: Direction) -> Result<Option<EdgeMove>, Halt> {
        let (prober, place, at, size) = (self.prober, self.place, self.place.at, self.sea.size);
        let wrong = |start, trial, slip| {
            Ok(Some(EdgeMove {
                place,
                start,
                way,
                trial,
                slip,
                is_confirmed: false,
            }))
        };
        if way == place.outward {
            let (escapes, trial) =
                prober.escapes(self.map(self.inland(), at), self.inland(), draw)?;
            if !escapes {
                return wrong(self.inland(), trial, EdgeSlip::MissesBorder);
            }
        }
        if size.step(at, way).is_some() {
            return Ok(None);
        }
        let target = size.clamped_step(at, way);
        if let Some(along) = Direction::CARDINAL
            .into_iter()
            .find(|&side| size.step(at, side) == Some(target))
        {
            let (escapes, trial) = prober.escapes(self.map(at, target), at, draw)?;
            if !escapes {
                let stays_put = self.is_fitted
                    && !prober.probe.shows_breakdown(&trial.seen)
                    && self.stays_put(draw)?;
                return wrong(at, trial, EdgeSlip::FailsToSlide { along, stays_put });
            }
        } else if self.is_fitted && self.walker.limit <= 2 * prober.lab.coursework().steps {
            let (escapes, trial) = prober.escapes(self.map(at, self.inland()), at, draw)?;
            // These walks use all their steps, and some programs take that for an escape wherever it happens.
            let escapes = escapes && trial.explained_by(self.walker).is_none();
            let is_unexplained =
                trial.seen.has_a_table() && trial.explained_by(self.walker).is_none();
            if is_unexplained || prober.probe.shows_breakdown(&trial.seen) {
                return wrong(at, trial, EdgeSlip::FailsToStay { escapes });
            }
        }
        Ok(None)
    }

    /// A draw leaves the walk in its place if a move inland, made next, reaches a bridge there.
    fn stays_put(&self, draw: u8) -> Result<bool, Halt> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(false);
        };
        let mut staying = *self.walker;
        staying.moves[usize::from(draw)] = None;
        let trial = self
            .prober
            .lab
            .trial(self.map(self.place.at, self.inland()), [draw, inward])?;
        Ok(staying.draws_per_step == [1; 8]
            && staying.carry == Carry::Nothing
            && self
                .prober
                .probe
                .shows_most_escape(&trial.seen, self.place.at)
            && trial.explained_by(&staying).is_some())
    }
}
