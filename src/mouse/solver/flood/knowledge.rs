//! What the flood solver has seen.

use crate::grid::{Direction, Position};
use crate::mouse::maze::Sides;
use crate::mouse::routes::Distances;
use crate::mouse::senses::Briefing;

/// What a mouse has seen of the maze. It begins with the border.
pub struct Knowledge {
    pub(super) briefing: Briefing,
    seen: Sides,
    walls: Sides,
}

impl Knowledge {
    pub(super) fn new(briefing: Briefing) -> Self {
        let border = Sides::border(briefing.goal.size());
        Self {
            briefing,
            seen: border.clone(),
            walls: border,
        }
    }

    /// `None` for a side that has not been seen.
    #[inline]
    pub fn wall(&self, at: Position, side: Direction) -> Option<bool> {
        self.seen.has(at, side).then(|| self.walls.has(at, side))
    }

    /// True if the side had not been seen before.
    pub(super) fn learn(&mut self, at: Position, side: Direction, wall: bool) -> bool {
        let is_unseen = !self.seen.has(at, side);
        if is_unseen {
            self.seen.set(at, side, true);
            self.walls.set(at, side, wall);
        }
        is_unseen
    }

    /// To the goal, by sides seen to be open.
    pub fn known_distances(&self) -> Distances<impl Fn(Position, Direction) -> bool> {
        Distances::to(&self.briefing.goal, |at, side| {
            self.wall(at, side) == Some(false)
        })
    }

    /// The moves of the shortest known route from the start to the goal.
    pub fn best_route(&self) -> Option<u32> {
        self.known_distances().moves_from(self.briefing.start)
    }

    /// Whether the best known route would still be the shortest if every unseen side were open.
    pub fn is_route_proven(&self) -> bool {
        self.best_route().is_some_and(|best| {
            let optimistic =
                Distances::to(&self.briefing.goal, |at, side| !self.walls.has(at, side));
            optimistic.moves_from(self.briefing.start) == Some(best)
        })
    }
}
