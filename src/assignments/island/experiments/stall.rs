//! Why even the simplest walks go wrong.
//!
//! Faults under different rules print the same here: a walk that takes land for a hazard, and one with a
//! limit of one step. A trace can tell them apart, by the code that runs between one draw and the next.

use super::lab::{Halt, Lab};
use super::probe::Prober;
use crate::assignments::island::evidence::maps::HAZARDS;
use crate::assignments::island::evidence::{Stall, StallCause};
use crate::assignments::island::model::Walker;
use crate::assignments::shim::{Event, Kind, StopAt};
use crate::grid::Position;
use crate::island::{Cell, Map};

/// No table tells a start ringed by bridges from one ringed by hazards.
pub fn no_escape_shows(prober: &Prober, idle_draws: u64) -> Result<Stall, Halt> {
    let probe = &prober.probe;
    let escapes_anyway = probe.none_escape[0]
        .seen
        .value(0, probe.sea.centre())
        .is_some_and(|percent| percent.value > 0.0);
    let mut trial = if escapes_anyway {
        &probe.none_escape[0]
    } else {
        &probe.all_escape
    }
    .clone();
    prober.lab.locate(&mut trial)?;
    let cause = match trial.seen.has_a_table() && trial.seen.draws() > 0 && idle_draws == 0 {
        true => why_no_escape_shows(prober, escapes_anyway)?,
        false => None,
    };
    Ok(Stall {
        trial,
        way: None,
        cause,
    })
}

fn why_no_escape_shows(prober: &Prober, escapes_anyway: bool) -> Result<Option<StallCause>, Halt> {
    let (lab, sea) = (prober.lab, prober.probe.sea);
    let draws = |map| Ok::<_, Halt>(lab.trial(map, [2])?.seen.draws());
    let [no_ring, one_ring] = [
        prober.probe.none_escape[0].seen.draws(),
        draws(sea.ring(Cell::Bridge))?,
    ];
    if one_ring > no_ring {
        // A second ring of bridges must then add as many steps again.
        let is_confirmed = draws(sea.two_rings_of_bridges())? == 2 * one_ring - no_ring;
        return Ok(is_confirmed.then_some(StallCause::WalksOnFromBridges));
    }
    // Walks of one step each have ended. Longer ones have met nothing that ends them.
    if no_ring > 2 * u64::from(lab.coursework().walks) {
        return Ok(forgets_position(prober)?.then_some(StallCause::ForgetsPosition));
    }
    let like_a_bridge = treated_like(lab, |kind| sea.ring(kind), Cell::Bridge, [2, 4])?;
    Ok(like_a_bridge.map(|hazard| match escapes_anyway {
        true => StallCause::TreatsAlike(hazard, Cell::Bridge),
        false => StallCause::TreatsAlike(Cell::Bridge, hazard),
    }))
}

/// No walk crosses a land cell to reach a bridge.
pub fn no_second_step(prober: &Prober, walker: &Walker, idle_draws: u64) -> Result<Stall, Halt> {
    let (lab, probe, sea) = (prober.lab, &prober.probe, prober.probe.sea);
    let moves = walker.moves_south_east_first();
    let Some(&(draw, way)) = moves.first() else {
        return Ok(Stall {
            trial: probe.all_escape.clone(),
            way: None,
            cause: None,
        });
    };
    let mut trial = lab.trial(sea.line(way, &[Cell::Land, Cell::Bridge]), [draw])?;
    lab.locate(&mut trial)?;
    let cause = if idle_draws > 0 || !trial.seen.has_a_table() {
        None
    } else if trial.seen.draws() > 3 * probe.all_escape.seen.draws() {
        forgets_position(prober)?.then_some(StallCause::ForgetsPosition)
    } else {
        // Land below the start can be reached by two different draws, and comes after the start in row order.
        let southward: Vec<_> = moves
            .iter()
            .filter(|(_, way)| way.offset().0 == 1)
            .map(|&(draw, _)| draw)
            .collect();
        let map = |kind| {
            sea.with(
                [(sea.centre(), Cell::Land)]
                    .into_iter()
                    .chain(sea.row_below_centre().map(|at| (at, kind))),
            )
        };
        match southward[..] {
            [one, other, ..] => treated_like(lab, map, Cell::Land, [one, other])?,
            _ => None,
        }
        .map(|hazard| StallCause::TreatsAlike(Cell::Land, hazard))
    };
    Ok(Stall {
        trial,
        way: Some(way),
        cause,
    })
}

/// A hazard after which the program runs the same code as after `kind`, with each of the two draws.
fn treated_like(
    lab: &Lab,
    map: impl Fn(Cell) -> Map,
    kind: Cell,
    draws: [u8; 2],
) -> Result<Option<Cell>, Halt> {
    let first_steps = |kind| {
        Ok::<_, Halt>([
            steps(lab, &map(kind), draws[0], 1)?,
            steps(lab, &map(kind), draws[1], 1)?,
        ])
    };
    let own = first_steps(kind)?;
    for hazard in HAZARDS {
        if own.iter().all(|steps| !steps.is_empty()) && first_steps(hazard)? == own {
            return Ok(Some(hazard));
        }
    }
    Ok(None)
}

/// A walk that heads for a corner from beside it meets the edge in its second step. This program runs other
/// code at the edge, and yet its second step is just like its first. The opposite corner confirms it.
fn forgets_position(prober: &Prober) -> Result<bool, Halt> {
    let (lab, sea) = (prober.lab, prober.probe.sea);
    let (bottom, right) = (sea.size.rows - 1, sea.size.cols - 1);
    let corners = [
        (7, [0, 0], [1, 1]),
        (3, [bottom, right], [bottom - 1, right - 1]),
    ];
    for (draw, corner, beside) in corners {
        let [corner, beside] = [corner, beside].map(|[row, col]| Position::new(row, col));
        let from = |start| steps(lab, &sea.with([(start, Cell::Land)]), draw, 2);
        let (at_edge, inland) = (from(corner)?, from(beside)?);
        if inland.len() < 2
            || inland[0] != inland[1]
            || at_edge.first().is_none_or(|first| *first == inland[0])
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The events after each of the first `count` draws, as far as the next. Empty if there is no trace.
fn steps(lab: &Lab, map: &Map, draw: u8, count: usize) -> Result<Vec<Vec<Event>>, Halt> {
    let log = lab.trace_trial(map, &[draw], StopAt::Draw(count as u32 + 1))?;
    let between_draws: Vec<_> = log.events.split(|event| event.kind == Kind::Draw).collect();
    Ok(match between_draws[..] {
        [_, ref steps @ .., _] if steps.len() == count && !steps[0].is_empty() => {
            steps.iter().map(|step| step.to_vec()).collect()
        }
        _ => Vec::new(),
    })
}
