//! Finds the walker that predicts exactly how often a program calls `rand()`.
//!
//! The simplest walker that fits every run so far is given a script of its own. If the program then
//! does something else, that run rules the walker out, and the search goes on.

use enumset::EnumSet;
use itertools::{Itertools, chain, iproduct};

use super::plan::Plan;
use super::shim_build::Halt;
use super::tester::Tester;
use crate::assignments::island::evidence::{Fit, LastStep, Probe};
use crate::assignments::island::model::{Carry, Effect, Order, Simulation, Spare, Walker};
use crate::grid::Direction;
use crate::island::Cell;

const MOST_ROUNDS: u64 = 12;
/// One run can agree with a wrong walker by luck.
const CONFIRMATIONS: usize = 2;
/// Bounds the search at about a second. A count, unlike a clock, gives one answer everywhere.
const MOST_SIMULATED_DRAWS: u64 = 150_000_000;

/// `known` has the program's moves and effects. `draw` moves in the direction `way`, and can cross land.
/// `landless` is a run on a map with no land. If no walker fits, the error holds a run that we could not explain.
pub fn fit(
    tester: &Tester,
    known: Walker,
    (draw, way): (u8, Direction),
    landless: &Probe,
) -> Result<Result<Fit, Probe>, Halt> {
    let (shim, maps) = (tester.shim, tester.controls.maps);
    // Each of these runs repeats one draw, so it suits any walker.
    let mut simple = vec![shim.probe(maps.ring(Cell::Bridge), [draw])?];
    for map in [
        maps.line(way, &[Cell::Land, Cell::Bridge]),
        landless.given.map.clone(),
    ] {
        simple.extend(Some(shim.probe(map, [draw])?).filter(|probe| probe.has_a_table()));
    }
    // These runs are counterexamples to earlier walkers. The newest is tried first.
    let mut refuting: Vec<(Walker, Probe)> = Vec::new();
    let mut work = 0;
    let mut fits = |walker: &Walker, refuting: &[(Walker, Probe)]| {
        // A walker that draws several times in a step can be ruled out only by a script that was written for it.
        let suitable = refuting.iter().rev().filter(|(author, _)| {
            author.draws_per_step == walker.draws_per_step || walker.draws_per_step == [1; 8]
        });
        simple
            .iter()
            .chain(suitable.map(|(_, probe)| probe))
            .all(|probe| {
                work += probe.draws();
                work < MOST_SIMULATED_DRAWS && probe.explained_by(walker).is_some()
            })
    };
    // The step limit affects the simple runs only if some bridge or hazard does not end a walk.
    let limit_shows = Cell::ALL[1..]
        .iter()
        .any(|&kind| matches!(known.effect(kind), Effect::Continues | Effect::Bounces));
    let mut rounds = 0..MOST_ROUNDS;
    let mut unexplained = simple
        .iter()
        .find(|probe| probe.explained_by(&known).is_none())
        .cloned();
    'search: for shape in shapes(known, &simple[0], landless) {
        if !limit_shows && !matches!(shape.carry, Carry::Steps { .. }) && !fits(&shape, &[]) {
            continue;
        }
        for walker in limits_and_orders(shape) {
            let mut confirmed = Vec::new();
            while !confirmed.is_empty() || fits(&walker, &refuting) {
                let Some(seed) = rounds.next() else {
                    break 'search;
                };
                let map = maps.inland();
                let script = Plan::new(tester, seed).script(&walker, &map);
                let probe = shim.probe(map, script)?;
                let Some(prediction) = probe.explained_by(&walker) else {
                    unexplained.get_or_insert_with(|| probe.clone());
                    // A script for the wrong walker may leave a start with no escape, and crash the program.
                    refuting.extend(probe.has_a_table().then_some((walker, probe)));
                    break;
                };
                confirmed.push((probe, prediction));
                if confirmed.len() == CONFIRMATIONS {
                    let first_seed = seed + 1 - CONFIRMATIONS as u64;
                    return Ok(Ok(Fit {
                        walker,
                        is_sure: true,
                        last_step: LastStep::Right,
                        confirmed,
                        first_seed,
                        repeat: None,
                    }));
                }
            }
        }
    }
    Ok(Err(unexplained.unwrap_or_else(|| simple.swap_remove(0))))
}

