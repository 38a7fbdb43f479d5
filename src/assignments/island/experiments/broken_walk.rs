//! Why even the simplest walks go wrong.
//!
//! Faults under different rules print the same here: a walk that takes land for a hazard, and one with a
//! limit of one step. A trace can tell them apart, by the code that runs between one draw and the next.

use super::shim_build::{Halt, ShimBuild};
use super::tester::Tester;
use crate::assignments::island::evidence::maps::HAZARDS;
use crate::assignments::island::evidence::{BrokenBy, BrokenWalk};
use crate::assignments::island::model::Walker;
use crate::assignments::shim::{Event, Kind, StopAt};
use crate::grid::Position;
use crate::island::{Cell, Map};

/// Looks for the cause when the tables are the same with bridges round the start as with hazards.
pub fn no_escape_shows(tester: &Tester, stray_draws: u64) -> Result<BrokenWalk, Halt> {
    tester.shim.begin("find why no escape shows");
    let controls = &tester.controls;
    let escapes_anyway = controls.none_escape[0]
        .value(0, controls.maps.centre())
        .is_some_and(|percent| percent.value > 0.0);
    let mut probe = if escapes_anyway {
        &controls.none_escape[0]
    } else {
        &controls.all_escape
    }
    .clone();
    tester.shim.locate(&mut probe)?;
    let cause = match probe.has_a_table() && probe.draws() > 0 && stray_draws == 0 {
        true => why_no_escape_shows(tester, escapes_anyway)?,
        false => None,
    };
    Ok(BrokenWalk {
        probe,
        way: None,
        cause,
    })
}

fn why_no_escape_shows(tester: &Tester, escapes_anyway: bool) -> Result<Option<BrokenBy>, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let draws = |map| Ok::<_, Halt>(shim.probe(map, [2])?.draws());
    let [no_ring, one_ring] = [
        tester.controls.none_escape[0].draws(),
        draws(maps.ring(Cell::Bridge))?,
    ];
    if one_ring > no_ring {
        // A second ring of bridges must then add as many steps again.
        let is_confirmed = draws(maps.two_rings_of_bridges())? == 2 * one_ring - no_ring;
        return Ok(is_confirmed.then_some(BrokenBy::WalksOnFromBridges));
    }
    // Walks of one step each have ended. Longer walks have met no cell that ends a walk.
    if no_ring > 2 * u64::from(shim.coursework().walks) {
        return Ok(forgets_position(tester)?.then_some(BrokenBy::ForgetsPosition));
    }
    let like_a_bridge = treated_like(shim, |kind| maps.ring(kind), Cell::Bridge, [2, 4])?;
    Ok(like_a_bridge.map(|hazard| match escapes_anyway {
        true => BrokenBy::TreatsAlike(hazard, Cell::Bridge),
        false => BrokenBy::TreatsAlike(Cell::Bridge, hazard),
    }))
}

/// No walk crosses a land cell to reach a bridge.
pub fn no_second_step(
    tester: &Tester,
    walker: &Walker,
    stray_draws: u64,
) -> Result<BrokenWalk, Halt> {
    let (shim, controls, maps) = (tester.shim, &tester.controls, tester.controls.maps);
    shim.begin("find why no walk takes a second step");
    let moves = walker.moves_south_east_first();
    let Some(&(draw, way)) = moves.first() else {
        return Ok(BrokenWalk {
            probe: controls.all_escape.clone(),
            way: None,
            cause: None,
        });
    };
    let mut probe = shim.probe(maps.line(way, &[Cell::Land, Cell::Bridge]), [draw])?;
    shim.locate(&mut probe)?;
    let cause = if stray_draws > 0 || !probe.has_a_table() {
        None
    } else if probe.draws() > 3 * controls.all_escape.draws() {
        forgets_position(tester)?.then_some(BrokenBy::ForgetsPosition)
    } else {
        // Land below the start can be reached by two different draws, and comes after the start in row order.
        let southward: Vec<_> = moves
            .iter()
            .filter(|(_, way)| way.offset().0 == 1)
            .map(|&(draw, _)| draw)
            .collect();
        let map = |kind| {
            maps.with(
                [(maps.centre(), Cell::Land)]
                    .into_iter()
                    .chain(maps.row_below_centre().map(|at| (at, kind))),
            )
        };
        match southward[..] {
            [one, other, ..] => treated_like(shim, map, Cell::Land, [one, other])?,
            _ => None,
        }
        .map(|hazard| BrokenBy::TreatsAlike(Cell::Land, hazard))
    };
    Ok(BrokenWalk {
        probe,
        way: Some(way),
        cause,
    })
}

/// A hazard after which the program runs the same code as after `kind`, with each of the two draws.
fn treated_like(
    shim: &ShimBuild,
    map: impl Fn(Cell) -> Map,
    kind: Cell,
    draws: [u8; 2],
) -> Result<Option<Cell>, Halt> {
    let first_steps = |kind| {
        Ok::<_, Halt>([
            steps(shim, &map(kind), draws[0], 1)?,
            steps(shim, &map(kind), draws[1], 1)?,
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
fn forgets_position(tester: &Tester) -> Result<bool, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let (bottom, right) = (maps.size.rows - 1, maps.size.cols - 1);
    let corners = [
        (7, [0, 0], [1, 1]),
        (3, [bottom, right], [bottom - 1, right - 1]),
    ];
    for (draw, corner, beside) in corners {
        let [corner, beside] = [corner, beside].map(|[row, col]| Position::new(row, col));
        let from = |start| steps(shim, &maps.with([(start, Cell::Land)]), draw, 2);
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
fn steps(shim: &ShimBuild, map: &Map, draw: u8, count: usize) -> Result<Vec<Vec<Event>>, Halt> {
    let log = shim.trace_script(map, &[draw], StopAt::Draw(count as u32 + 1))?;
    let between_draws: Vec<_> = log.events.split(|event| event.kind == Kind::Draw).collect();
    Ok(match between_draws[..] {
        [_, ref steps @ .., _] if steps.len() == count && !steps[0].is_empty() => {
            steps.iter().map(|step| step.to_vec()).collect()
        }
        _ => Vec::new(),
    })
}
