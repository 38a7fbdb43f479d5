//! What a program does at the border of the map.

use super::plan::Plan;
use super::shim_build::{Halt, ShimBuild};
use super::tester::Tester;
use crate::assignments::island::evidence::maps::{HAZARDS, TestMaps};
use crate::assignments::island::evidence::tables::is_right;
use crate::assignments::island::evidence::{
    BorderPlace, CoastDifference, EdgeEvidence, EdgeMove, EdgeSlip, Fit, Probe, SkippedStart,
};
use crate::assignments::island::model::{Carry, Effect, Walker};
use crate::assignments::shim::Build;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};

/// Whether the program moves along only one axis for this diagonal draw. That is a fault of `directions`.
/// Such a move may still slide rightly at an edge, so it cannot test `edges`. Two draws then lead the same
/// way, which never happens where the moves are only numbered differently.
fn is_half_move(walker: &Walker, draw: u8, way: Direction) -> bool {
    let (down, right) = Direction::ALL[usize::from(draw)].offset();
    let alike = walker.moves.iter().filter(|&&other| other == Some(way));
    let is_repeated = alike.count() > 1;
    is_repeated && down * right != 0 && [(down, 0), (0, right)].contains(&way.offset())
}

pub fn study(tester: &Tester, walker: &Walker, fit: Option<&Fit>) -> Result<EdgeEvidence, Halt> {
    let mut found = EdgeEvidence {
        was_tested: true,
        ..EdgeEvidence::default()
    };
    let has_half_move = walker
        .known_moves()
        .any(|(draw, way)| is_half_move(walker, draw, way));
    let sure_fit = fit.filter(|fit| fit.is_sure && !has_half_move);
    let sanitized = sanitized_if_it_leaves_the_map(tester, walker)?;
    if let Some(fit) = sure_fit {
        found.on_coast = try_coast(tester, fit, Plan::new(tester, 0).random_script(walker))?;
        // If each start takes a fixed number of steps, a right count of draws does not show that the edges are right.
        if found.on_coast.is_none() && walker.carry != Carry::Budget && sanitized.is_none() {
            return Ok(found);
        }
    }
    for place in border_places(tester.controls.maps) {
        let border = Border {
            tester,
            sanitized: sanitized.as_ref(),
            walker,
            is_fitted: fit.is_some(),
            place,
            maps: tester.controls.maps,
        };
        match border.study(&mut found) {
            Err(Halt::TooManyTimeOuts) if !found.wrong_moves.is_empty() => break,
            outcome => outcome?,
        }
    }
    found.wrong_moves.sort_by_key(|wrong| !wrong.is_confirmed);
    if let Some(first) = found.wrong_moves.first_mut() {
        if first.slip != EdgeSlip::LeavesMap && tester.controls.shows_breakdown(&first.probe) {
            tester.shim.locate(&mut first.probe)?;
        }
        if first.is_confirmed {
            return Ok(found);
        }
    }
    // To confirm the fault, a second script that leaves the map must differ too, and a script that stays inside must not.
    if let (Some(difference), Some(fit)) = (&mut found.on_coast, sure_fit) {
        let (plan, coast) = (Plan::new(tester, 1), tester.controls.maps.coast());
        // If only the probability differs, the cause is not an edge: a wrong edge would change the count of draws too.
        let may_be_edges = difference.table != Some(0) || walker.carry == Carry::Budget;
        difference.is_confirmed = may_be_edges
            && try_coast(tester, fit, plan.random_script(walker))?.is_some()
            && try_coast(tester, fit, plan.script_within(walker, &coast))?.is_none();
    }
    Ok(found)
}

/// A step off the map can look like staying put. Gives the sanitized build if it reports an index out of range
/// for walks along the coast. Walks from other cells than land would hide which move is at fault.
fn sanitized_if_it_leaves_the_map<'a>(
    tester: &Tester<'a>,
    walker: &Walker,
) -> Result<Option<ShimBuild<'a>>, Halt> {
    let sanitized = tester.shim.rebuilt(Build::Sanitized)?;
    let Some(sanitized) = sanitized.filter(|_| walker.walks_from == Cell::Land) else {
        return Ok(None);
    };
    let (coast, plan) = (tester.controls.maps.coast(), Plan::new(tester, 0));
    let probe = sanitized.probe(coast, plan.random_script(walker))?;
    let report = sanitized.report_on(&probe);
    Ok(report
        .filter(|report| report.is_out_of_range)
        .map(|_| sanitized))
}

