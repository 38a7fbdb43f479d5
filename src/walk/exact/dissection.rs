//! An order of a grid's cells that keeps a Cholesky factor sparse: nested dissection.

use std::ops::Range;

use crate::grid::{Position, Size};
use crate::walk::Rules;

#[derive(Clone)]
struct Rectangle {
    rows: Range<usize>,
    cols: Range<usize>,
}

/// The two halves of the grid, each in order, and the line between them.
pub fn halves_and_line(size: Size) -> [Vec<Position>; 3] {
    Rectangle::whole(size).parts().map(|part| {
        let mut order = Vec::new();
        part.dissect(&mut order);
        order
    })
}

/// An upper bound on the number of entries in the factor, found without building it.
pub fn most_entries(rules: &Rules) -> usize {
    Rectangle::whole(rules.exits.size()).most_entries(rules)
}

/// The number of unknowns on the line between the grid's two halves.
pub fn open_cells_on_line(rules: &Rules) -> usize {
    let [_, _, line] = Rectangle::whole(rules.exits.size()).parts();
    line.open_cells(rules)
}

impl Rectangle {
    fn whole(size: Size) -> Self {
        Self {
            rows: 0..size.rows,
            cols: 0..size.cols,
        }
    }

    /// A strip is not cut further.
    fn is_strip(&self) -> bool {
        self.rows.len().min(self.cols.len()) <= 1
    }

    fn open_cells(&self, rules: &Rules) -> usize {
        let rows = self.rows.clone();
        let cells = rows.flat_map(|row| &rules.exits.row(row)[self.cols.clone()]);
        cells.filter(|exit| exit.is_none()).count()
    }

    /// A line's cells can be linked only to each other, and to the cells around its rectangle.
    fn most_entries(self, rules: &Rules) -> usize {
        let (inside, size) = (self.open_cells(rules), rules.exits.size());
        if inside == 0 {
            return 0;
        }
        let with_border = Self {
            rows: self.rows.start.saturating_sub(1)..size.rows.min(self.rows.end + 1),
            cols: self.cols.start.saturating_sub(1)..size.cols.min(self.cols.end + 1),
        };
        let around = with_border.open_cells(rules) - inside;
        // The whole grid is cut in two even if it is a strip.
        if self.is_strip() && self.rows.len() * self.cols.len() < size.cells() {
            return inside * (2 + around) - 1;
        }
        let [first, second, line] = self.parts();
        let on_line = line.open_cells(rules);
        let own = on_line * (on_line + 1) / 2 + on_line * around;
        own + first.most_entries(rules) + second.most_entries(rules)
    }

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
        if !self.is_strip() {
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
