//! What a program does at the border of the map.

use super::fit::{Fit, Trial, plan};
use super::maps::{compass_name, picture};
use super::model::{Carry, Model};
use super::probe::Probe;
use super::statistics::starts;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};
use crate::marking::{Finding, MachineError};

const ADVICE: &str =
    "Limit the row and the column separately, each to the map's own first and last.";

/// The middle of each side, then each corner, with its name and the way out of the map.
fn border_places(probe: &Probe) -> [(Position, &'static str, Direction); 8] {
    use Direction::*;
    let (middle, bottom, right) = (
        probe.sea.centre().row,
        probe.sea.size.rows - 1,
        probe.sea.size.cols - 1,
    );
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
    .map(|(row, col, name, out)| (Position::new(row, col), name, out))
}

/// `fit` comes with the step on which the program misses an escape, if it does.
pub fn judge(
    probe: &Probe,
    model: &Model,
    fit: Option<(&Fit, Option<u32>)>,
    sheet: &mut Sheet,
) -> Result<(), MachineError> {
    let mut coast_fault = None;
    if let Some((fit, missed_step)) = fit.filter(|(fit, _)| fit.is_sure) {
        coast_fault = try_coast(probe, fit, missed_step)?;
        // With a fixed number of steps for each start, the count of draws proves nothing.
        if coast_fault.is_none() && model.carry != Carry::Budget {
            sheet.pass(Rule::Edges);
            return Ok(());
        }
    }
    let mut walks_from_border = true;
    for place in border_places(probe) {
        walks_from_border &= try_place(probe, model, fit.is_some(), place, sheet)?;
    }
    if walks_from_border && !probe.lab.gave_up() {
        sheet.record(Rule::Edges, Finding::unless(coast_fault));
    }
    Ok(())
}

/// One run with land all round the border. The model, which has the right edge rule, should predict it.
fn try_coast(
    probe: &Probe,
    fit: &Fit,
    missed_step: Option<u32>,
) -> Result<Option<String>, MachineError> {
    let (map, script, coursework) = (
        probe.sea.coast(),
        plan(probe, 0).random_script(&fit.model),
        probe.lab.coursework(),
    );
    let trial = Trial {
        seen: probe.lab.observe(&map, &script)?,
        map,
        script,
        repeats: fit.model.draws_per_step,
    };
    let tried = "We put land all round the border, and chose the draws. Your walks are as expected inland, but";
    let Some(predicted) = trial.explained_by(&fit.model) else {
        // Some programs crash at any start with no escape, which is another rule's fault.
        let is_excused = !trial.seen.has_a_table()
            && !probe.none_escape.has_a_table()
            && probe.breakdown(&trial.seen).is_none();
        return Ok((!is_excused).then(|| format!("{tried} here they take another number of steps than a right program's. A move out of the map is still one step, with one draw. {ADVICE}")));
    };
    let is_right_inland = |table| {
        fit.confirmed.iter().all(|(trial, predicted)| {
            starts(&trial.seen, predicted, coursework, missed_step)
                .iter()
                .all(|start| start.is_right(table))
        })
    };
    let on_coast = starts(&trial.seen, &predicted, coursework, missed_step);
    let differs =
        |table| is_right_inland(table) && on_coast.iter().any(|start| !start.is_right(table));
    Ok(if differs(0) {
        Some(format!(
            "{tried} here other walks escape than a right program's. {ADVICE}"
        ))
    } else {
        differs(1).then(|| format!("{tried} here their mean length differs. A move out of the map still counts as a step, even when the explorer stays put."))
    })
}

/// Tries each move out of the map from one place, and the move onto it. False if no walk starts there.
fn try_place(
    probe: &Probe,
    model: &Model,
    is_fitted: bool,
    (place, name, out): (Position, &str, Direction),
    sheet: &mut Sheet,
) -> Result<bool, MachineError> {
    let (sea, size) = (probe.sea, probe.sea.size);
    let pair = |start, bridge| sea.with([(start, Cell::Land), (bridge, Cell::Bridge)]);
    let inland = size.clamped_step(place, out.back());
    if let Some((symbol, _)) = model.known_moves().find(|&(_, way)| way == out.back()) {
        let map = pair(place, inland);
        let (escapes, seen) = probe.escapes(&map, place, symbol)?;
        if !escapes && seen.has_a_table() && seen.draws() < probe.all_escape.draws() {
            sheet.fail(Rule::Starts, format!("We put the only land cell in {name}:{}\nA right program takes its walks from there. Yours does not. Loop over every row and every column, from 0.", picture(&map, place, 1)));
            return Ok(false);
        }
    }

    for (symbol, way) in model.known_moves() {
        if sheet.failed().contains(Rule::Edges) || probe.lab.gave_up() {
            break;
        }
        let mut fail = |start, map: &Map, from: &str, right: &str, yours: String, advice: &str| {
            sheet.fail(Rule::Edges, format!("With every draw {symbol} ({}) from {from}, a right program {right}:{}\n{yours} {advice}", compass_name(way), picture(map, start, 1)));
        };
        let (onto, target) = (pair(inland, place), size.clamped_step(place, way));
        let sliding = pair(place, target);
        let staying = pair(place, inland);
        if way == out {
            let (escapes, seen) = probe.escapes(&onto, inland, symbol)?;
            if !escapes {
                fail(
                    inland,
                    &onto,
                    &format!("beside {name}"),
                    "steps onto this bridge",
                    probe
                        .breakdown(&seen)
                        .unwrap_or("Yours does not, or does not count that step.".into()),
                    ADVICE,
                );
            }
        }
        if size.step(place, way).is_some() {
            continue;
        }
        if target != place {
            let (escapes, seen) = probe.escapes(&sliding, place, symbol)?;
            let slide = Direction::CARDINAL
                .into_iter()
                .find(|&side| size.step(place, side) == Some(target))
                .unwrap_or(way);
            if !escapes {
                let stayed =
                    is_fitted && stays_put(probe, model, &staying, place, symbol, out.back())?;
                let yours = probe.breakdown(&seen).unwrap_or(
                    if stayed {
                        "Yours stayed where it was."
                    } else {
                        "Yours does not reach the bridge."
                    }
                    .into(),
                );
                fail(
                    place,
                    &sliding,
                    name,
                    &format!("moves {}", compass_name(slide)),
                    yours,
                    ADVICE,
                );
            }
        } else if is_fitted && model.limit <= 2 * probe.lab.coursework().steps {
            let (escapes, seen) = probe.escapes(&staying, place, symbol)?;
            let trial = Trial {
                map: staying.clone(),
                script: vec![symbol],
                repeats: 2,
                seen,
            };
            if escapes
                || (trial.seen.has_a_table() && trial.explained_by(model).is_none())
                || probe.breakdown(&trial.seen).is_some()
            {
                let yours = probe.breakdown(&trial.seen).unwrap_or(
                    if escapes {
                        "Yours moves onto the bridge."
                    } else {
                        "Yours takes another number of steps."
                    }
                    .into(),
                );
                fail(
                    place,
                    &staying,
                    name,
                    "stays put until its steps run out",
                    yours,
                    "A move out of the map keeps the explorer where it is, and still counts as a step.",
                );
            }
        }
    }
    Ok(true)
}

/// Shown by following the move with one `inward`, to the bridge that `map` has there.
fn stays_put(
    probe: &Probe,
    model: &Model,
    map: &Map,
    start: Position,
    symbol: u8,
    inward: Direction,
) -> Result<bool, MachineError> {
    let Some((back, _)) = model.known_moves().find(|&(_, way)| way == inward) else {
        return Ok(false);
    };
    let mut staying = *model;
    staying.moves[usize::from(symbol)] = None;
    let trial = Trial {
        map: map.clone(),
        script: vec![symbol, back],
        repeats: 1,
        seen: probe.lab.observe(map, &[symbol, back])?,
    };
    Ok(model.draws_per_step == 1
        && model.carry == Carry::Nothing
        && probe.shows_fully(&trial.seen, start)
        && trial.explained_by(&staying).is_some())
}
