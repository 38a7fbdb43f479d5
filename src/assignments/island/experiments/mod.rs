//! The rules of the walk, tested by choosing what `rand()` returns.
//!
//! Each stage learns something that the later ones are designed around, so that one slip is charged
//! to one rule. A rule that no stage could decide is left undecided in the sheet.

mod budget;
mod constants;
mod edges;
mod fit;
mod formulas;
mod lab;
mod loops;
mod maps;
mod model;
mod moves;
mod plan;
mod probe;
mod statistics;

pub use lab::{FileForm, Lab, Observation, read_tables};

use self::fit::Trial;
use self::maps::{FAR_BRIDGE, Sea};
use self::model::Model;
use self::probe::{EVERY_MOVE, Probe};
use super::reading::Reading;
use super::rule::Rule;
use super::sheet::Sheet;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};
use crate::marking::MachineError;
use crate::text::decode;

/// A run that few faults can spoil: every walk escapes, and none comes near an edge.
pub fn gentle_run(lab: &Lab) -> Result<(Map, Observation), MachineError> {
    let sea = Sea {
        size: lab.coursework().size,
        hazard: Cell::Water,
    };
    let mut cells = sea.ring(Cell::Bridge).cells().clone();
    // A second start shows a program that seeds for each.
    cells[sea.size.clamped_step(sea.centre(), Direction::SouthEast)] = Cell::Land;
    let map = Map::new(cells);
    let seen = lab.observe(&map, &[7])?;
    Ok((map, seen))
}

pub fn test_the_walk(lab: &mut Lab, sheet: &mut Sheet) -> Result<(), MachineError> {
    let no_land = Sea {
        size: lab.coursework().size,
        hazard: Cell::Water,
    }
    .no_land();
    let mut idle = lab.observe(&no_land, EVERY_MOVE)?;
    if is_transposed(&no_land, &idle) {
        sheet.fail(Rule::Layout, format!("We put a bridge at row {}, column {}. Yours prints its probability at row {1}, column {0}. Print each table a row at a time, in the same order as the map's file.", FAR_BRIDGE.row, FAR_BRIDGE.col));
        (lab.is_transposed, sheet.layout_spoils_numbers) = (true, true);
        idle = lab.observe(&no_land, EVERY_MOVE)?;
    }
    if misreads(&no_land, &idle, lab) {
        sheet.fail(Rule::Layout, "Its copy of our map has other letters than the file, and its probabilities do not follow our map either. Check how you read the file: each letter is followed by a space or a newline.");
        sheet.block(Rule::OF_THE_WALK, Rule::Layout);
        sheet.layout_spoils_numbers = true;
        return Ok(());
    }
    if idle.draws() > 0 {
        sheet.fail(Rule::Starts, format!("We gave it a map with no land. A right program never calls rand() there. Yours calls it {} times, which changes the random numbers of every later start. Walk only from L, and store fixed values for B, W, D and V.", idle.draws()));
    }
    let Some(probe) = &Probe::calibrate(lab, sheet)? else {
        return Ok(());
    };

    let mut model = Model::right(lab.coursework());
    moves::learn_directions(probe, &mut model, sheet)?;
    let mut fit = None;
    if let Some((symbol, way)) = moves::find_two_steps(probe, &model, sheet)? {
        moves::learn_effects(probe, (symbol, way), &mut model, idle.draws() == 0, sheet)?;
        let mut trials = Vec::new();
        for map in [
            probe.sea.ring(Cell::Bridge),
            probe.sea.line(way, &[Cell::Land, Cell::Bridge]),
            no_land.clone(),
        ] {
            let seen = lab.observe(&map, &[symbol])?;
            if trials.is_empty() || seen.has_a_table() {
                trials.push(Trial {
                    map,
                    script: vec![symbol],
                    repeats: u32::MAX,
                    seen,
                });
            }
        }
        fit = fit::fit(probe, model, trials, idle.draws())?
            .map(|fit| budget::refine(fit, lab.coursework()));
    }

    let mut missed_step = None;
    if let Some(fit) = &fit {
        loops::judge(probe, fit, sheet);
        missed_step = statistics::judge(fit, lab.coursework(), sheet);
        model = fit.model;
    } else if sheet
        .first_failed([Rule::Starts, Rule::Hazards, Rule::Directions])
        .is_none()
    {
        loops::judge_count(probe, sheet);
    }
    if !lab.gave_up() {
        sheet.pass(Rule::Directions);
    }
    if model.known_moves().next().is_some() {
        edges::judge(
            probe,
            &model,
            fit.as_ref().map(|fit| (fit, missed_step)),
            sheet,
        )?;
    }

    let on_islet = || fit.iter().flat_map(|fit| &fit.confirmed);
    let dead_ends = on_islet().flat_map(|(trial, predicted)| {
        let is_dead_end = |&at: &Position| {
            predicted.tallies[at].escapes.is_empty() && !predicted.tallies[at].failures.is_empty()
        };
        trial
            .map
            .size()
            .positions()
            .filter(is_dead_end)
            .map(|at| (&trial.seen, at))
    });
    constants::judge_no_escape(probe, dead_ends, sheet);
    constants::judge_non_land(probe, &no_land, &idle, sheet);
    on_islet()
        .for_each(|(trial, _)| constants::judge_non_land(probe, &trial.map, &trial.seen, sheet));
    Ok(())
}

/// A program that works on another map than ours would fail every experiment, whatever its walks.
fn misreads(map: &Map, seen: &Observation, lab: &Lab) -> bool {
    let copy = Reading::new(&decode(&seen.run.stdout), lab.coursework()).map_letters();
    let bridges_show = map.size().positions().all(|at| {
        seen.value(0, at)
            .is_none_or(|percent| (percent.value > 0.0) == (map.cells()[at] == Cell::Bridge))
    });
    !lab.is_transposed
        && !bridges_show
        && !copy.is_empty()
        && !copy
            .chars()
            .eq(map.cells().cells().iter().map(|cell| cell.letter()))
}

fn is_transposed(map: &Map, seen: &Observation) -> bool {
    let percent = |at| seen.value(0, at).map(|printed| printed.value);
    map.size().rows == map.size().cols
        && percent(FAR_BRIDGE) == Some(0.0)
        && percent(Position::new(FAR_BRIDGE.col, FAR_BRIDGE.row)) == Some(100.0)
}
