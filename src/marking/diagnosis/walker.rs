//! The coursework's walks, taken with any of the mistakes that change them.

use crate::grid::{Direction, Position};
use crate::island::{Cell, Map};
use crate::marking::mistake::Mistake::*;
use crate::marking::mistake::Mistakes;
use crate::marking::{CELLS, SIDE, STEPS, WALKS, position};
use crate::rng::Stream;

/// How many walks had each length.
pub type Lengths = [u32; STEPS + 2];

/// The walks from one start.
#[derive(Debug, Clone, Default)]
pub struct Walks {
    pub escaped: Lengths,
    pub died: Lengths,
    /// Still on land when they had to stop.
    pub stranded: Lengths,
    pub step_limit: usize,
    pub draws: u32,
}

#[derive(Debug, Clone, Copy)]
struct Move {
    to: u8,
    onto: Cell,
    /// 0 for a move that the program does not count.
    steps: u8,
}

pub struct FaultyWalker {
    mistakes: Mistakes,
    moves: [[Move; 8]; CELLS],
}

impl FaultyWalker {
    pub fn new(map: &Map, mistakes: Mistakes) -> Self {
        let moves = std::array::from_fn(|cell| {
            std::array::from_fn(|choice| faulty_move(map, mistakes, position(cell), choice))
        });
        Self { mistakes, moves }
    }

    /// Each land cell with its walks, in the order that the program takes them, as they are asked for.
    pub fn run<'a, S: Stream + 'a>(
        &'a self,
        map: &'a Map,
        seeded: S,
    ) -> impl Iterator<Item = (usize, Walks)> + 'a {
        let mut stream = seeded.clone();
        (0..CELLS).filter_map(move |turn| {
            let start = if self.mistakes.has(ColumnMajorOrder) {
                turn % SIDE * SIDE + turn / SIDE
            } else {
                turn
            };
            match map.cells().cells()[start] {
                Cell::Land => {
                    if self.mistakes.has(ReseededPerCell) {
                        stream = seeded.clone();
                    }
                    return Some((start, self.walk_from(start, &mut stream)));
                }
                Cell::Bridge if self.mistakes.has(DrawsOnBridge) => {
                    self.walk_from(start, &mut stream);
                }
                _ => {}
            }
            None
        })
    }

    fn walk_from(&self, start: usize, stream: &mut impl Stream) -> Walks {
        let step_limit = STEPS + usize::from(self.mistakes.has(OneStepTooMany))
            - usize::from(self.mistakes.has(OneStepTooFew));
        let draw_limit = if self.mistakes.has(StepsCountedAsWalks) {
            WALKS
        } else {
            u32::MAX
        };
        let mut walks = Walks {
            step_limit,
            ..Walks::default()
        };
        for _ in 0..WALKS {
            let (mut at, mut onto, mut length) = (start, Cell::Land, 0);
            while onto == Cell::Land && length < step_limit && walks.draws < draw_limit {
                let step = self.moves[at][stream.draw() as usize % 8];
                (at, onto, length) = (step.to.into(), step.onto, length + usize::from(step.steps));
                walks.draws += 1;
            }
            let lengths = match onto {
                Cell::Land => &mut walks.stranded,
                Cell::Bridge => &mut walks.escaped,
                _ => &mut walks.died,
            };
            lengths[length] += 1;
            if walks.draws == draw_limit {
                break;
            }
        }
        walks
    }
}

fn faulty_move(map: &Map, mistakes: Mistakes, from: Position, choice: usize) -> Move {
    use Direction::*;
    const BY_PAIRS: [Direction; 8] = [
        North, South, West, East, NorthWest, NorthEast, SouthWest, SouthEast,
    ];
    let mut way = if mistakes.has(DirectionOrder) {
        BY_PAIRS[choice]
    } else {
        Direction::ALL[choice]
    };
    // Each of these is a reflection of the compass.
    if mistakes.has(NorthSouthFlipped) {
        way = South.turned(-(way as i32));
    }
    if mistakes.has(SwappedAxes) {
        way = West.turned(-(way as i32));
    }

    let size = map.size();
    let wrapped = |index: usize, change: isize| (index + SIDE).wrapping_add_signed(change) % SIDE;
    let inside = size.step(from, way);
    let refused = mistakes.has(EdgeMoveRefused);
    let to = match inside {
        Some(to) => to,
        None if mistakes.has(EdgeWraps) => Position::new(
            wrapped(from.row, way.offset().0),
            wrapped(from.col, way.offset().1),
        ),
        None if refused => from,
        None => size.clamped_step(from, way),
    };
    let uncounted =
        inside.is_none() && mistakes.has(EdgeStepNotCounted) && (refused || !way.is_diagonal());
    Move {
        to: size.index(to) as u8,
        onto: map.cells()[to],
        steps: u8::from(!uncounted),
    }
}
