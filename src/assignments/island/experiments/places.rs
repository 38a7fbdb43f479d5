//! Finds the line behind a fault. We either compare the traces of a wrong step and a right step, or find
//! the call that printed the first wrong byte.

use super::shim_build::{Halt, ShimBuild};
use crate::assignments::island::evidence::maps::{HAZARDS, TestMaps};
use crate::assignments::island::evidence::{CaseRun, LastStep, Probe, WalkEvidence};
use crate::assignments::island::model::{Carry, Spare, Walker};
use crate::assignments::island::reading::{
    first_misplaced_byte, first_wrong_byte, offset_of_number,
};
use crate::assignments::shim::{Arrow, Draws, Step, StopAt};
use crate::grid::Direction;
use crate::island::{Cell, Map};
use crate::marking::{MachineError, Place};

const PRINTS_FIRST_ERROR: &str = "This call prints the first thing that is wrong:";

/// Finds the call that printed a wrong error report, or else the lines at which the run ended.
pub fn of_ending(shim: &ShimBuild, case: &CaseRun) -> Result<Place, MachineError> {
    let (file, draws) = (case.given.file.as_deref(), shim.real_draws());
    let (printed, right) = (
        &case.run.stdout[..],
        case.given.expected.output().as_bytes(),
    );
    if case.is_valid() || case.run.status().is_none() {
        return shim.last_lines(file, draws, &case.run);
    }
    let stop = match printed {
        [] => StopAt::Stderr(0),
        _ => StopAt::Stdout(first_wrong_byte(printed, right)),
    };
    let caption = match printed == right {
        true => "The status is set after this call:",
        false => PRINTS_FIRST_ERROR,
    };
    Ok(Place {
        lines: shim.call_at(file, draws, stop)?,
        caption,
    })
}

/// `right` is the right output for the probe's map.
pub fn of_layout(shim: &ShimBuild, probe: &Probe, right: &str) -> Result<Place, MachineError> {
    let offset = first_misplaced_byte(&probe.run.stdout, right).filter(|_| probe.has_a_table());
    printing(shim, probe, offset, PRINTS_FIRST_ERROR)
}

/// The call that printed the number for one cell, which is given by its index in the map.
pub fn of_number(
    shim: &ShimBuild,
    probe: &Probe,
    table: usize,
    cell: usize,
) -> Result<Place, MachineError> {
    let cells = shim.coursework().size.cells();
    let offset = offset_of_number(&probe.run.stdout, table * cells + cell, 3 * cells);
    let caption = "The number is printed here. The slip is here, or where the number is stored:";
    printing(shim, probe, offset, caption)
}

fn printing(
    shim: &ShimBuild,
    probe: &Probe,
    offset: Option<usize>,
    caption: &'static str,
) -> Result<Place, MachineError> {
    let file = shim.workarounds.form.file(&probe.given.map);
    let draws = Draws::Script(&probe.given.script);
    let lines = offset.map(|at| shim.call_at(Some(&file), draws, StopAt::Stdout(at)));
    Ok(Place {
        lines: lines.transpose()?.unwrap_or_default(),
        caption,
    })
}

/// Compares a program's steps. `strays` counts its draws on a map with no land.
pub struct Steps<'a> {
    pub shim: &'a ShimBuild<'a>,
    pub maps: TestMaps,
    pub strays: u64,
}

