//! What a student needs to start the C assignment.

use super::generate::contest_maze;
use super::maze::{Maze, Sides};
use crate::grid::Direction;

/// Each file's name and content. The seed chooses the maze.
pub fn files(seed: u64) -> [(&'static str, String); 5] {
    let maze = contest_maze(seed);
    let mut known_walls = Sides::border(maze.size());
    known_walls.set(maze.briefing().start, Direction::East, true);
    // Students get the library as one file.
    let library = include_str!("display.c").replace(
        "#include \"terminal.h\"",
        include_str!("terminal.h").trim_end(),
    );
    [
        ("display.h", include_str!("display.h").into()),
        ("display.c", library),
        ("main.c", include_str!("main.c").into()),
        ("maze.dat", without_marks(&maze)),
        (
            "maze.template",
            without_marks(&Maze::new(known_walls, None, &[])),
        ),
    ]
}

/// The course's files have no `S` or `G`, and students' own parsers refuse them.
fn without_marks(maze: &Maze) -> String {
    maze.to_string().replace(['S', 'G'], " ")
}
