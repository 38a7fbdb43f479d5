//! Why even the simplest walks go wrong.
//!
//! Faults under different rules print the same here: a walk that takes land for a hazard, and one with a
//! limit of one step. A trace can tell them apart, by the code that runs between one draw and the next.

use itertools::chain;

use super::places::Steps;
use super::shim_build::{Halt, ShimBuild};
use super::tester::Tester;
use crate::assignments::island::evidence::maps::HAZARDS;
use crate::assignments::island::evidence::{BrokenBy, BrokenWalk, Probe};
use crate::assignments::island::model::Walker;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};

/// Tests whether every walk takes all its steps, whatever it steps on.
pub fn never_ends_early(tester: &Tester, steps: &Steps) -> Result<Option<BrokenWalk>, Halt> {
    let (shim, controls, coursework) = (tester.shim, &tester.controls, tester.shim.coursework());
    let [first, second] = &controls.none_escape;
    let (draws, length) = (first.draws(), first.draws() / u64::from(coursework.walks));
    let is_long = length > 8 && length.abs_diff(coursework.steps.into()) <= 1;
    let is_alike = |probe: &Probe| probe.draws() == draws;
    if steps.strays > 0 || !is_long || !is_alike(second) || !is_alike(&controls.all_escape) {
        return Ok(None);
    }
    // Two starts must take exactly twice the draws. If hazards did end walks, a walk across land would be longer.
    let across_land = controls.maps.line(Direction::East, &[Cell::Land]);
    if shim.probe(across_land, [2])?.draws() != 2 * draws {
        return Ok(None);
    }
    // A walk that never moves takes all its steps too, but its trace is the same on every map.
    let onto = |probe: &Probe| shim.step(&probe.given.map, &[2], 1);
    if onto(first)? == onto(&controls.all_escape)? {
        return Ok(None);
    }
    let place = steps.end_of_loop(&first.given.map, &[2], length as u32, length as u32 - 1)?;
    Ok(Some(BrokenWalk {
        probe: Probe {
            place,
            ..first.clone()
        },
        way: None,
        cause: Some(BrokenBy::NeverEndsEarly),
    }))
}

/// Looks for the cause when the tables are the same with bridges round the start as with hazards.
pub fn no_escape_shows(tester: &Tester, steps: &Steps) -> Result<BrokenWalk, Halt> {
    tester.shim.begin("find why no escape shows");
    let controls = &tester.controls;
    let escapes_anyway = controls.none_escape[0].number(0, controls.maps.centre()) > Some(0.0);
    let mut probe = match escapes_anyway {
        true => controls.none_escape[0].clone(),
        false => controls.all_escape.clone(),
    };
    tester.shim.locate(&mut probe)?;
    let mut cause = None;
    if probe.has_a_table() && probe.draws() > 0 {
        if steps.strays == 0 {
            cause = why_no_escape_shows(tester, escapes_anyway)?;
        }
        if cause.is_none() && !escapes_anyway && escapes_at_the_edge(tester)? {
            cause = Some(BrokenBy::EscapesAtTheEdge);
        }
        if cause != Some(BrokenBy::ForgetsPosition) {
            probe.place = steps.onto(Cell::Bridge, &[controls.maps.hazard], 4)?;
        }
    }
    Ok(BrokenWalk {
        probe,
        way: None,
        cause,
    })
}

/// Tests whether a walk escapes only when bridges lead it to the edge of the map.
fn escapes_at_the_edge(tester: &Tester) -> Result<bool, Halt> {
    let maps = tester.controls.maps;
    let escapes = |map, draw| {
        Ok::<_, Halt>(tester.shim.probe(map, [draw])?.number(0, maps.centre()) > Some(0.0))
    };
    let open = || maps.bridges_with([(maps.centre(), Cell::Land)]);
    Ok(!escapes(maps.two_rings_of_bridges(), 2)? && escapes(open(), 2)? && escapes(open(), 4)?)
}

