//! An order of a grid's cells that keeps a Cholesky factor sparse.

use std::ops::Range;

use crate::grid::{Position, Size};

/// Nested dissection: each half of a rectangle, then the line that parts them.
pub fn order(size: Size) -> Vec<Position> {
    let mut order = Vec::with_capacity(size.cells());
    dissect(0..size.rows, 0..size.cols, &mut order);
    order
}

fn dissect(rows: Range<usize>, cols: Range<usize>, order: &mut Vec<Position>) {
    if rows.is_empty() || cols.is_empty() {
        return;
    }
    if rows.len() >= cols.len() {
        let middle = rows.start + rows.len() / 2;
        dissect(rows.start..middle, cols.clone(), order);
        dissect(middle + 1..rows.end, cols.clone(), order);
        order.extend(cols.map(|col| Position::new(middle, col)));
    } else {
        let middle = cols.start + cols.len() / 2;
        dissect(rows.clone(), cols.start..middle, order);
        dissect(rows.clone(), middle + 1..cols.end, order);
        order.extend(rows.map(|row| Position::new(row, middle)));
    }
}
