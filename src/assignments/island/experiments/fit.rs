//! Finds the walker that predicts exactly how often a program calls `rand()`.
//!
//! The simplest walker that fits every run so far is given a script of its own. If the program then
//! does something else, that run rules the walker out, and the search goes on.

use enumset::EnumSet;

use super::plan::Plan;
use super::probe::Prober;
use crate::assignments::island::evidence::{Fit, Trial};
use crate::assignments::island::model::{Carry, Effect, Order, Simulation, Spare, Walker};
use crate::grid::Direction;
use crate::island::Cell;
use crate::marking::MachineError;

const MOST_ROUNDS: u64 = 12;
/// One run can agree with a wrong walker by luck.
const CONFIRMATIONS: usize = 2;
/// Bounds the search at about a second. A count, unlike a clock, gives one answer everywhere.
const MOST_SIMULATED_DRAWS: u64 = 150_000_000;

/// `known` has the moves and the effects. The draw and its way lead across land. `idle` is a run with no land.
pub fn fit(
    prober: &Prober,
    known: Walker,
    (draw, way): (u8, Direction),
    idle: &Trial,
) -> Result<Option<Fit>, MachineError> {
    let (lab, sea) = (prober.lab, prober.probe.sea);
    // Each of these runs repeats one draw, so it suits any walker.
    let mut simple = vec![lab.trial(sea.ring(Cell::Bridge), [draw])?];
    for map in [sea.line(way, &[Cell::Land, Cell::Bridge]), idle.map.clone()] {
        simple.extend(Some(lab.trial(map, [draw])?).filter(|trial| trial.seen.has_a_table()));
    }
    // Each of these ruled out the walker that it was written for. The newest rules out the most others.
    let mut refuting: Vec<(Walker, Trial)> = Vec::new();
    let mut work = 0;
    let mut fits = |walker: &Walker, refuting: &[(Walker, Trial)]| {
        // A script repeats each draw for a whole step, and does not suit a walker that draws more often.
        let suitable = refuting
            .iter()
            .rev()
            .filter(|(author, _)| author.draws_per_step >= walker.draws_per_step);
        simple
            .iter()
            .chain(suitable.map(|(_, trial)| trial))
            .all(|trial| {
                work += trial.seen.draws();
                work < MOST_SIMULATED_DRAWS && trial.explained_by(walker).is_some()
            })
    };
    // Where every kind of cell but land ends a walk, the simple runs cannot depend on the limit.
    let limit_shows = Cell::ALL[1..]
        .iter()
        .any(|&kind| matches!(known.effect(kind), Effect::Continues | Effect::Bounces));
    let mut rounds = 0..MOST_ROUNDS;
    for shape in shapes(known, &simple[0], idle.seen.draws()) {
        if !limit_shows && shape.carry != Carry::Steps && !fits(&shape, &[]) {
            continue;
        }
        for walker in limits_and_orders(shape) {
            let mut confirmed = Vec::new();
            while !confirmed.is_empty() || fits(&walker, &refuting) {
                let Some(seed) = rounds.next() else {
                    return Ok(None);
                };
                let islet = sea.islet();
                let script = Plan::new(prober, seed).script(&walker, &islet);
                let trial = lab.trial(islet, script)?;
                let Some(prediction) = trial.explained_by(&walker) else {
                    // A script for the wrong walker may leave a start with no escape, and crash the program.
                    refuting.extend(trial.seen.has_a_table().then_some((walker, trial)));
                    break;
                };
                confirmed.push((trial, prediction));
                if confirmed.len() == CONFIRMATIONS {
                    return Ok(Some(Fit {
                        walker,
                        is_sure: true,
                        misses_last_step: false,
                        confirmed,
                    }));
                }
            }
        }
    }
    Ok(None)
}

/// Every way to loop and to draw that we know of, the right number of walks first.
fn shapes(known: Walker, ringed: &Trial, idle_draws: u64) -> Vec<Walker> {
    let others = !EnumSet::only(Cell::Land);
    let mut starts = vec![Walker {
        strays: idle_draws,
        ..known
    }];
    if idle_draws > 0 {
        let kinds = [
            Cell::Bridge.into(),
            others,
            others - Cell::Bridge,
            others - Cell::Water,
            Cell::Water.into(),
            Cell::Dinosaur.into(),
            Cell::Volcano.into(),
        ];
        let walking = kinds.map(|kinds| Walker {
            walks_from: kinds | Cell::Land,
            ..known
        });
        starts.splice(
            0..0,
            walking.into_iter().chain([Walker {
                draws_on: others,
                ..known
            }]),
        );
    }
    let variants = |walker: Walker| {
        let spares = [Spare::None, Spare::First, Spare::Last, Spare::AfterStopping]
            .map(|spare| Walker { spare, ..walker });
        let carries = [Carry::Position, Carry::Steps]
            .into_iter()
            .flat_map(move |carry| {
                [false, true].map(|looks_first| Walker {
                    carry,
                    looks_first,
                    ..walker
                })
            });
        spares
            .into_iter()
            .chain([
                Walker {
                    draws_per_step: 2,
                    ..walker
                },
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
            &ringed.map,
        );
        let one_walk = once.predict(&ringed.script, ringed.seen.draws())?.draws;
        let walks = u32::try_from(
            ringed
                .seen
                .draws()
                .checked_sub(walker.strays)?
                .checked_div(one_walk)?,
        )
        .ok()?;
        (walks != walker.walks && walks > 0).then_some(Walker { walks, ..walker })
    });
    usual.iter().copied().chain(recounted).collect()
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
