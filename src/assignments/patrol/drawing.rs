//! The right route and the student's, side by side.

use std::iter;

use super::cases::Case;
use crate::grid::{Grid, Position};
use crate::patrol::screen::arrow;

const GAP: &str = "      ";

/// The student's route is right for `right_moves`. `mark` is then put on its square, or on the last
/// right square if its own is outside the maze.
pub fn draw(case: &Case, right_moves: usize, mark: (char, Option<Position>)) -> String {
    let mut theirs = trail(case, right_moves);
    let marked = mark.1.filter(|&at| case.size.contains(at));
    theirs[marked.unwrap_or(case.after(right_moves))][1] = mark.0;
    let right = rows("right route", &trail(case, case.route.len()));
    let pairs = right.into_iter().zip(rows("your route", &theirs));
    let width = 2 + 3 * case.size.cols;
    let lines: Vec<_> = pairs
        .map(|(right, theirs)| {
            format!("  {right:width$}{GAP}{theirs}")
                .trim_end()
                .to_owned()
        })
        .collect();
    lines.join("\n")
}

/// Each square shows the way that she left it, and the start has brackets.
fn trail(case: &Case, moves: usize) -> Grid<[char; 3]> {
    let mut squares = Grid::filled(case.size, [' ', '.', ' ']);
    for made in 0..moves {
        let from = case.after(made);
        squares[from][1] = arrow(from, case.route[made]);
    }
    squares[case.start] = ['[', squares[case.start][1], ']'];
    squares
}

fn rows(title: &str, squares: &Grid<[char; 3]>) -> Vec<String> {
    let numbers: String = (0..squares.size().cols)
        .map(|col| format!("{col:3}"))
        .collect();
    let rows = squares
        .rows()
        .enumerate()
        .map(|(number, row)| format!("{number} {}", row.iter().flatten().collect::<String>()));
    iter::once(format!("   {title}"))
        .chain([format!(" {numbers}")])
        .chain(rows)
        .collect()
}