impl Steps<'_> {
    /// Traces the first step from the map's first land cell. The trace is empty if other cells take draws too.
    fn first(&self, map: &Map, draw: u8) -> Result<Step, MachineError> {
        match self.strays {
            0 => self.shim.step(map, &[draw], 1),
            _ => Ok(Step::default()),
        }
    }

    /// Finds the line of the loop's condition. The loop ends after draw `last`, and goes on after draw `earlier`.
    pub fn end_of_loop(
        &self,
        map: &Map,
        script: &[u8],
        last: u32,
        earlier: u32,
    ) -> Result<Place, MachineError> {
        let step = self.shim.step(map, script, last)?;
        let parting = step.parts_from(&[self.shim.step(map, script, earlier)?]);
        let arrow = Arrow::Test("Your loop stops at this test:");
        let mut place = step.place(self.shim.context.builds, parting, arrow)?;
        place.lines.truncate(1);
        Ok(place)
    }

    /// Finds the test that treats `cell` differently from the `others`.
    pub fn onto(&self, cell: Cell, others: &[Cell], draw: u8) -> Result<Place, MachineError> {
        let onto = |&cell: &Cell| self.first(&self.map_for(cell), draw);
        let step = onto(&cell)?;
        let others = others.iter().map(onto).collect::<Result<Vec<_>, _>>()?;
        let arrow = Arrow::Test("This test tells that cell from the others:");
        step.place(self.shim.context.builds, step.parts_from(&others), arrow)
    }

    /// Puts `cell` below the centre. Land above the centre would be walked from first.
    fn map_for(&self, cell: Cell) -> Map {
        let below = self.maps.row_below_centre().map(|at| (at, cell));
        self.maps
            .with(below.chain([(self.maps.centre(), Cell::Land)]))
    }

    /// Finds where the trace of a wrong move first differs from the traces of `right_draws`. All these moves aim at a hazard.
    fn of_move(
        &self,
        wrong: Step,
        right_draws: &[u8],
        south: Option<u8>,
        arrow: Arrow,
    ) -> Result<Place, MachineError> {
        let inland = self.maps.ring(self.maps.hazard);
        let right: Result<Vec<_>, _> = right_draws
            .iter()
            .map(|&draw| self.first(&inland, draw))
            .collect();
        let mut parting = wrong.parts_from(&right?);
        // After a wrong move, the traces may first differ at the cell's test, which is only a symptom.
        if let (Some(found), Some(draw)) = (parting, south) {
            let onto = |cell| self.first(&self.map_for(cell), draw);
            let (land, bridge) = (onto(Cell::Land)?, onto(Cell::Bridge)?);
            let hazard = onto(self.maps.hazard)?;
            let tests = [land.parts_from(&[bridge]), land.parts_from(&[hazard])];
            parting.take_if(|_| tests.iter().flatten().any(|cell| cell.test == found.test));
        }
        wrong.place(self.shim.context.builds, parting, arrow)
    }

    /// Finds the line for each fault of the walk that the experiments found.
    pub fn locate(&self, evidence: &mut WalkEvidence, walker: &Walker) -> Result<(), Halt> {
        let (maps, coursework) = (self.maps, self.shim.coursework());
        let southward = walker.known_moves().find(|(_, way)| way.offset().0 == 1);
        let south = southward.map(|(draw, _)| draw);
        // If the program refused the map, the line of that refusal is shown instead.
        let improve = |probe: &mut Probe, mut place: Place| {
            if probe.run.status().is_none() || probe.place.lines.is_empty() {
                place.lines.append(&mut probe.place.lines);
                probe.place = place;
            }
        };
        if let Some(moves) = &mut evidence.moves
            && let Some(wrong) = &mut moves.first_wrong
        {
            let is_right =
                |&(draw, way): &(u8, Direction)| Direction::ALL[usize::from(draw)] == way;
            let right: Vec<_> = walker
                .known_moves()
                .filter(is_right)
                .map(|(draw, _)| draw)
                .collect();
            let step = self.first(&maps.ring(maps.hazard), wrong.symbol)?;
            improve(
                &mut wrong.probe,
                self.of_move(step, &right, south, Arrow::Branch)?,
            );
        }
        if let Some(wrong) = evidence.edges.wrong_moves.first_mut() {
            let draw = wrong.probe.given.script[0];
            let step = self.first(&maps.with([(wrong.start, Cell::Land)]), draw)?;
            let place = self.of_move(step, &[draw], south, Arrow::Symptom)?;
            wrong.probe.place.caption =
                "This may be only where the fault shows, so look at the move before it too:";
            improve(&mut wrong.probe, place);
        }
        let mut working = HAZARDS.to_vec();
        working.retain(|&hazard| !evidence.has_wrong_effect_for(hazard));
        if working.is_empty() {
            working.push(Cell::Land);
        }
        for wrong in evidence.wrong_effects.iter_mut().flatten() {
            let place = self.onto(wrong.cell, &working, south.unwrap_or(4))?;
            improve(&mut wrong.probe, place);
        }

        let Some(fit) = evidence.fit().cloned() else {
            return Ok(());
        };
        for table in (0..3).filter(|&table| fit.is_mirrored(table, coursework)) {
            evidence.mirrored[table] = Some(of_number(self.shim, &fit.confirmed[0].0, table, 0)?);
        }
        let Walker {
            walks,
            limit,
            carry,
            ..
        } = fit.walker;
        // Draws are counted as steps below, so each step must take one.
        let (Some((there, way)), 0, [1, 1, 1, 1, 1, 1, 1, 1], Spare::None) =
            (southward, self.strays, walker.draws_per_step, walker.spare)
        else {
            return Ok(());
        };
        if (walks != coursework.walks || carry == Carry::Budget) && walks > 1 {
            evidence.end_of_walks =
                self.end_of_loop(&maps.ring(Cell::Bridge), &[there], walks, walks - 1)?;
        }
        let is_wrong = limit != coursework.steps || fit.last_step != LastStep::Right;
        if let Some(back) = walker
            .draw_for(way.back())
            .filter(|_| is_wrong && carry == Carry::Nothing)
        {
            let last = match limit {
                Walker::NO_LIMIT => coursework.steps,
                limit => limit,
            };
            let map = maps.line(way, &[Cell::Land]);
            evidence.end_of_walk =
                self.end_of_loop(&map, &[there, back], last, last.saturating_sub(2))?;
        }
        Ok(())
    }
}
