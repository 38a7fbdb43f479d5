//! Scripts written for one model, so that its walks have the lengths and endings that we want.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::model::{Effect, Model, Situation};
use crate::island::{Cell, Map};

/// The most escapes from each land cell of the islet. A few make N - 1 differ from N, and give a
/// percentage that is not whole. None tests the division by zero.
const MOST_ESCAPES: [usize; 6] = [7, usize::MAX, 3, 137, 1, 0];

pub struct Plan {
    pub seed: u64,
    /// No walk is planned to be longer, even where the model has no limit.
    pub longest: u32,
    /// False for a program that crashes where nothing escapes.
    pub has_dead_end: bool,
    pub most_draws: u64,
}

impl Plan {
    /// Walks of every length, many of which use their last step or run out of steps.
    pub fn script(&self, model: &Model, islet: &Map) -> Vec<u8> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let land: Vec<_> = islet
            .size()
            .positions()
            .filter(|&at| islet.cells()[at] == Cell::Land)
            .collect();
        let longest = model.limit.min(self.longest);
        let (mut length, mut ending) = (0, Effect::Dies);
        let mut choose = |Situation {
                              start,
                              at,
                              steps,
                              tally,
                          }: Situation| {
            let most = land
                .iter()
                .position(|&cell| cell == start)
                .map_or(0, |index| MOST_ESCAPES[index % MOST_ESCAPES.len()]);
            let most = most.max(usize::from(!self.has_dead_end));
            if steps == 0 {
                length = rng.random_range(1..=longest + 2).min(longest);
                let escapes =
                    tally.escapes.len() < most && (most == usize::MAX || rng.random_ratio(2, 3));
                ending = if escapes {
                    Effect::Escapes
                } else if length == model.limit {
                    Effect::Continues
                } else {
                    Effect::Dies
                };
            }
            let wanted = if steps + 1 < length {
                Effect::Continues
            } else {
                ending
            };
            // Keeping off the border keeps a wrong edge rule out of this experiment.
            let cost = |way| {
                let to = islet.size().clamped_step(at, way);
                let effect = model.effect(islet.cells()[to]);
                let strays = effect == Effect::Continues && islet.cells()[to] != Cell::Land;
                (
                    islet.size().on_border(to),
                    effect != wanted,
                    effect == Effect::Escapes,
                    strays,
                )
            };
            let least = model.known_moves().map(|(_, way)| cost(way)).min();
            let best: Vec<_> = model
                .known_moves()
                .filter(|&(_, way)| Some(cost(way)) == least)
                .collect();
            best.choose(&mut rng).map_or(0, |&(symbol, _)| symbol)
        };
        // A draw that chooses no move repeats the last, so it does not matter which draw of a step is used.
        let mut last = model.known_moves().next().map_or(0, |(symbol, _)| symbol);
        let mut script = Vec::new();
        model.simulate(islet, self.most_draws, |situation| {
            last = situation.map_or(last, &mut choose);
            script.push(last);
            last
        });
        script
    }

    /// Any known moves, with equal chances.
    pub fn random_script(&self, model: &Model) -> Vec<u8> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let symbols: Vec<_> = model.known_moves().map(|(symbol, _)| symbol).collect();
        let mut script = Vec::new();
        script.resize(model.strays as usize, symbols.first().copied().unwrap_or(0));
        for _ in 0..50_021 {
            let symbol = symbols.choose(&mut rng).copied().unwrap_or(0);
            script.extend(std::iter::repeat_n(symbol, model.draws_per_step as usize));
        }
        script
    }
}