/// The middle of each side, then each corner.
fn border_places(maps: TestMaps) -> [BorderPlace; 8] {
    use Direction::*;
    let (middle, bottom, right) = (maps.centre().row, maps.size.rows - 1, maps.size.cols - 1);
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

/// Makes a run with land all round the border. The fit assumes right edges, so it should predict that run.
fn try_coast(tester: &Tester, fit: &Fit, script: Vec<u8>) -> Result<Option<CoastDifference>, Halt> {
    let coursework = tester.shim.coursework();
    let probe = tester.shim.probe(tester.controls.maps.coast(), script)?;
    let predicted = probe.explained_by(&fit.walker);
    let table = match predicted.filter(|_| probe.has_a_table()) {
        None => None,
        Some(predicted) => {
            let inland = fit.starts(coursework);
            let on_coast = fit.starts_in(&probe, &predicted, coursework);
            match (0..2).find(|&table| is_right(table, &inland) && !is_right(table, &on_coast)) {
                None => return Ok(None),
                table => table,
            }
        }
    };
    Ok(Some(CoastDifference {
        table,
        probe,
        is_confirmed: false,
    }))
}

/// The experiments at one place on the border.
#[derive(Clone, Copy)]
struct Border<'a> {
    tester: &'a Tester<'a>,
    sanitized: Option<&'a ShimBuild<'a>>,
    walker: &'a Walker,
    is_fitted: bool,
    place: BorderPlace,
    maps: TestMaps,
}

