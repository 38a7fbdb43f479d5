//! An order of a grid's cells that keeps a Cholesky factor sparse: nested dissection.

use crate::grid::{Position, Size, Window};
use crate::walk::Rules;

/// The two halves of the grid, each in order, and the line between them.
pub fn halves_and_line(size: Size) -> [Vec<Position>; 3] {
    cut(Window::whole(size)).map(|part| {
        let mut order = Vec::new();
        dissect(part, &mut order);
        order
    })
}

/// An upper bound on the number of entries in the factor, found without building it.
pub fn most_entries(rules: &Rules) -> usize {
    most_entries_in(Window::whole(rules.exits.size()), rules)
}

/// The number of unknowns on the line between the grid's two halves.
pub fn open_cells_on_line(rules: &Rules) -> usize {
    let [_, _, line] = cut(Window::whole(rules.exits.size()));
    open_cells(line, rules)
}

/// A strip is not cut further.
fn is_strip(window: Window) -> bool {
    window.size.rows.min(window.size.cols) <= 1
}

fn open_cells(Window { corner, size }: Window, rules: &Rules) -> usize {
    let rows = corner.row..corner.row + size.rows;
    let cells = rows.flat_map(|row| &rules.exits.row(row)[corner.col..][..size.cols]);
    cells.filter(|exit| exit.is_none()).count()
}

/// A line's cells can be linked only to each other, and to the cells around its window.
fn most_entries_in(window: Window, rules: &Rules) -> usize {
    let (inside, grid) = (open_cells(window, rules), rules.exits.size());
    if inside == 0 {
        return 0;
    }
    let around = open_cells(window.widened(1, grid), rules) - inside;
    // The whole grid is cut in two even if it is a strip.
    if is_strip(window) && window.size != grid {
        return inside * (2 + around) - 1;
    }
    let [first, second, line] = cut(window);
    let on_line = open_cells(line, rules);
    let own = on_line * (on_line + 1) / 2 + on_line * around;
    own + most_entries_in(first, rules) + most_entries_in(second, rules)
}

/// Cuts across the longer side. Gives the two halves, which may be empty, then the line between.
fn cut(window: Window) -> [Window; 3] {
    let Size { rows, cols } = window.size;
    let length = rows.max(cols);
    let middle = length / 2;
    [0..middle, middle + 1..length, middle..middle + 1].map(|range| {
        if rows >= cols {
            window.part(Position::new(range.start, 0), Size::new(range.len(), cols))
        } else {
            window.part(Position::new(0, range.start), Size::new(rows, range.len()))
        }
    })
}

fn dissect(window: Window, order: &mut Vec<Position>) {
    if is_strip(window) {
        window.rows().for_each(|row| order.extend(row));
    } else {
        for part in cut(window) {
            dissect(part, order);
        }
    }
}
