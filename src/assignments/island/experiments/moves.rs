//! Which draw moves which way, and what each kind of cell does to a walk.

use super::maps::{HAZARDS, compass_name, picture};
use super::model::{Effect, Model};
use super::probe::Probe;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::assignments::shim::SYMBOLS;
use crate::grid::Direction;
use crate::island::Cell;
use crate::marking::MachineError;

/// Puts a bridge on each side of the start in turn, until a draw's walks escape.
pub fn learn_directions(
    probe: &Probe,
    model: &mut Model,
    sheet: &mut Sheet,
) -> Result<(), MachineError> {
    let (sea, centre) = (probe.sea, probe.sea.centre());
    for (symbol, right) in (0..).zip(Direction::ALL) {
        let mut found = None;
        for way in (0..8).map(|eighths| right.turned(eighths)) {
            if probe
                .escapes(&sea.line(way, &[Cell::Bridge]), centre, symbol)?
                .0
            {
                found = Some(way);
                break;
            }
        }
        model.moves[usize::from(symbol)] = found;
    }
    let wrong = (0..)
        .zip(Direction::ALL)
        .zip(model.moves)
        .find(|&((_, right), found)| found != Some(right));
    if let Some(((symbol, right), found)) = wrong.filter(|_| !probe.lab.gave_up()) {
        let all: Vec<_> = model
            .moves
            .iter()
            .map(|way| way.map_or("?", Direction::abbreviation))
            .collect();
        sheet.fail(Rule::Directions, format!(
            "With rand() % 8 always {symbol}, a right program moves {} onto this bridge:{}\nYours {}. For 0 to 7 it moves {}, where a right one moves N NE E SE S SW W NW. Take one rand() % 8 for each step; north is row - 1, and east is column + 1.",
            compass_name(right), picture(&sea.line(right, &[Cell::Bridge]), centre, 1),
            found.map_or("reaches none of the eight neighbours".into(), |way| format!("moves {}", compass_name(way))), all.join(" ")));
        return Ok(());
    }
    for (symbol, way) in model.known_moves().filter(|&(symbol, _)| symbol % 3 == 2) {
        let map = sea.line(way, &[Cell::Bridge]);
        for other in (symbol + 8..SYMBOLS).step_by(8) {
            if !probe.escapes(&map, centre, other)?.0 && !probe.lab.gave_up() {
                sheet.fail(Rule::Directions, format!(
                    "We made rand() return several numbers that each leave {symbol} when divided by 8. A right program moves {} for all of them. Yours does so for only some. Choose the move with rand() % 8, and nothing else.", compass_name(way)));
            }
        }
    }
    Ok(())
}

/// A move with which a walk crosses one land cell and reaches a bridge.
pub fn find_two_steps(
    probe: &Probe,
    model: &Model,
    sheet: &mut Sheet,
) -> Result<Option<(u8, Direction)>, MachineError> {
    let mut moves: Vec<_> = model.known_moves().collect();
    // Going east or south makes the centre the first start, which no earlier start can disturb.
    moves.sort_by_key(|&(_, way)| way.turned(-2) as u8);
    let mut first_try = None;
    for (symbol, way) in moves {
        let map = probe.sea.line(way, &[Cell::Land, Cell::Bridge]);
        let (escapes, seen) = probe.escapes(&map, probe.sea.centre(), symbol)?;
        if escapes {
            return Ok(Some((symbol, way)));
        }
        first_try.get_or_insert((map, way, seen));
    }
    if let Some((map, way, seen)) = first_try.filter(|(.., seen)| seen.has_a_table()) {
        let tried = format!(
            "With every move {}, a right program reaches this bridge in two steps:{}\nYours does not.",
            compass_name(way),
            picture(&map, probe.sea.centre(), 2)
        );
        if seen.draws() == 2 * probe.all_escape.draws() {
            sheet.fail(Rule::StepLimit, format!("{tried} It takes only one step in each walk. A walk on land must go on, for up to {} steps.", probe.lab.coursework().steps));
        } else if seen.draws() > 3 * probe.all_escape.draws() {
            sheet.fail(Rule::Directions, format!("{tried} Each step must begin where the one before ended: check that the new row and column are kept."));
        }
    }
    Ok(None)
}

/// Puts each hazard between the start and a bridge, then all round the start.
pub fn learn_effects(
    probe: &Probe,
    (symbol, way): (u8, Direction),
    model: &mut Model,
    counts_are_clean: bool,
    sheet: &mut Sheet,
) -> Result<(), MachineError> {
    let (sea, centre) = (probe.sea, probe.sea.centre());
    let mut rings = Vec::new();
    for kind in HAZARDS.into_iter().chain([Cell::Bridge]) {
        rings.push((kind, probe.escapes(&sea.ring(kind), centre, symbol)?));
    }
    let fewest = rings.iter().map(|(_, (_, seen))| seen.draws()).min();
    for (kind, (escapes, seen)) in rings {
        let takes_longer = counts_are_clean && Some(seen.draws()) > fewest;
        let barred = sea.line(way, &[kind, Cell::Bridge]);
        let (effect, what) = match kind {
            Cell::Bridge if takes_longer => (Effect::Continues, "walks on from it"),
            Cell::Bridge => continue,
            _ if escapes => (Effect::Escapes, "counts it as an escape"),
            // A program that begins each walk where the last one ended gets one walk past any hazard.
            _ if probe.shows_fully(&probe.lab.observe(&barred, &[symbol])?, centre) => {
                (Effect::Continues, "walks on, and reaches the bridge")
            }
            _ if takes_longer => (Effect::Bounces, "keeps taking steps"),
            _ => continue,
        };
        model.effects[kind as usize] = effect;
        sheet.fail(Rule::Hazards, format!(
            "With every move {}, the first step is onto {}:{}\nA right program ends the walk there. Yours {what}. After each step, end the walk on W, D, V or B, and count an escape only on B.",
            compass_name(way), kind.letter(), picture(&barred, centre, 2)));
    }
    sheet.pass(Rule::Hazards);
    Ok(())
}
