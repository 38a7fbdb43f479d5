//! An order of a grid's cells that keeps a Cholesky factor sparse: nested dissection.

use std::ops::Range;

use crate::grid::{Position, Size};

#[derive(Clone)]
struct Rectangle {
    rows: Range<usize>,
    cols: Range<usize>,
}

/// The two halves of the grid, each in order, and the line that parts them.
pub fn halves_and_line(size: Size) -> [Vec<Position>; 3] {
    Rectangle {
        rows: 0..size.rows,
        cols: 0..size.cols,
    }
    .parts()
    .map(|part| {
        let mut order = Vec::new();
        part.dissect(&mut order);
        order
    })
}

impl Rectangle {
    /// Cut across its longer side: the two halves, then the line between.
    fn parts(self) -> [Self; 3] {
        let cut = |range: &Range<usize>| {
            let middle = range.start + range.len() / 2;
            [
                range.start..middle,
                middle + 1..range.end,
                middle..middle + 1,
            ]
        };
        if self.rows.len() >= self.cols.len() {
            cut(&self.rows).map(|rows| Self {
                rows,
                ..self.clone()
            })
        } else {
            cut(&self.cols).map(|cols| Self {
                cols,
                ..self.clone()
            })
        }
    }

    fn dissect(self, order: &mut Vec<Position>) {
        if self.rows.len().min(self.cols.len()) > 1 {
            return self
                .parts()
                .into_iter()
                .for_each(|part| part.dissect(order));
        }
        for row in self.rows {
            order.extend(self.cols.clone().map(|col| Position::new(row, col)));
        }
    }
}
