//! Writes the draws that give a walker's walks the lengths and endings that we want.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tester::Tester;
use crate::assignments::island::model::{Effect, Simulation, Situation, Walker};
use crate::island::{Cell, Map};

/// The most escapes from each land cell of the inland map. With few escapes, dividing by N - 1 shows, and
/// the percentage has a fraction. A cell with no escape tests the division by zero.
const MOST_ESCAPES: [u64; 6] = [7, u64::MAX, 3, 137, 1, 0];

pub struct Plan {
    /// This chooses the length and the ending of each walk.
    seed: u64,
    route_seed: u64,
    /// No walk is planned to be longer, even where the walker has no limit.
    longest: u32,
    /// Whether one start gets no escape. It does not if that would crash the program.
    has_dead_end: bool,
    most_draws: u64,
}

impl Plan {
    pub fn new(tester: &Tester, seed: u64) -> Self {
        Self {
            seed,
            route_seed: seed + 100,
            longest: Walker::longest_limit(tester.shim.coursework().steps) + 2,
            has_dead_end: tester.controls.none_escape[0].has_a_table(),
            most_draws: tester.shim.draw_limit().into(),
        }
    }

    pub fn by_other_routes(self) -> Self {
        Self {
            route_seed: self.route_seed + 100,
            ..self
        }
    }

    /// Gives the draws for walks of every length. Many of these walks use their last step, or run out of steps.
    pub fn script(&self, walker: &Walker, map: &Map) -> Vec<u8> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut routes = ChaCha8Rng::seed_from_u64(self.route_seed);
        let size = map.size();
        let land: Vec<_> = (0..size.cells())
            .filter(|&cell| map.cells().cells()[cell] == Cell::Land)
            .collect();
        let longest = walker.limit.min(self.longest);
        let (mut length, mut ending) = (0, Effect::Dies);
        let choose = |situation: Situation| {
            let Situation {
                start,
                at,
                steps,
                tally,
            } = situation;
            let most = land
                .iter()
                .position(|&cell| cell == start)
                .map_or(0, |index| MOST_ESCAPES[index % MOST_ESCAPES.len()]);
            let most = most.max(u64::from(!self.has_dead_end));
            if steps == 0 {
                length = rng.random_range(1..=longest + 2).min(longest);
                let escapes =
                    tally.escaped.count < most && (most == u64::MAX || rng.random_ratio(2, 3));
                ending = if escapes {
                    Effect::Escapes
                } else if length == walker.limit {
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
            // The walks avoid the border, so that a wrong rule for edges cannot affect this experiment.
            let cost = |way| {
                let to = size.clamped_step(size.position(at), way);
                let effect = walker.effect(map.cells()[to]);
                let strays = effect == Effect::Continues && map.cells()[to] != Cell::Land;
                (
                    size.on_border(to),
                    effect != wanted,
                    effect == Effect::Escapes,
                    strays,
                )
            };
            let least = walker.known_moves().map(|(_, way)| cost(way)).min();
            let best: Vec<_> = walker
                .known_moves()
                .filter(|&(_, way)| Some(cost(way)) == least)
                .collect();
            best.choose(&mut routes).map_or(0, |&(symbol, _)| symbol)
        };
        self.written(walker, map, choose)
    }

    /// Gives draws for random moves that never try to leave the map.
    pub fn script_within(&self, walker: &Walker, map: &Map) -> Vec<u8> {
        let (mut rng, size) = (ChaCha8Rng::seed_from_u64(self.seed), map.size());
        self.written(walker, map, |Situation { at, .. }| {
            let inside: Vec<_> = walker
                .known_moves()
                .filter(|&(_, way)| size.step(size.position(at), way).is_some())
                .collect();
            inside.choose(&mut rng).map_or(0, |&(draw, _)| draw)
        })
    }

    /// If a step takes several draws, all of them are equal. It then does not matter which of them the program uses.
    fn written(
        &self,
        walker: &Walker,
        map: &Map,
        mut choose: impl FnMut(Situation) -> u8,
    ) -> Vec<u8> {
        let mut last = walker.known_moves().next().map_or(0, |(draw, _)| draw);
        let mut script = Vec::new();
        let source = |situation: Option<Situation>| {
            last = situation.map_or(last, &mut choose);
            script.push(last);
            last
        };
        Simulation::new(*walker, map).run(source, self.most_draws, |_, _| true);
        script
    }

    /// Gives draws for random moves, which may try to leave the map.
    pub fn random_script(&self, walker: &Walker) -> Vec<u8> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let symbols: Vec<_> = walker.known_moves().map(|(symbol, _)| symbol).collect();
        let mut script = Vec::new();
        script.resize(
            walker.strays as usize,
            symbols.first().copied().unwrap_or(0),
        );
        for _ in 0..50_021 {
            let symbol = symbols.choose(&mut rng).copied().unwrap_or(0);
            script.extend(std::iter::repeat_n(
                symbol,
                walker.draws_per_step[usize::from(symbol)] as usize,
            ));
        }
        script
    }
}
