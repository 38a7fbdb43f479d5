//! The mouse that chooses at random.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{Briefing, Conclusion, Decision, Senses, Solver};

/// Takes any of the open ways that it sees, and turns round only in a dead end.
pub struct Random<'a> {
    briefing: &'a Briefing,
    rng: ChaCha8Rng,
    has_just_turned: bool,
}

impl<'a> Random<'a> {
    pub fn new(briefing: &'a Briefing, seed: u64) -> Self {
        Self {
            briefing,
            rng: ChaCha8Rng::seed_from_u64(seed),
            has_just_turned: false,
        }
    }
}

impl Solver for Random<'_> {
    fn decide(&mut self, senses: Senses) -> Decision {
        let way = senses.open_sides().choose(&mut self.rng);
        let had_turned = std::mem::replace(&mut self.has_just_turned, way.is_none());
        match way {
            _ if self.briefing.goal[senses.pose.at] => Decision::Stop(Conclusion::Finished),
            Some(way) => Decision::Move(way),
            None if had_turned => Decision::Stop(Conclusion::Unsolvable),
            None => Decision::TurnRound,
        }
    }
}
