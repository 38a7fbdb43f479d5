//! A description of how one program walks.

use enumset::EnumSet;

use super::mistake::Mistake::*;
use super::mistake::Mistakes;
use crate::grid::{Direction, Position, Size};
use crate::island::{Cell, Coursework};

/// What stepping onto a kind of cell does to a walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Continues,
    Escapes,
    Dies,
    /// The walk stays where it was, and goes on.
    Bounces,
}

/// What one walk takes over from the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Carry {
    Nothing,
    /// The loop over walks counts steps instead.
    Budget,
    /// A walk begins in the row, the column or the cell where the last walk ended.
    Position {
        row: bool,
        col: bool,
    },
    /// The count of steps goes on.
    Steps {
        /// It goes on even from one start to the next.
        across_starts: bool,
        /// The step that ends a walk is in the count that the next one begins with.
        with_last: bool,
    },
}

/// When a walk takes a draw that moves nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spare {
    None,
    First,
    Last,
    /// After a bridge or a hazard, where the steps are not used up.
    AfterStopping,
}

/// The order of the starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Rows,
    Columns,
    Backwards,
    BottomRowFirst,
    /// One walk from every start, then the next from every start.
    WalksOutermost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Walker {
    /// The move for each value of `rand() % 8`. `None` is a move that we could not find.
    pub moves: [Option<Direction>; 8],
    /// The mistakes that it makes at the edge of the map.
    pub at_edges: Mistakes,
    /// The effect of each kind of cell.
    pub effects: [Effect; 5],
    pub walks_from: EnumSet<Cell>,
    /// These starts take one draw for each walk, and do not move.
    pub draws_on: EnumSet<Cell>,
    /// These starts take `draws_before` draws, before any walks.
    pub draws_first: EnumSet<Cell>,
    pub draws_before: u64,
    /// The number of draws before the first walk.
    pub strays: u64,
    /// The draws that a step takes, for each value of its first draw.
    pub draws_per_step: [u32; 8],
    pub spare: Spare,
    pub walks: u32,
    pub limit: u32,
    pub carry: Carry,
    /// Before its first step, a walk tests the cell and the count of steps that it carried over.
    pub looks_first: bool,
    pub order: Order,
    /// It calls `srand` again for each start on land.
    pub reseeds: bool,
}

impl Walker {
    pub const NO_LIMIT: u32 = u32::MAX;

    /// The longest step limit that we look for, where the right one is `steps`.
    pub fn longest_limit(steps: u32) -> u32 {
        2 * steps + 10
    }

    pub fn right(coursework: &Coursework) -> Self {
        Self::making(Mistakes::empty(), coursework)
    }

    pub fn making(mistakes: Mistakes, coursework: &Coursework) -> Self {
        use Effect::*;
        let makes = |mistake| mistakes.contains(mistake);
        Self {
            moves: std::array::from_fn(|draw| Some(direction_of(draw, mistakes))),
            at_edges: mistakes & (EdgeMoveRefused | EdgeStepNotCounted | EdgeWraps),
            effects: [Continues, Escapes, Dies, Dies, Dies],
            walks_from: if makes(DrawsOnBridge) {
                Cell::Land | Cell::Bridge
            } else {
                Cell::Land.into()
            },
            draws_on: EnumSet::empty(),
            draws_first: EnumSet::empty(),
            draws_before: 0,
            strays: 0,
            draws_per_step: [1; 8],
            spare: Spare::None,
            walks: coursework.walks,
            limit: coursework.steps + u32::from(makes(OneStepTooMany))
                - u32::from(makes(OneStepTooFew)),
            carry: if makes(StepsCountedAsWalks) {
                Carry::Budget
            } else {
                Carry::Nothing
            },
            looks_first: false,
            order: if makes(ColumnMajorOrder) {
                Order::Columns
            } else {
                Order::Rows
            },
            reseeds: makes(ReseededPerCell),
        }
    }

    /// Each draw whose move is known.
    pub fn known_moves(&self) -> impl Iterator<Item = (u8, Direction)> + Clone + use<> {
        (0..)
            .zip(self.moves)
            .filter_map(|(draw, way)| Some((draw, way?)))
    }

    /// The known moves, east and south first. Land that lies that way comes after the start in row order,
    /// so its own walks cannot disturb the start's.
    pub fn moves_south_east_first(&self) -> Vec<(u8, Direction)> {
        let mut moves: Vec<_> = self.known_moves().collect();
        moves.sort_by_key(|&(_, way)| way.turned(-2) as u8);
        moves
    }

    pub fn draw_for(&self, way: Direction) -> Option<u8> {
        self.known_moves()
            .find(|&(_, known)| known == way)
            .map(|(draw, _)| draw)
    }

    pub fn effect(&self, cell: Cell) -> Effect {
        self.effects[cell as usize]
    }

    /// Where a draw leads, and whether it counts as a step.
    pub(super) fn step(&self, size: Size, from: Position, draw: usize) -> (Position, bool) {
        let Some(way) = self.moves[draw] else {
            return (from, true);
        };
        if let Some(to) = size.step(from, way) {
            return (to, true);
        }
        let is_refused = self.at_edges.contains(EdgeMoveRefused);
        let to = if self.at_edges.contains(EdgeWraps) {
            let wrapped = |index: usize, change, side: usize| {
                (index + side).wrapping_add_signed(change) % side
            };
            let (down, right) = way.offset();
            Position::new(
                wrapped(from.row, down, size.rows),
                wrapped(from.col, right, size.cols),
            )
        } else if is_refused {
            from
        } else {
            size.clamped_step(from, way)
        };
        let is_free =
            self.at_edges.contains(EdgeStepNotCounted) && (is_refused || !way.is_diagonal());
        (to, !is_free)
    }
}

fn direction_of(draw: usize, mistakes: Mistakes) -> Direction {
    use Direction::*;
    const BY_PAIRS: [Direction; 8] = [
        North, South, West, East, NorthWest, NorthEast, SouthWest, SouthEast,
    ];
    let mut way = if mistakes.contains(DirectionOrder) {
        BY_PAIRS[draw]
    } else {
        Direction::ALL[draw]
    };
    // Each of these is a reflection of the compass.
    if mistakes.contains(NorthSouthFlipped) {
        way = South.turned(-(way as i32));
    }
    if mistakes.contains(SwappedAxes) {
        way = West.turned(-(way as i32));
    }
    way
}
