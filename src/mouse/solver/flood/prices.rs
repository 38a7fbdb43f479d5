use super::Knowledge;
use crate::grid::{Direction, Position};
use crate::mouse::contest::{inner_posts_of, sides_at_post};

pub const OPEN: u32 = 100;

pub fn of_unseen(_: &Knowledge, _: Position, _: Direction) -> u32 {
    200
}

pub fn affected_by(
    knowledge: &Knowledge,
    at: Position,
    side: Direction,
) -> impl Iterator<Item = (Position, Direction)> + use<> {
    inner_posts_of(knowledge.briefing.goal.size(), at, side)
        .flat_map(sides_at_post)
        .chain([(at, side)])
}
