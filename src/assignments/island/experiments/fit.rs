//! Finds the model that predicts exactly how often a program calls `rand()`.
//!
//! The simplest model that fits every run so far is given a script of its own. If the program then
//! does something else, that run rules the model out, and the search goes on.

use enumset::EnumSet;

use super::lab::Observation;
use super::model::{Carry, Effect, Model, Order, Prediction, Spare};
use super::plan::Plan;
use super::probe::Probe;
use crate::island::{Cell, Map};
use crate::marking::MachineError;

const MOST_ROUNDS: u64 = 12;
/// One run can agree with a wrong model by luck.
const CONFIRMATIONS: usize = 2;
/// Bounds the search at about a second. A count, unlike a clock, gives one answer everywhere.
const MOST_SIMULATED_DRAWS: u64 = 150_000_000;
pub const NO_LIMIT: u32 = u32::MAX;

/// A run whose count of draws a model must predict.
pub struct Trial {
    pub map: Map,
    pub script: Vec<u8>,
    /// The script says each symbol this many times. A model that draws more for a step cannot use it.
    pub repeats: u32,
    pub seen: Observation,
}

impl Trial {
    /// `None` unless `model` predicts the count of draws.
    pub fn explained_by(&self, model: &Model) -> Option<Prediction> {
        model
            .predict(&self.map, &self.script, self.seen.draws())
            .filter(|predicted| predicted.draws == self.seen.draws())
    }
}

/// A model, and the runs on the islet that confirmed it.
pub struct Fit {
    pub model: Model,
    /// False where neither the draws nor the tables show the limit and the order.
    pub is_sure: bool,
    pub confirmed: Vec<(Trial, Prediction)>,
}

pub fn plan(probe: &Probe, seed: u64) -> Plan {
    Plan {
        seed,
        longest: longest_limit(probe.lab.coursework().steps) + 2,
        has_dead_end: probe.none_escape.has_a_table(),
        most_draws: probe.lab.draw_limit().into(),
    }
}

pub fn longest_limit(steps: u32) -> u32 {
    2 * steps + 10
}

/// `known` has the moves and the effects. `trials` have one repeated draw each: the first is on a
/// land cell ringed by bridges. `idle_draws` were taken on a map with no land.
pub fn fit(
    probe: &Probe,
    known: Model,
    mut trials: Vec<Trial>,
    idle_draws: u64,
) -> Result<Option<Fit>, MachineError> {
    let (islet, simple_trials) = (probe.sea.islet(), trials.len());
    let mut work = 0;
    let mut fits = |model: &Model, trials: &[Trial]| {
        trials
            .iter()
            .filter(|trial| trial.repeats >= model.draws_per_step)
            .all(|trial| {
                work += trial.seen.draws();
                work < MOST_SIMULATED_DRAWS && trial.explained_by(model).is_some()
            })
    };
    // Where every kind of cell but land ends a walk, the simple trials cannot depend on the limit.
    let limit_shows = Cell::ALL[1..]
        .iter()
        .any(|&kind| matches!(known.effect(kind), Effect::Continues | Effect::Bounces));
    let mut rounds = 0..MOST_ROUNDS;
    for shape in shapes(known, &trials[0], idle_draws) {
        if !limit_shows && shape.carry != Carry::Steps && !fits(&shape, &trials[..simple_trials]) {
            continue;
        }
        for model in limits_and_orders(shape) {
            let mut confirmed = Vec::new();
            while !confirmed.is_empty() || fits(&model, &trials) {
                let Some(seed) = rounds.next() else {
                    return Ok(None);
                };
                let script = plan(probe, seed).script(&model, &islet);
                let trial = Trial {
                    seen: probe.lab.observe(&islet, &script)?,
                    map: islet.clone(),
                    script,
                    repeats: model.draws_per_step,
                };
                match trial.explained_by(&model) {
                    Some(prediction) => confirmed.push((trial, prediction)),
                    // A script for the wrong model may leave a start with no escape, and crash the program.
                    None if !trial.seen.has_a_table() => break,
                    None => {
                        // The newest run rules out the most models, so it is tried first.
                        trials.insert(simple_trials, trial);
                        break;
                    }
                }
                if confirmed.len() == CONFIRMATIONS {
                    return Ok(Some(Fit {
                        model,
                        is_sure: true,
                        confirmed,
                    }));
                }
            }
        }
    }
    Ok(None)
}

/// Every way to loop and to draw that we know of, the right number of walks first.
fn shapes(known: Model, ringed: &Trial, idle_draws: u64) -> Vec<Model> {
    let others = !EnumSet::only(Cell::Land);
    let mut starts = vec![Model {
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
        let walking = kinds.map(|kinds| Model {
            walks_from: kinds | Cell::Land,
            ..known
        });
        starts.splice(
            0..0,
            walking.into_iter().chain([Model {
                draws_on: others,
                ..known
            }]),
        );
    }
    let variants = |model: Model| {
        let spares = [Spare::None, Spare::First, Spare::Last, Spare::AfterStopping]
            .map(|spare| Model { spare, ..model });
        let carries = [Carry::Position, Carry::Steps]
            .into_iter()
            .flat_map(move |carry| {
                [false, true].map(|looks_first| Model {
                    carry,
                    looks_first,
                    ..model
                })
            });
        spares
            .into_iter()
            .chain([
                Model {
                    draws_per_step: 2,
                    ..model
                },
                Model {
                    carry: Carry::Budget,
                    ..model
                },
            ])
            .chain(carries)
    };
    let usual: Vec<_> = starts.into_iter().flat_map(variants).collect();
    let recounted = usual.iter().filter_map(|&model| {
        let one_walk = Model {
            walks: 1,
            strays: 0,
            ..model
        }
        .predict(&ringed.map, &ringed.script, ringed.seen.draws())?
        .draws;
        let walks = u32::try_from(
            ringed
                .seen
                .draws()
                .checked_sub(model.strays)?
                .checked_div(one_walk)?,
        )
        .ok()?;
        (walks != model.walks && walks > 0).then_some(Model { walks, ..model })
    });
    usual.iter().copied().chain(recounted).collect()
}

/// The right ones first.
pub fn limits_and_orders(shape: Model) -> impl Iterator<Item = Model> {
    use Order::*;
    let mut limits: Vec<_> = (1..=longest_limit(shape.limit)).chain([NO_LIMIT]).collect();
    limits.sort_by_key(|limit| limit.abs_diff(shape.limit));
    limits.into_iter().flat_map(move |limit| {
        [Rows, Columns, Backwards, BottomRowFirst, WalksOutermost].map(|order| Model {
            limit,
            order,
            ..shape
        })
    })
}
