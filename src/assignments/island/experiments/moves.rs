//! Which draw moves which way, and what each kind of cell does to a walk.

use super::probe::Prober;
use crate::assignments::island::evidence::maps::HAZARDS;
use crate::assignments::island::evidence::{Moves, Trial};
use crate::assignments::island::model::{Effect, Walker};
use crate::assignments::shim::SYMBOLS;
use crate::grid::Direction;
use crate::island::Cell;
use crate::marking::MachineError;

/// Puts a bridge on each side of the start in turn, until a draw's walks escape.
pub fn learn_moves(prober: &Prober) -> Result<Moves, MachineError> {
    let sea = prober.probe.sea;
    let leads = |symbol, way| {
        Ok(prober
            .escapes(sea.line(way, &[Cell::Bridge]), sea.centre(), symbol)?
            .0)
    };
    let mut moves = Moves {
        ways: [None; 8],
        uneven_draw: None,
    };
    for (draw, right) in (0..).zip(Direction::ALL) {
        for way in (0..8).map(|eighths| right.turned(eighths)) {
            if leads(draw, way)? {
                moves.ways[usize::from(draw)] = Some(way);
                break;
            }
        }
    }
    if moves.ways == Direction::ALL.map(Some) {
        for (draw, offset) in itertools::iproduct!([2, 5], (8..SYMBOLS).step_by(8)) {
            if !leads(draw + offset, Direction::ALL[usize::from(draw)])? {
                moves.uneven_draw = Some(draw);
                break;
            }
        }
    }
    Ok(moves)
}

/// A draw and its way. Failing that, the first way that was tried, with its run.
type TwoSteps = Result<(u8, Direction), Option<(Direction, Trial)>>;

/// Looks for a move with which a walk crosses one land cell and reaches a bridge.
pub fn find_two_steps(prober: &Prober, walker: &Walker) -> Result<TwoSteps, MachineError> {
    let sea = prober.probe.sea;
    let mut moves: Vec<_> = walker.known_moves().collect();
    // Going east or south makes the centre the first start, which no earlier start can disturb.
    moves.sort_by_key(|&(_, way)| way.turned(-2) as u8);
    let mut first_try = None;
    for (draw, way) in moves {
        let (escapes, trial) = prober.escapes(
            sea.line(way, &[Cell::Land, Cell::Bridge]),
            sea.centre(),
            draw,
        )?;
        if escapes {
            return Ok(Ok((draw, way)));
        }
        first_try.get_or_insert((way, trial));
    }
    Ok(Err(first_try))
}

/// Puts each kind of cell all round the start, then between it and a bridge. Gives the wrong effects.
pub fn learn_effects(
    prober: &Prober,
    (draw, way): (u8, Direction),
    counts_are_clean: bool,
) -> Result<Vec<(Cell, Effect)>, MachineError> {
    let (sea, centre) = (prober.probe.sea, prober.probe.sea.centre());
    let mut rings = Vec::new();
    for kind in HAZARDS.into_iter().chain([Cell::Bridge]) {
        let (escapes, trial) = prober.escapes(sea.ring(kind), centre, draw)?;
        rings.push((kind, escapes, trial.seen.draws()));
    }
    let fewest_draws = rings.iter().map(|&(.., draws)| draws).min();
    let mut wrong = Vec::new();
    for (kind, escapes, draws) in rings {
        let takes_longer = counts_are_clean && Some(draws) > fewest_draws;
        let barred = || {
            prober
                .lab
                .trial(sea.line(way, &[kind, Cell::Bridge]), [draw])
        };
        let effect = match kind {
            Cell::Bridge if takes_longer => Effect::Continues,
            Cell::Bridge => continue,
            _ if escapes => Effect::Escapes,
            // A program that begins each walk where the last one ended gets one walk past any hazard.
            _ if prober.probe.shows_most_escape(&barred()?.seen, centre) => Effect::Continues,
            _ if takes_longer => Effect::Bounces,
            _ => continue,
        };
        wrong.push((kind, effect));
    }
    Ok(wrong)
}
