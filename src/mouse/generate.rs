//! New contest mazes. What a seed gives never changes between versions.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::attempt::explore;
use super::contest::{broken_rules, inner_posts_of, sides_at_post};
use super::maze::{Maze, Sides, every_side};
use super::senses::Briefing;
use super::solver::{Hand, Hugger};
use crate::grid::{Direction, Position, Size};

const SIZE: Size = Size::new(16, 16);
/// The walls taken out of a maze that has no loops.
const LOOPS: usize = 20;

/// A legal 16x16 maze that neither wall hugger solves.
pub fn contest_maze(seed: u64) -> Maze {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let briefing = Maze::new(Sides::border(SIZE), None, &[]).briefing().clone();
    // A hugger fails only where the loops happen to separate the centre's walls from the border.
    loop {
        let mut walls = carve(&briefing, &mut rng);
        open_centre(&mut walls, &briefing, &mut rng);
        add_loops(&mut walls, &briefing, &mut rng);
        let maze = Maze::new(walls, None, &[]);
        let defeats = |hand| {
            let (_, counts) = explore(&maze, Hugger::new(&briefing, hand), u64::MAX);
            !counts.has_arrived()
        };
        if broken_rules(&maze).is_empty() && defeats(Hand::Left) && defeats(Hand::Right) {
            return maze;
        }
    }
}

/// A depth-first tree of passages through every cell outside the centre. The start opens only north.
fn carve(briefing: &Briefing, rng: &mut ChaCha8Rng) -> Sides {
    let mut walls = Sides::all(SIZE);
    let mut taken = briefing.goal.clone();
    let mut path = vec![SIZE.clamped_step(briefing.start, Direction::North)];
    walls.set(briefing.start, Direction::North, false);
    taken[briefing.start] = true;
    while let Some(&at) = path.last() {
        taken[at] = true;
        let ways: Vec<_> = Direction::CARDINAL
            .into_iter()
            .filter(|&way| SIZE.step(at, way).is_some_and(|next| !taken[next]))
            .collect();
        if let Some(&way) = ways.choose(rng) {
            walls.set(at, way, false);
            path.push(SIZE.clamped_step(at, way));
        } else {
            path.pop();
        }
    }
    walls
}

fn open_centre(walls: &mut Sides, briefing: &Briefing, rng: &mut ChaCha8Rng) {
    let sides = every_side(SIZE).filter(|&(at, _)| briefing.goal[at]);
    let (inner, outer): (Vec<_>, Vec<_>) =
        sides.partition(|&(at, side)| briefing.goal[SIZE.clamped_step(at, side)]);
    for &(at, side) in inner.iter().chain(outer.choose(rng)) {
        walls.set(at, side, false);
    }
}

/// Removes walls away from the start and the centre, but never a post's last wall.
fn add_loops(walls: &mut Sides, briefing: &Briefing, rng: &mut ChaCha8Rng) {
    let is_ordinary = |at: Position| at != briefing.start && !briefing.goal[at];
    let mut sides: Vec<_> = SIZE
        .positions()
        .flat_map(|at| [(at, Direction::North), (at, Direction::West)])
        .collect();
    sides.retain(|&(at, side)| {
        walls.has(at, side) && is_ordinary(at) && SIZE.step(at, side).is_some_and(is_ordinary)
    });
    sides.shuffle(rng);
    let mut made = 0;
    for (at, side) in sides {
        let walls_at = |post| {
            sides_at_post(post)
                .iter()
                .filter(|&&(at, side)| walls.has(at, side))
                .count()
        };
        if made < LOOPS && inner_posts_of(SIZE, at, side).all(|post| walls_at(post) > 1) {
            walls.set(at, side, false);
            made += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mouse::routes::Distances;

    #[test]
    fn every_cell_can_reach_the_centre_and_seeds_differ() {
        let mazes: Vec<_> = (0..30).map(contest_maze).collect();
        for maze in &mazes {
            let distances =
                Distances::to(&maze.briefing().goal, |at, side| !maze.has_wall(at, side));
            assert!(
                SIZE.positions()
                    .all(|at| distances.moves_from(at).is_some())
            );
            assert_eq!(mazes.iter().filter(|&other| other == maze).count(), 1);
        }
    }
}
