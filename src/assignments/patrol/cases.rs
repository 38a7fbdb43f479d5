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

#[rustfmt::skip]
pub const TESTS: [Test; 13] = [
    Test { name: "test1", weight: 5.0, about: "a start on the top edge", starts: &[[4, 5, 0, 2]] },
    Test { name: "test2", weight: 5.0, about: "a start on the right edge", starts: &[[4, 5, 2, 4]] },
    Test { name: "test3", weight: 5.0, about: "a start on the bottom edge", starts: &[[4, 5, 3, 1]] },
    Test { name: "test4", weight: 5.0, about: "a start on the left edge", starts: &[[4, 5, 1, 0]] },
    Test { name: "test5", weight: 5.0, about: "a start in the top-left corner", starts: &[[4, 5, 0, 0]] },
    Test { name: "test6", weight: 5.0, about: "a start in the top-right corner", starts: &[[4, 5, 0, 4]] },
    Test { name: "test7", weight: 5.0, about: "a start in the bottom-left corner", starts: &[[4, 5, 3, 0]] },
    Test { name: "test8", weight: 5.0, about: "a start in the bottom-right corner", starts: &[[4, 5, 3, 4]] },
    Test { name: "test9", weight: 10.0, about: "a start in the middle", starts: &[[4, 5, 2, 3], [4, 5, 1, 1]] },
    Test { name: "test10", weight: 10.0, about: "a start in the middle of 7 rows and 4 columns",
        starts: &[[7, 4, 3, 2]] },
    Test { name: "test11", weight: 10.0, about: "a start in the middle of another size",
        starts: &[[8, 8, 6, 6], [5, 7, 3, 4]] },
    Test { name: "test12", weight: 10.0, about: "a start on an edge of another size",
        starts: &[[6, 7, 0, 1], [7, 5, 1, 4], [5, 8, 4, 6], [8, 6, 6, 0]] },
    Test { name: "test13", weight: 10.0, about: "a start in a corner of another size",
        starts: &[[8, 8, 0, 0], [6, 8, 0, 7], [4, 4, 3, 0], [8, 5, 7, 4]] },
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