impl Border<'_> {
    /// Tries every move at this place, and adds what went wrong to `found`.
    fn study(self, found: &mut EdgeEvidence) -> Result<(), Halt> {
        // The moves out of the map can be tested only if a move inland from this place works.
        if let Some((is_skipped, probe)) = self.fails_to_go_inland()? {
            found.was_tested = false;
            if is_skipped && found.skipped_start.is_none() {
                let again = self.elsewhere().fails_to_go_inland()?;
                found.skipped_start = Some(SkippedStart {
                    place: self.place,
                    probe,
                    is_confirmed: matches!(again, Some((true, _))),
                });
            }
            return Ok(());
        }
        let moves = self.walker.known_moves();
        for (draw, way) in moves.filter(|&(draw, way)| !is_half_move(self.walker, draw, way)) {
            if let Some(mut wrong) = self.try_move(draw, way)? {
                let again = self.elsewhere().try_move(draw, way)?;
                let kind = |wrong: &EdgeMove| std::mem::discriminant(&wrong.slip);
                wrong.is_confirmed = again.is_some_and(|again| kind(&again) == kind(&wrong));
                found.wrong_moves.push(wrong);
            }
        }
        Ok(())
    }

    /// Gives the sanitized run, if this move goes out of range and a move inland does not.
    fn leaves_map(&self, draw: u8) -> Result<Option<Probe>, Halt> {
        let inward = self.walker.draw_for(self.place.outward.back());
        let Some((sanitized, inward)) = self.sanitized.zip(inward) else {
            return Ok(None);
        };
        // Among bridges, every walk escapes within two steps, so no other fault can cause a report.
        let map = || self.maps.bridges_with([(self.place.at, Cell::Land)]);
        let probe = sanitized.probe(map(), [draw, inward])?;
        let is_shown = (sanitized.report_on(&probe)).is_some_and(|found| found.is_out_of_range)
            && (sanitized.report_on(&sanitized.probe(map(), [inward])?)).is_none();
        Ok(is_shown.then_some(probe))
    }

    /// Gives a second setting, to confirm a fault: one cell further along the side, and among another hazard.
    fn elsewhere(mut self) -> Self {
        let is_another = |&hazard: &Cell| {
            hazard != self.maps.hazard && self.walker.effect(hazard) == Effect::Dies
        };
        // Another hazard would change the draws of a program that also walks from hazards.
        if self.walker.walks_from == Cell::Land {
            let another = HAZARDS.into_iter().find(is_another);
            self.maps.hazard = another.unwrap_or(self.maps.hazard);
        }
        if !self.place.outward.is_diagonal() {
            self.place.at = self.beside(self.place.outward.right());
        }
        self
    }

    fn beside(&self, way: Direction) -> Position {
        self.maps.size.clamped_step(self.place.at, way)
    }

    fn inland(&self) -> Position {
        self.beside(self.place.outward.back())
    }

    fn map(&self, start: Position, bridge: Position) -> Map {
        self.maps
            .with([(start, Cell::Land), (bridge, Cell::Bridge)])
    }

    /// Gives the probe if walks from here miss a bridge inland. The flag says that no walk began.
    fn fails_to_go_inland(&self) -> Result<Option<(bool, Probe)>, Halt> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(None);
        };
        let map = self.map(self.place.at, self.inland());
        let (escapes, probe) = self.tester.escapes(map, self.place.at, inward)?;
        let is_skipped =
            probe.has_a_table() && probe.draws() < self.tester.controls.all_escape.draws();
        Ok((!escapes).then_some((is_skipped, probe)))
    }

    /// Tries a move onto this place, and out of the map from it.
    fn try_move(&self, draw: u8, way: Direction) -> Result<Option<EdgeMove>, Halt> {
        let (tester, place, at, size) = (self.tester, self.place, self.place.at, self.maps.size);
        let wrong = |start, probe, slip| {
            Ok(Some(EdgeMove {
                place,
                start,
                way,
                probe,
                slip,
                is_confirmed: false,
            }))
        };
        if way == place.outward {
            let (escapes, probe) =
                tester.escapes(self.map(self.inland(), at), self.inland(), draw)?;
            if !escapes {
                return wrong(self.inland(), probe, EdgeSlip::MissesBorder);
            }
        }
        if size.step(at, way).is_some() {
            return Ok(None);
        }
        if let Some(probe) = self.leaves_map(draw)? {
            return wrong(at, probe, EdgeSlip::LeavesMap);
        }
        let target = size.clamped_step(at, way);
        if let Some(along) = Direction::CARDINAL
            .into_iter()
            .find(|&side| size.step(at, side) == Some(target))
        {
            let (escapes, probe) = tester.escapes(self.map(at, target), at, draw)?;
            if !escapes {
                let stays_put = self.is_fitted
                    && !tester.controls.shows_breakdown(&probe)
                    && self.stays_put(draw)?;
                return wrong(at, probe, EdgeSlip::FailsToSlide { along, stays_put });
            }
        } else if self.is_fitted && self.walker.limit <= 2 * tester.shim.coursework().steps {
            let (escapes, probe) = tester.escapes(self.map(at, self.inland()), at, draw)?;
            // Some programs count any walk that uses all its steps as an escape. That is no fault of the edges.
            let escapes = escapes && probe.explained_by(self.walker).is_none();
            let is_unexplained = probe.has_a_table() && probe.explained_by(self.walker).is_none();
            if is_unexplained || tester.controls.shows_breakdown(&probe) {
                return wrong(at, probe, EdgeSlip::FailsToStay { escapes });
            }
        }
        Ok(None)
    }

    /// Whether `draw` leaves the walk where it was. If so, a move inland after that draw reaches the bridge.
    fn stays_put(&self, draw: u8) -> Result<bool, Halt> {
        let Some(inward) = self.walker.draw_for(self.place.outward.back()) else {
            return Ok(false);
        };
        let mut staying = *self.walker;
        staying.moves[usize::from(draw)] = None;
        let (Tester { shim, controls }, at) = (self.tester, self.place.at);
        let probe = shim.probe(self.map(at, self.inland()), [draw, inward])?;
        Ok(staying.draws_per_step == [1; 8]
            && staying.carry == Carry::Nothing
            && controls.shows_most_escape(&probe, at)
            && probe.explained_by(&staying).is_some())
    }
}
