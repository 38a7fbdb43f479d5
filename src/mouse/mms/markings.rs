//! What a program has drawn on the maze.

use std::collections::BTreeMap;

use super::command::{Coordinates, Drawing};
use crate::grid::{Position, Size};
use crate::mouse::maze::{Sides, cell_at};

pub struct Markings {
    /// The walls that the program has marked, rightly or not.
    pub walls: Sides,
    /// mms's code for each cell's colour.
    pub colours: BTreeMap<Position, char>,
    pub texts: BTreeMap<Position, String>,
}

impl Markings {
    pub(super) fn new(size: Size) -> Self {
        Self {
            walls: Sides::none(size),
            colours: BTreeMap::new(),
            texts: BTreeMap::new(),
        }
    }

    /// Drawing outside the maze is ignored.
    pub(super) fn draw(&mut self, drawing: Drawing) {
        let size = self.walls.size();
        let cell = |(x, y): Coordinates| cell_at(size, x.try_into().ok()?, y.try_into().ok()?);
        match drawing {
            Drawing::Wall(place, side, present) => cell(place)
                .into_iter()
                .for_each(|at| self.walls.set(at, side, present)),
            Drawing::Colour(place, colour) => put(&mut self.colours, cell(place), colour),
            Drawing::Text(place, text) => put(&mut self.texts, cell(place), text),
            Drawing::ClearAllColour => self.colours.clear(),
            Drawing::ClearAllText => self.texts.clear(),
        }
    }
}

fn put<T>(marks: &mut BTreeMap<Position, T>, at: Option<Position>, mark: Option<T>) {
    match (at, mark) {
        (Some(at), Some(mark)) => marks.insert(at, mark),
        (Some(at), None) => marks.remove(&at),
        (None, _) => None,
    };
}
