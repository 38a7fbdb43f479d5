//! What a program does at the border of the map.

use super::plan::Plan;
use super::probe::Prober;
use crate::assignments::island::evidence::tables::{is_right, starts};
use crate::assignments::island::evidence::{
    BorderPlace, CoastDifference, EdgeEvidence, EdgeMove, EdgeSlip, Fit,
};
use crate::assignments::island::model::{Carry, Walker};
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};
use crate::marking::MachineError;

pub fn study(
    prober: &Prober,
    walker: &Walker,
    fit: Option<&Fit>,
) -> Result<EdgeEvidence, MachineError> {
    let mut found = EdgeEvidence::default();
    if let Some(fit) = fit.filter(|fit| fit.is_sure) {
        found.on_coast = try_coast(prober, fit)?;
        // With a fixed number of steps for each start, the count of draws proves nothing.
        if found.on_coast.is_none() && walker.carry != Carry::Budget {
            found.was_tested = true;
            return Ok(found);
        }
    }
    for place in border_places(prober) {
        let border = Border {
            prober,
            walker,
            is_fitted: fit.is_some(),
            place,
        };
        if let Some(map) = border.skipped_start()? {
            found.skipped_start.get_or_insert((place, map));
            continue;
        }
        for (draw, way) in walker.known_moves() {
            if found.wrong_move.is_none() && !prober.lab.gave_up() {
                found.wrong_move = border.try_move(draw, way)?;
            }
        }
    }
    found.was_tested = found.skipped_start.is_none() && !prober.lab.gave_up();
    Ok(found)
}

/// The middle of each side, then each corner.
fn border_places(prober: &Prober) -> [BorderPlace; 8] {
    use Direction::*;
    let sea = prober.probe.sea;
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
fn try_coast(prober: &Prober, fit: &Fit) -> Result<Option<CoastDifference>, MachineError> {
    let (probe, coursework) = (&prober.probe, prober.lab.coursework());
    let trial = prober.lab.trial(
        probe.sea.coast(),
        Plan::new(prober, 0).random_script(&fit.walker),
    )?;
    let Some(predicted) = trial.explained_by(&fit.walker) else {
        // Some programs crash at any start with no escape, which is another rule's fault.
        let is_excused = !trial.seen.has_a_table()
            && !probe.none_escape.seen.has_a_table()
            && !probe.shows_breakdown(&trial.seen);
        return Ok((!is_excused).then_some(CoastDifference::Draws));
    };
    let (inland, on_coast) = (
        fit.starts(coursework),
        starts(&trial, &predicted, coursework, fit.missed_step()),
    );
    let tables = [(0, CoastDifference::Escapes), (1, CoastDifference::Lengths)];
    let differing = tables
        .into_iter()
        .find(|&(table, _)| is_right(table, &inland) && !is_right(table, &on_coast));
    Ok(differing.map(|(_, difference)| difference))
}

/// The experiments at one place on the border.
struct Border<'a> {
    prober: &'a Prober<'a>,
    walker: &'a Walker,
    is_fitted: bool,
    place: BorderPlace,
}

impl Border<'_> {
    fn inland(&self) -> Position {
        self.prober
            .probe
            .sea
            .size
            .clamped_step(self.place.at, self.place.outward.back())
    }

    fn map(&self, start: Position, bridge: Position) -> Map {
        self.prober
            .probe
            .sea
            .with([(start, Cell::Land), (bridge, Cell::Bridge)])
    }

    /// The map that shows it, if no walk starts from this place.
    fn skipped_start(&self) -> Result<Option<Map>, MachineError> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(None);
        };
        let (escapes, trial) = self.prober.escapes(
            self.map(self.place.at, self.inland()),
            self.place.at,
            inward,
        )?;
        let draws_less = trial.seen.draws() < self.prober.probe.all_escape.seen.draws();
        Ok((!escapes && trial.seen.has_a_table() && draws_less).then_some(trial.map))
    }

    /// Tries a move onto this place, and out of the map from it.
    fn try_move(&self, draw: u8, way: Direction) -> Result<Option<EdgeMove>, MachineError> {
        let (prober, place, at) = (self.prober, self.place, self.place.at);
        let wrong = |start, trial, slip| {
            Ok(Some(EdgeMove {
                place,
                start,
                way,
                trial,
                slip,
            }))
        };
        if way == place.outward {
            let (escapes, trial) =
                prober.escapes(self.map(self.inland(), at), self.inland(), draw)?;
            if !escapes {
                return wrong(self.inland(), trial, EdgeSlip::MissesBorder);
            }
        }
        let size = prober.probe.sea.size;
        let target = size.clamped_step(at, way);
        if size.step(at, way).is_some() {
            return Ok(None);
        }
        if let Some(along) = Direction::CARDINAL
            .into_iter()
            .find(|&side| size.step(at, side) == Some(target))
        {
            let (escapes, trial) = prober.escapes(self.map(at, target), at, draw)?;
            if !escapes {
                let stays_put = self.is_fitted && self.stays_put(draw)?;
                return wrong(at, trial, EdgeSlip::FailsToSlide { along, stays_put });
            }
        } else if self.is_fitted && self.walker.limit <= 2 * prober.lab.coursework().steps {
            let (escapes, trial) = prober.escapes(self.map(at, self.inland()), at, draw)?;
            let is_unexplained =
                trial.seen.has_a_table() && trial.explained_by(self.walker).is_none();
            if escapes || is_unexplained || prober.probe.shows_breakdown(&trial.seen) {
                return wrong(at, trial, EdgeSlip::FailsToStay { escapes });
            }
        }
        Ok(None)
    }

    /// A draw leaves the walk in its place if a move inland, made next, reaches a bridge there.
    fn stays_put(&self, draw: u8) -> Result<bool, MachineError> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(false);
        };
        let mut staying = *self.walker;
        staying.moves[usize::from(draw)] = None;
        let trial = self
            .prober
            .lab
            .trial(self.map(self.place.at, self.inland()), [draw, inward])?;
        Ok(staying.draws_per_step == 1
            && staying.carry == Carry::Nothing
            && self
                .prober
                .probe
                .shows_most_escape(&trial.seen, self.place.at)
            && trial.explained_by(&staying).is_some())
    }
}
