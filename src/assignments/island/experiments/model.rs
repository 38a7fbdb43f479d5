//! A description of how one program walks, which predicts what it does with any map and script.

use enumset::EnumSet;

use crate::grid::{Direction, Grid, Position};
use crate::island::{Cell, Coursework, Map};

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
    Position,
    Steps,
}

/// A draw in each walk that moves nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spare {
    None,
    First,
    Last,
    /// After a bridge or a hazard, where the steps are not used up.
    AfterStopping,
}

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
pub struct Model {
    /// For each of the symbols 0 to 7. `None` is a move that we could not find.
    pub moves: [Option<Direction>; 8],
    /// For each kind of cell.
    pub effects: [Effect; 5],
    pub walks_from: EnumSet<Cell>,
    /// Starts that take one draw for each walk, and do not move.
    pub draws_on: EnumSet<Cell>,
    /// Draws before the first walk.
    pub strays: u64,
    pub draws_per_step: u32,
    pub spare: Spare,
    pub walks: u32,
    pub limit: u32,
    pub carry: Carry,
    /// A walk that carries something over tests it before its first step.
    pub looks_first: bool,
    pub order: Order,
}

/// The walks from one start.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// The length of each walk that escaped.
    pub escapes: Vec<u32>,
    /// The length of each that did not.
    pub failures: Vec<u32>,
}

pub struct Prediction {
    pub draws: u64,
    /// Of the land starts alone.
    pub tallies: Grid<Tally>,
}

/// Where a walk is when it draws for a step.
pub struct Situation<'a> {
    pub start: Position,
    pub at: Position,
    pub steps: u32,
    pub tally: &'a Tally,
}

/// What one start's walks pass on.
#[derive(Clone, Copy)]
struct Walker {
    at: Position,
    steps: u32,
    steps_in_all: u32,
}

impl Model {
    pub fn right(coursework: &Coursework) -> Self {
        Self {
            moves: Direction::ALL.map(Some),
            effects: [
                Effect::Continues,
                Effect::Escapes,
                Effect::Dies,
                Effect::Dies,
                Effect::Dies,
            ],
            walks_from: Cell::Land.into(),
            draws_on: EnumSet::empty(),
            strays: 0,
            draws_per_step: 1,
            spare: Spare::None,
            walks: coursework.walks,
            limit: coursework.steps,
            carry: Carry::Nothing,
            looks_first: false,
            order: Order::Rows,
        }
    }

    /// Each symbol whose move is known.
    pub fn known_moves(&self) -> impl Iterator<Item = (u8, Direction)> + Clone + use<> {
        (0..)
            .zip(self.moves)
            .filter_map(|(symbol, way)| Some((symbol, way?)))
    }

    pub fn effect(&self, cell: Cell) -> Effect {
        self.effects[cell as usize]
    }

    /// `None` if it would take more than `most_draws`.
    pub fn predict(&self, map: &Map, script: &[u8], most_draws: u64) -> Option<Prediction> {
        let mut symbols = script.iter().copied().cycle();
        self.simulate(map, most_draws, |_| symbols.next().unwrap_or(0))
    }

    /// `draw` is told the situation, except for a draw that chooses no move.
    pub fn simulate(
        &self,
        map: &Map,
        most_draws: u64,
        mut draw: impl FnMut(Option<Situation>) -> u8,
    ) -> Option<Prediction> {
        let mut draws = 0;
        let mut draw = |situation: Option<Situation>| {
            draws += 1;
            (draws <= most_draws).then(|| draw(situation))
        };
        for _ in 0..self.strays {
            draw(None)?;
        }
        let mut tallies = Grid::filled(map.size(), Tally::default());
        let (rounds, walks_a_round) = if self.order == Order::WalksOutermost {
            (self.walks, 1)
        } else {
            (1, self.walks)
        };
        let starts = self.starts(map);
        for &start in (0..rounds).flat_map(|_| &starts) {
            let mut walker = Walker {
                at: start,
                steps: 0,
                steps_in_all: 0,
            };
            for _ in 0..walks_a_round {
                if self.draws_on.contains(map.cells()[start]) {
                    draw(None)?;
                } else if !self.has_spent_budget(walker) {
                    self.walk(map, start, &mut walker, &mut tallies[start], &mut draw)?;
                }
            }
        }
        Some(Prediction { draws, tallies })
    }

    fn starts(&self, map: &Map) -> Vec<Position> {
        let draws = |&at: &Position| (self.walks_from | self.draws_on).contains(map.cells()[at]);
        let mut starts: Vec<_> = map.size().positions().filter(draws).collect();
        match self.order {
            Order::Rows | Order::WalksOutermost => {}
            Order::Columns => starts.sort_by_key(|at| at.col),
            Order::Backwards => starts.reverse(),
            Order::BottomRowFirst => starts.sort_by_key(|at| std::cmp::Reverse(at.row)),
        }
        starts
    }

    fn has_spent_budget(&self, walker: Walker) -> bool {
        self.carry == Carry::Budget && walker.steps_in_all >= self.walks
    }

    fn walk(
        &self,
        map: &Map,
        start: Position,
        walker: &mut Walker,
        tally: &mut Tally,
        draw: &mut impl FnMut(Option<Situation>) -> Option<u8>,
    ) -> Option<()> {
        if self.carry != Carry::Position {
            walker.at = start;
        }
        if self.carry != Carry::Steps {
            walker.steps = 0;
        }
        if self.spare == Spare::First {
            draw(None)?;
        }
        let mut effect = if self.looks_first {
            self.effect(map.cells()[walker.at])
        } else {
            Effect::Continues
        };
        let mut must_step = !self.looks_first;
        while std::mem::take(&mut must_step)
            || (matches!(effect, Effect::Continues | Effect::Bounces)
                && walker.steps < self.limit
                && !self.has_spent_budget(*walker))
        {
            let symbol = draw(Some(Situation {
                start,
                at: walker.at,
                steps: walker.steps,
                tally,
            }))?;
            for _ in 1..self.draws_per_step {
                draw(None)?;
            }
            let to = self.moves[usize::from(symbol % 8)]
                .map_or(walker.at, |way| map.size().clamped_step(walker.at, way));
            effect = self.effect(map.cells()[to]);
            if effect != Effect::Bounces {
                walker.at = to;
            }
            walker.steps += 1;
            walker.steps_in_all += 1;
        }
        if self.spare == Spare::Last
            || (self.spare == Spare::AfterStopping && walker.steps < self.limit)
        {
            draw(None)?;
        }
        if map.cells()[start] == Cell::Land {
            let lengths = if effect == Effect::Escapes {
                &mut tally.escapes
            } else {
                &mut tally.failures
            };
            lengths.push(walker.steps);
        }
        Some(())
    }
}
