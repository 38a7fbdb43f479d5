//! The coursework's walks, taken with any of the mistakes that change them.

use crate::assignments::island::mistake::Mistake::*;
use crate::assignments::island::mistake::Mistakes;
use crate::grid::{Direction, Position};
use crate::island::{Cell, Coursework, Map};

use crate::rng::Stream;

/// How many walks had each length.
pub type Lengths = Vec<u32>;

/// The walks from one start.
#[derive(Debug, Clone)]
pub struct Walks {
    pub escaped: Lengths,
    pub died: Lengths,
    /// Still on land when they had to stop.
    pub stranded: Lengths,

    pub draws: u32,
}

#[derive(Debug, Clone, Copy)]
struct Move {
    to: usize,
    onto: Cell,
    /// 0 for a move that the program does not count.
    steps: u8,
}

pub struct FaultyWalker {
    mistakes: Mistakes,
    moves: Vec<[Move; 8]>,
    walks: u32,
    step_limit: usize,
}

impl FaultyWalker {
    pub fn new(map: &Map, coursework: &Coursework, mistakes: Mistakes) -> Self {
        let moves_from =
            |from| std::array::from_fn(|choice| faulty_move(map, mistakes, from, choice));
        Self {
            mistakes,
            moves: map.size().positions().map(moves_from).collect(),
            walks: coursework.walks,
            step_limit: coursework.steps as usize + usize::from(mistakes.contains(OneStepTooMany))
                - usize::from(mistakes.contains(OneStepTooFew)),
        }
    }

    /// Each land cell with its walks, in the order that the program takes them, as they are asked for.
    pub fn run<'a, S: Stream + 'a>(
        &'a self,
        map: &'a Map,
        seeded: S,
    ) -> impl Iterator<Item = (usize, Walks)> + 'a {
        let mut stream = seeded.clone();
        let size = map.size();
        (0..size.cells()).filter_map(move |turn| {
            let start = if self.mistakes.contains(ColumnMajorOrder) {
                turn % size.rows * size.cols + turn / size.rows
            } else {
                turn
            };
            match map.cells().cells()[start] {
                Cell::Land => {
                    if self.mistakes.contains(ReseededPerCell) {
                        stream = seeded.clone();
                    }
                    return Some((start, self.walk_from(start, &mut stream)));
                }
                Cell::Bridge if self.mistakes.contains(DrawsOnBridge) => {
                    self.walk_from(start, &mut stream);
                }
                _ => {}
            }
            None
        })
    }

    fn walk_from(&self, start: usize, stream: &mut impl Stream) -> Walks {
        let step_limit = self.step_limit;
        let draw_limit = if self.mistakes.contains(StepsCountedAsWalks) {
            self.walks
        } else {
            u32::MAX
        };
        let mut walks = Walks {
            escaped: vec![0; step_limit + 1],
            died: vec![0; step_limit + 1],
            stranded: vec![0; step_limit + 1],
            draws: 0,
        };
        for _ in 0..self.walks {
            let (mut at, mut onto, mut length) = (start, Cell::Land, 0);
            while onto == Cell::Land && length < step_limit && walks.draws < draw_limit {
                let step = self.moves[at][stream.draw() as usize % 8];
                (at, onto, length) = (step.to, step.onto, length + usize::from(step.steps));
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
    let mut way = if mistakes.contains(DirectionOrder) {
        BY_PAIRS[choice]
    } else {
        Direction::ALL[choice]
    };
    // Each of these is a reflection of the compass.
    if mistakes.contains(NorthSouthFlipped) {
        way = South.turned(-(way as i32));
    }
    if mistakes.contains(SwappedAxes) {
        way = West.turned(-(way as i32));
    }

    let size = map.size();
    let wrapped = |index: usize, change: isize, side: usize| {
        (index + side).wrapping_add_signed(change) % side
    };
    let inside = size.step(from, way);
    let refused = mistakes.contains(EdgeMoveRefused);
    let to = match inside {
        Some(to) => to,
        None if mistakes.contains(EdgeWraps) => Position::new(
            wrapped(from.row, way.offset().0, size.rows),
            wrapped(from.col, way.offset().1, size.cols),
        ),
        None if refused => from,
        None => size.clamped_step(from, way),
    };
    let uncounted = inside.is_none()
        && mistakes.contains(EdgeStepNotCounted)
        && (refused || !way.is_diagonal());
    Move {
        to: size.index(to),
        onto: map.cells()[to],
        steps: u8::from(!uncounted),
    }
}