/// The ways in which a program may draw for starts that are not land, the likeliest first.
fn habits_at_other_cells(known: Walker, landless: &Probe) -> Vec<Walker> {
    let (others, strays) = (!EnumSet::only(Cell::Land), landless.draws());
    if strays == 0 {
        return vec![known];
    }
    let subsets = others.iter().powerset().skip(1).map(EnumSet::from_iter);
    let subsets = subsets.collect_vec().into_iter().rev();
    let is_like_land = |&kind: &Cell| known.effect(kind) == Effect::Continues;
    let like_land = others.iter().filter(is_like_land).collect();
    let walking = chain([like_land], subsets.clone()).map(|kinds| Walker {
        walks_from: kinds | Cell::Land,
        ..known
    });
    let standing = (subsets.clone()).map(|draws_on| Walker { draws_on, ..known });
    let in_each_walk = chain(walking, standing).filter(|_| 2 * strays > known.walks.into());
    let at_each_start = chain([EnumSet::all()], subsets).filter_map(|draws_first| {
        let cells = landless.given.map.cells().cells().iter();
        let count = cells.filter(|&&cell| draws_first.contains(cell)).count() as u64;
        let draws_before = strays
            .checked_div(count)
            .filter(|&each| each * count == strays)?;
        Some(Walker {
            draws_first,
            draws_before,
            ..known
        })
    });
    let at_the_beginning = Walker { strays, ..known };
    chain!(in_each_walk, at_each_start, [at_the_beginning]).collect()
}

/// Lists every way to loop and to draw that we know of. Those with the right number of walks come first.
fn shapes(known: Walker, ringed: &Probe, landless: &Probe) -> Vec<Walker> {
    let starts = habits_at_other_cells(known, landless);
    let variants = |walker: Walker| {
        let spares = [Spare::None, Spare::First, Spare::Last, Spare::AfterStopping]
            .map(|spare| Walker { spare, ..walker });
        let positions = [(true, true), (true, false), (false, true)]
            .map(|(row, col)| Carry::Position { row, col });
        let steps = iproduct!([false, true], [true, false]).map(|(across_starts, with_last)| {
            Carry::Steps {
                across_starts,
                with_last,
            }
        });
        let carries = iproduct!(positions.into_iter().chain(steps), [false, true]).map(
            move |(carry, looks_first)| Walker {
                carry,
                looks_first,
                ..walker
            },
        );
        let twice = Walker {
            draws_per_step: walker.draws_per_step.map(|draws| 2 * draws),
            ..walker
        };
        spares
            .into_iter()
            .chain([
                twice,
                Walker {
                    carry: Carry::Budget,
                    ..walker
                },
            ])
            .chain(carries)
    };
    let usual: Vec<_> = starts.into_iter().flat_map(variants).collect();
    let recounted = usual.iter().filter_map(|&walker| {
        let once = Simulation::new(
            Walker {
                walks: 1,
                strays: 0,
                ..walker
            },
            &ringed.given.map,
        );
        let one_walk = once.predict(&ringed.given.script, ringed.draws())?.draws;
        let walks = u32::try_from(
            ringed
                .draws()
                .checked_sub(walker.strays)?
                .checked_div(one_walk)?,
        )
        .ok()?;
        (walks != walker.walks && walks > 0).then_some(Walker { walks, ..walker })
    });
    let mut shapes = chain(usual.iter().copied(), recounted).collect_vec();
    if landless.draws() > 0 {
        // A count of steps that is carried over must be tried with every limit, which could use up the search.
        shapes.sort_by_key(|shape| matches!(shape.carry, Carry::Steps { .. }));
    }
    shapes
}

/// The walker with every limit and order, the right ones first.
pub fn limits_and_orders(shape: Walker) -> impl Iterator<Item = Walker> {
    use Order::*;
    let mut limits: Vec<_> = (1..=Walker::longest_limit(shape.limit))
        .chain([Walker::NO_LIMIT])
        .collect();
    limits.sort_by_key(|limit| limit.abs_diff(shape.limit));
    limits.into_iter().flat_map(move |limit| {
        [Rows, Columns, Backwards, BottomRowFirst, WalksOutermost].map(|order| Walker {
            limit,
            order,
            ..shape
        })
    })
}
