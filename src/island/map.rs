//! The cells of an island, and the rules of walking on it.

use std::fmt;

use strum::VariantArray;

use crate::grid::{Direction, Grid, Size};
use crate::walk::{Exit, Rules, StepLimit};

#[derive(Debug, Hash, enumset::EnumSetType, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Cell {
    Land,
    Bridge,
    Water,
    Dinosaur,
    Volcano,
}

impl Cell {
    pub const ALL: [Self; 5] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|cell| cell.letter() == letter)
    }

    pub const fn letter(self) -> char {
        ['L', 'B', 'W', 'D', 'V'][self as usize]
    }

    /// The exit that stands for this cell in [`Rules`], or `None` for land.
    pub const fn exit(self) -> Option<Exit> {
        [
            None,
            Some(ESCAPE),
            Some(WATER),
            Some(DINOSAUR),
            Some(VOLCANO),
        ][self as usize]
    }
}

pub(super) const ESCAPE: Exit = Exit::First;
pub(super) const WATER: Exit = Exit::Second;
pub(super) const DINOSAUR: Exit = Exit::Third;
pub(super) const VOLCANO: Exit = Exit::Fourth;

/// A valid island. It displays as its file, with a final newline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map(Grid<Cell>);

impl Map {
    pub fn new(cells: Grid<Cell>) -> Self {
        Self(cells)
    }

    pub fn cells(&self) -> &Grid<Cell> {
        &self.0
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    pub(super) fn rules(&self, limit: StepLimit) -> Rules {
        Rules {
            exits: self.0.map(|cell| cell.exit()),
            moves: Direction::ALL,
            limit,
        }
    }

    /// Treats every hazard as water, because walks are faster with fewer kinds of exit.
    pub(super) fn escape_rules(&self, limit: StepLimit) -> Rules {
        let mut rules = self.rules(limit);
        for exit in rules.exits.cells_mut() {
            *exit = exit.map(|exit| if exit == ESCAPE { ESCAPE } else { WATER });
        }
        rules
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in self.0.rows() {
            line.clear();
            line.extend(row.iter().flat_map(|cell| [cell.letter(), ' ']));
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
