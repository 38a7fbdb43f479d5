//! What the first search pays to plan through a side that it has not seen.
//!
//! The contest puts a wall on every post. So a side whose post has been seen to have its wall is
//! likely to be open, and one whose post is running out of other sides is likely to be walled.
//! These are prices and never walls, so a maze that breaks the rule is still solved.

use super::knowledge::Knowledge;
use crate::grid::{Direction, Position};
use crate::mouse::contest::{inner_posts_of, sides_at_post};

/// A side that is known to be open.
pub const OPEN: u32 = 2;
/// Cheaper than a known side, because going there also shows more of the maze.
const BESIDE_A_WALL: u32 = 1;
const UNSEEN: u32 = 4;
/// Added for each side, after the first, that is seen to be open at a post with no known wall.
const POST_NEEDS_A_WALL: u32 = 1;

pub fn of_unseen(knowledge: &Knowledge, at: Position, side: Direction) -> u32 {
    let mut price = UNSEEN;
    for post in inner_posts_of(knowledge.briefing.goal.size(), at, side) {
        let sides = sides_at_post(post).map(|(at, side)| knowledge.wall(at, side));
        if sides.contains(&Some(true)) {
            return BESIDE_A_WALL;
        }
        price += POST_NEEDS_A_WALL * (sides.iter().flatten().count() as u32).saturating_sub(1);
    }
    price
}

/// The sides whose price may change when this one is seen, itself included.
pub fn affected_by(
    knowledge: &Knowledge,
    at: Position,
    side: Direction,
) -> impl Iterator<Item = (Position, Direction)> + use<> {
    inner_posts_of(knowledge.briefing.goal.size(), at, side)
        .flat_map(sides_at_post)
        .chain([(at, side)])
}
