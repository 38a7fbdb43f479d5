//! Which draw moves which way, and what each kind of cell does to a walk.

use itertools::iproduct;

use super::shim_build::Halt;
use super::tester::Tester;
use crate::assignments::island::evidence::maps::HAZARDS;
use crate::assignments::island::evidence::{Moves, WrongEffect, WrongMove};
use crate::assignments::island::model::{Effect, Walker};
use crate::assignments::shim::SYMBOLS;
use crate::grid::Direction;
use crate::island::Cell;

/// Finds which way each draw leads, and how many draws each move takes.
pub fn learn_moves(tester: &Tester, stray_draws: u64) -> Result<(Moves, [u32; 8]), Halt> {
    let mut found = [None; 8];
    for (symbol, slot) in (0..).zip(&mut found) {
        *slot = find_way(tester, symbol)?;
    }
    let ways = found.map(|found| found.map(|(way, _)| way));
    let mut wrong = (0..)
        .zip(ways)
        .find(|&(symbol, way)| way != Some(right_way(symbol)));
    // Other numbers with the same remainder must lead the same way.
    for symbol in
        iproduct!([2, 5], (8..SYMBOLS).step_by(8)).map(|(remainder, more)| remainder + more)
    {
        if wrong.is_none() {
            let way = find_way(tester, symbol)?.map(|(way, _)| way);
            wrong = (way != Some(right_way(symbol))).then_some((symbol, way));
        }
    }
    let first_wrong = wrong
        .map(|(symbol, way)| confirm_move(tester, symbol, way))
        .transpose()?;

    // Some programs call rand() in each test of an if-else chain. Their later moves take more draws.
    let counts = || found.iter().flatten().map(|&(_, draws)| draws);
    let fewest = counts().min().unwrap_or(0).max(1);
    let is_a_chain = stray_draws == 0
        && counts().all(|draws| draws.is_multiple_of(fewest) && draws <= 16 * fewest);
    let draws_per_step = found.map(|found| {
        found
            .filter(|_| is_a_chain)
            .map_or(1, |(_, draws)| (draws / fewest) as u32)
    });
    Ok((Moves { ways, first_wrong }, draws_per_step))
}

fn right_way(symbol: u8) -> Direction {
    Direction::ALL[usize::from(symbol % 8)]
}

/// Puts a bridge on each side of the start in turn, until the walks escape. Also gives that run's draws.
fn find_way(tester: &Tester, symbol: u8) -> Result<Option<(Direction, u64)>, Halt> {
    let maps = tester.controls.maps;
    for way in (0..8).map(|eighths| right_way(symbol).turned(eighths)) {
        let (escapes, probe) =
            tester.escapes(maps.line(way, &[Cell::Bridge]), maps.centre(), symbol)?;
        if escapes {
            return Ok(Some((way, probe.draws())));
        }
    }
    Ok(None)
}

/// Tries the wrong move again from a start off the diagonal, where a swap of row and column would show.
fn confirm_move(tester: &Tester, symbol: u8, way: Option<Direction>) -> Result<WrongMove, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let start = maps.size.clamped_step(maps.centre(), Direction::East);
    // Put the bridge where the move seemed to lead. If the move reached no neighbour, put bridges all round.
    let sides = Direction::ALL
        .into_iter()
        .filter(|&side| way.is_none_or(|way| way == side));
    let bridges = sides.map(|side| (maps.size.clamped_step(start, side), Cell::Bridge));
    let second = shim.probe(maps.with(bridges.chain([(start, Cell::Land)])), [symbol])?;
    let is_confirmed = match way {
        Some(_) => tester.controls.shows_escape(&second, start),
        None => !tester.controls.shows_most_escape(&second, start),
    };
    let mut probe = shim.probe(maps.line(right_way(symbol), &[Cell::Bridge]), [symbol])?;
    if tester.controls.shows_breakdown(&probe) {
        shim.locate(&mut probe)?;
    }
    let mut differs_for_same_remainder = false;
    for other in (symbol + 8..SYMBOLS)
        .step_by(8)
        .filter(|_| way.is_some() && symbol < 8)
    {
        differs_for_same_remainder |= find_way(tester, other)?.map(|(way, _)| way) != way;
    }
    Ok(WrongMove {
        symbol,
        way,
        differs_for_same_remainder,
        probe,
        is_confirmed,
    })
}

