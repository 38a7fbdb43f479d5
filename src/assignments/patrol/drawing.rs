//! The right route and the student's, side by side.

use std::iter;

use itertools::Itertools;

use super::cases::Case;
use crate::grid::{Grid, Position};
use crate::patrol::screen::arrow;

const GAP: &str = "      ";

/// The student's route is right for `right_moves`. `mark` is then put on the square `marked`, or without one on the
/// last right square. `marked` must lie in the maze.
pub fn draw(case: &Case, right_moves: usize, mark: char, marked: Option<Position>) -> String {
    let mut theirs = trail(case, right_moves);
    theirs[marked.unwrap_or(case.after(right_moves))][1] = mark;
    let right = rows("right route", &trail(case, case.route.len()));
    let width = 2 + 3 * case.size.cols;
    iter::zip(right, rows("your route", &theirs))
        .map(|(right, theirs)| format!("  {right:width$}{GAP}{theirs}"))
        .map(|line| line.trim_end().to_owned())
        .join("\n")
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
    let mut lines = vec![format!("   {title}"), format!(" {numbers}")];
    for (number, row) in squares.rows().enumerate() {
        lines.push(format!("{number} {}", row.iter().flatten().join("")));
    }
    lines
}
