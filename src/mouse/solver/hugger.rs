//! The wall hugger.

use std::collections::HashSet;

use super::{Briefing, Conclusion, Decision, Pose, Senses, Solver};

/// The hand that stays on the wall.
#[derive(Debug, Clone, Copy)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub fn next_move(self, senses: Senses) -> Decision {
        let mut open = senses.open_sides();
        let way = match self {
            Self::Left => open.next(),
            Self::Right => open.next_back(),
        };
        way.map_or(Decision::TurnRound, Decision::Move)
    }
}

/// Follows one wall until the goal, or until it finds itself circling.
pub struct Hugger<'a> {
    briefing: &'a Briefing,
    hand: Hand,
    poses: HashSet<Pose>,
}

impl<'a> Hugger<'a> {
    pub fn new(briefing: &'a Briefing, hand: Hand) -> Self {
        Self {
            briefing,
            hand,
            poses: HashSet::new(),
        }
    }
}

impl Solver for Hugger<'_> {
    fn decide(&mut self, senses: Senses) -> Decision {
        if self.briefing.goal[senses.pose.at] {
            Decision::Stop(Conclusion::Finished)
        } else if self.poses.insert(senses.pose) {
            self.hand.next_move(senses)
        } else {
            // The next move depends only on the pose, so a repeated pose means an endless loop.
            Decision::Stop(Conclusion::Circling)
        }
    }
}