/// Looks for a move with which a walk crosses one land cell and reaches a bridge.
pub fn find_two_steps(tester: &Tester, walker: &Walker) -> Result<Option<(u8, Direction)>, Halt> {
    let maps = tester.controls.maps;
    for (draw, way) in walker.moves_south_east_first() {
        let map = maps.line(way, &[Cell::Land, Cell::Bridge]);
        let (escapes, _) = tester.escapes(map, maps.centre(), draw)?;
        if escapes {
            return Ok(Some((draw, way)));
        }
    }
    Ok(None)
}

/// Gives the wrong effects. Each is confirmed by walks that meet the cell from another side.
pub fn learn_effects(
    tester: &Tester,
    walker: &Walker,
    (draw, way): (u8, Direction),
    stray_draws: u64,
) -> Result<Vec<WrongEffect>, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let wrong = wrong_effects(tester, (draw, way), stray_draws)?;
    let other_move = walker
        .moves_south_east_first()
        .into_iter()
        .find(|&(_, other)| other != way);
    let again = match other_move.filter(|_| !wrong.is_empty()) {
        Some(other) => wrong_effects(tester, other, stray_draws)?,
        None => Vec::new(),
    };
    let with_probe = |(cell, effect): (Cell, Option<Effect>)| {
        let mut probe = shim.probe(maps.line(way, &[cell, Cell::Bridge]), [draw])?;
        if effect.is_none() {
            shim.locate(&mut probe)?;
        }
        Ok(WrongEffect {
            cell,
            effect,
            way,
            probe,
            is_confirmed: again.contains(&(cell, effect)),
        })
    };
    wrong.into_iter().map(with_probe).collect()
}

/// Puts each kind of cell all round the start, and then between the start and a bridge.
fn wrong_effects(
    tester: &Tester,
    (draw, way): (u8, Direction),
    stray_draws: u64,
) -> Result<Vec<(Cell, Option<Effect>)>, Halt> {
    let (shim, controls, maps) = (tester.shim, &tester.controls, tester.controls.maps);
    let mut rings = Vec::new();
    for kind in HAZARDS.into_iter().chain([Cell::Bridge]) {
        let (escapes, probe) = tester.escapes(maps.ring(kind), maps.centre(), draw)?;
        let stops = controls.stops_in_first_walks(&probe);
        rings.push((kind, escapes, stops, probe.draws()));
    }
    let fewest_draws = rings
        .iter()
        .filter(|&&(_, _, stops, _)| !stops)
        .map(|&(.., draws)| draws)
        .min();
    let mut wrong = Vec::new();
    for (kind, escapes, stops, draws) in rings {
        let takes_longer = stray_draws == 0 && Some(draws) > fewest_draws;
        let barred = || shim.probe(maps.line(way, &[kind, Cell::Bridge]), [draw]);
        let effect = match kind {
            _ if stops => None,
            // If the walk goes on from a bridge, a second bridge must make the walk longer still.
            Cell::Bridge if takes_longer && barred()?.draws() > draws => Some(Effect::Continues),
            Cell::Bridge => continue,
            _ if escapes => Some(Effect::Escapes),
            // Most walks must escape: a program that never resets its position gets a single walk past any hazard.
            _ if controls.shows_most_escape(&barred()?, maps.centre()) => Some(Effect::Continues),
            _ if takes_longer => Some(Effect::Bounces),
            _ => continue,
        };
        wrong.push((kind, effect));
    }
    Ok(wrong)
}
