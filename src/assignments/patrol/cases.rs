//! The assignment's 13 tests, with the mazes and starts that we try for each.

use std::iter::once;

use crate::grid::{Position, Size};
use crate::marking::{MachineError, Rubric};
use crate::patrol::{Maze, route};

pub const COMPILE_TEST: &str = "compileTest";

pub struct Test {
    pub name: &'static str,
    weight: f64,
    about: &'static str,
    /// Rows, columns, the starting row and the starting column.
    pub starts: &'static [[usize; 4]],
}

const fn test(
    name: &'static str,
    weight: f64,
    about: &'static str,
    starts: &'static [[usize; 4]],
) -> Test {
    Test {
        name,
        weight,
        about,
        starts,
    }
}

#[rustfmt::skip]
pub const TESTS: [Test; 13] = [
    test("test1", 5.0, "a start on the top edge", &[[4, 5, 0, 2]]),
    test("test2", 5.0, "a start on the right edge", &[[4, 5, 2, 4]]),
    test("test3", 5.0, "a start on the bottom edge", &[[4, 5, 3, 1]]),
    test("test4", 5.0, "a start on the left edge", &[[4, 5, 1, 0]]),
    test("test5", 5.0, "a start in the top-left corner", &[[4, 5, 0, 0]]),
    test("test6", 5.0, "a start in the top-right corner", &[[4, 5, 0, 4]]),
    test("test7", 5.0, "a start in the bottom-left corner", &[[4, 5, 3, 0]]),
    test("test8", 5.0, "a start in the bottom-right corner", &[[4, 5, 3, 4]]),
    test("test9", 10.0, "a start in the middle", &[[4, 5, 2, 3], [4, 5, 1, 1]]),
    test("test10", 10.0, "a start in the middle of 7 rows and 4 columns", &[[7, 4, 3, 2]]),
    test("test11", 10.0, "a start in the middle of another size", &[[8, 8, 6, 6], [5, 7, 3, 4]]),
    test("test12", 10.0, "a start on an edge of another size",
        &[[6, 7, 0, 1], [7, 5, 1, 4], [5, 8, 4, 6], [8, 6, 6, 0]]),
    test("test13", 10.0, "a start in a corner of another size",
        &[[8, 8, 0, 0], [6, 8, 0, 7], [4, 4, 3, 0], [8, 5, 7, 4]]),
];

pub fn rubric() -> Rubric {
    let tests = TESTS.map(|test| (test.name, test.weight, test.about));
    Rubric::new(once((COMPILE_TEST, 10.0, "the program compiles")).chain(tests))
}

/// One run of a test.
pub struct Case {
    pub size: Size,
    pub start: Position,
    /// Each square that a right program moves to.
    pub route: Vec<Position>,
}

impl Case {
    pub fn new([rows, cols, row, col]: [usize; 4]) -> Result<Self, MachineError> {
        let size = Size::new(rows, cols);
        let route = Maze::new(size, row as i64, col as i64).and_then(route);
        Ok(Self {
            size,
            start: Position::new(row, col),
            route: route.map_err(|error| MachineError(error.to_string()))?,
        })
    }

    pub fn typed(&self) -> String {
        format!("{}\n{}\n", self.start.row, self.start.col)
    }

    /// Where she is after that many right moves.
    pub fn after(&self, moves: usize) -> Position {
        self.route[..moves].last().copied().unwrap_or(self.start)
    }
}
