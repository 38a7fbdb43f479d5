//! The contest's rules for a maze. Real mazes often break them, so they are reported and not enforced.

use super::maze::{Maze, coordinates};
use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Position, Size};
use crate::text::counted;

/// JSON shows only the rule's name.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub struct BrokenRule {
    pub name: &'static str,
    #[serde(skip)]
    pub detail: String,
}

/// The four sides that meet at a post, which is named by the cell to its south-east.
pub(super) fn sides_at_post(post: Position) -> [(Position, Direction); 4] {
    let opposite = Position::new(post.row - 1, post.col - 1);
    [
        (post, North),
        (post, West),
        (opposite, South),
        (opposite, East),
    ]
}

fn is_inner(size: Size, post: Position) -> bool {
    size.contains(post) && post.row > 0 && post.col > 0
}

/// The posts at the ends of a side, except those on the border.
pub(super) fn inner_posts_of(
    size: Size,
    at: Position,
    side: Direction,
) -> impl Iterator<Item = Position> {
    let corners = match side {
        North => [(0, 0), (0, 1)],
        South => [(1, 0), (1, 1)],
        West => [(0, 0), (1, 0)],
        _ => [(0, 1), (1, 1)],
    };
    let posts = corners.map(|(down, right)| Position::new(at.row + down, at.col + right));
    posts.into_iter().filter(move |&post| is_inner(size, post))
}

pub fn broken_rules(maze: &Maze) -> Vec<BrokenRule> {
    let (size, briefing) = (maze.size(), maze.briefing());
    let exits = |at| {
        Direction::CARDINAL
            .into_iter()
            .filter_map(move |side| maze.passage(at, side))
    };
    let mut broken = Vec::new();
    let mut report = |name, detail| broken.push(BrokenRule { name, detail });

    let start_walls = 4 - exits(briefing.start).count();
    if start_walls != 3 {
        let detail = format!("the start has {}, not three", counted(start_walls, "wall"));
        report("start-walls", detail);
    }

    let entrances = size
        .positions()
        .filter(|&at| briefing.goal[at])
        .flat_map(exits)
        .filter(|&next| !briefing.goal[next])
        .count();
    if entrances != 1 {
        let detail = format!("the centre has {} in, not one", counted(entrances, "way"));
        report("entrances", detail);
    }

    let is_bare = |&post: &Position| {
        sides_at_post(post)
            .iter()
            .all(|&(at, side)| !maze.has_wall(at, side))
    };
    let bare: Vec<_> = size
        .positions()
        .filter(|&post| is_inner(size, post) && !briefing.is_within_goal(post))
        .filter(is_bare)
        .collect();
    if let Some(&first) = bare.first() {
        let (x, y) = coordinates(size, first);
        let posts = counted(bare.len(), "post");
        let detail = format!("no wall meets {posts}, such as the north-west one of x={x}, y={y}");
        report("bare-post", detail);
    }
    broken
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mouse::maze::Sides;

    #[test]
    fn an_empty_field_breaks_every_rule() {
        let broken = broken_rules(&Maze::new(Sides::border(Size::new(4, 4)), None, &[]));
        let details: Vec<_> = broken.iter().map(|rule| rule.detail.as_str()).collect();
        let bare = "no wall meets 8 posts, such as the north-west one of x=1, y=2";
        assert_eq!(
            details,
            [
                "the start has 2 walls, not three",
                "the centre has 8 ways in, not one",
                bare
            ]
        );
    }
}