fn why_no_escape_shows(tester: &Tester, escapes_anyway: bool) -> Result<Option<BrokenBy>, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let draws = |map| Ok::<_, Halt>(shim.probe(map, [2])?.draws());
    let no_ring = tester.controls.none_escape[0].draws();
    let one_ring = draws(maps.ring(Cell::Bridge))?;
    if one_ring > no_ring {
        // If walks go on from bridges, a second ring must add as many steps as the first ring did.
        let is_confirmed = draws(maps.two_rings_of_bridges())? == 2 * one_ring - no_ring;
        return Ok(is_confirmed.then_some(BrokenBy::WalksOnFromBridges));
    }
    // With more than two draws a walk, the walks cannot be reaching the hazards round the start.
    if no_ring > 2 * u64::from(shim.coursework().walks) {
        return Ok(forgets_position(tester)?.then_some(BrokenBy::ForgetsPosition));
    }
    let like_a_bridge = treated_like(shim, |kind| maps.ring(kind), Cell::Bridge, [2, 4])?;
    Ok(like_a_bridge.map(|hazard| match escapes_anyway {
        true => BrokenBy::TreatsAlike(hazard, Cell::Bridge),
        false => BrokenBy::TreatsAlike(Cell::Bridge, hazard),
    }))
}

/// Looks for the cause when no walk crosses a land cell to reach a bridge.
pub fn no_second_step(tester: &Tester, steps: &Steps, walker: &Walker) -> Result<BrokenWalk, Halt> {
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
    let cause = if steps.strays > 0 || !probe.has_a_table() {
        None
    } else if probe.draws() > 3 * controls.all_escape.draws() {
        forgets_position(tester)?.then_some(BrokenBy::ForgetsPosition)
    } else {
        // The land goes below the start, so that the start's walks come first and two different draws reach that land.
        let southward: Vec<_> = moves
            .iter()
            .filter(|(_, way)| way.offset().0 == 1)
            .map(|&(draw, _)| draw)
            .collect();
        let map = |kind| {
            let below = maps.row_below_centre().map(|at| (at, kind));
            maps.with(chain([(maps.centre(), Cell::Land)], below))
        };
        match southward[..] {
            [first, second, ..] => treated_like(shim, map, Cell::Land, [first, second])?,
            _ => None,
        }
        .map(|hazard| BrokenBy::TreatsAlike(Cell::Land, hazard))
    };
    if probe.has_a_table() && cause != Some(BrokenBy::ForgetsPosition) {
        probe.place = steps.onto(Cell::Land, &[maps.hazard], 4)?;
    }
    Ok(BrokenWalk {
        probe,
        way: Some(way),
        cause,
    })
}

/// Finds a hazard that the program treats like `kind`: a step onto either runs the same code, with both draws.
fn treated_like(
    shim: &ShimBuild,
    map: impl Fn(Cell) -> Map,
    kind: Cell,
    draws: [u8; 2],
) -> Result<Option<Cell>, Halt> {
    let first_steps = |kind| {
        Ok::<_, Halt>([
            shim.step(&map(kind), &[draws[0]], 1)?,
            shim.step(&map(kind), &[draws[1]], 1)?,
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

/// Tests whether each step begins at the start again. A walk that starts beside a corner should meet the edge in
/// its second step, and run other code there. If that step is just like the first, the walk has not moved.
fn forgets_position(tester: &Tester) -> Result<bool, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    let (bottom, right) = (maps.size.rows - 1, maps.size.cols - 1);
    let corners = [
        (7, [0, 0], [1, 1]),
        (3, [bottom, right], [bottom - 1, right - 1]),
    ];
    for (draw, corner, beside) in corners {
        let [corner, beside] = [corner, beside].map(|[row, col]| Position::new(row, col));
        let from = |start, number| shim.step(&maps.with([(start, Cell::Land)]), &[draw], number);
        let (at_edge, inland) = (from(corner, 1)?, from(beside, 1)?);
        let is_traced = !at_edge.is_empty() && !inland.is_empty();
        if !is_traced || inland != from(beside, 2)? || at_edge == inland {
            return Ok(false);
        }
    }
    Ok(true)
}
