use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::grid::{Direction, Size};
use crate::testing::{any_maze, seeded};

const SMALL: &str = "\
o---o---o---o
| G     |   |
o---o   o   o
|       | S |
o   o---o   o
|           |
o---o---o---o";

fn wall_bits(maze: &Maze, x: usize, y: usize) -> [u8; 4] {
    Direction::CARDINAL.map(|side| {
        maze.has_wall(cell_at(maze.size(), x, y).unwrap(), side)
            .into()
    })
}

fn maze_of(text: &str) -> Maze {
    Maze::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
}

fn error_of(text: &str) -> String {
    Maze::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_drawing_is_read_with_its_marks() {
    let maze = maze_of(SMALL);
    assert_eq!(coordinates(maze.size(), maze.briefing().start), (2, 1));
    assert_eq!(wall_bits(&maze, 1, 1), [0, 1, 1, 0]);
    assert_eq!(maze.shortest(), Some(7));
}

#[test]
fn without_marks_the_goal_is_the_one_two_or_four_central_cells() {
    let goals = |rows, cols| {
        let maze = Maze::new(Sides::border(Size::new(rows, cols)), None, &[]);
        maze.briefing().goal.cells().to_vec()
    };
    assert_eq!(
        goals(3, 3),
        [false, false, false, false, true, false, false, false, false]
    );
    assert_eq!(goals(1, 4), [false, true, true, false]);
    assert_eq!(goals(16, 16).iter().filter(|&&goal| goal).count(), 4);
}

#[test]
fn narrower_cells_are_read_too() {
    assert_eq!(maze_of("+--+--+\n|S  G |\n+--+--+").shortest(), Some(1));
}

#[test]
fn walls_may_be_any_character_and_cells_may_hold_anything() {
    let plain = maze_of("+---+---+\n|       |\n+---+   +\n|   |   |\n+---+---+");
    for drawing in [
        "#########\n#       #\n#####   #\n#   #   #\n#########",
        "#####\n#   #\n### #\n# # #\n#####",
        "#######\n#     #\n####  #\n#  #  #\n#######",
        "# # # # #\n#       #\n# # #   #\n#   #   #\n# # # # #",
        "+===+===+\nI       I\n+===+   +\nI   I   I\n+===+===+",
        "+ - + - +\n| 12  3 |\n+ - +   +\n| | | > |\n+ - + - +",
        "+-=-+-=-+\n|       |\n+-=-+- -+\n| ↑ |   |\n+-=-+-=-+",
        "┌───────┐\n│       │\n├───┐   │\n│   │   │\n└───┴───┘",
        "+-+-+\n|   |\n+-A +\n||| |\n+-+-+",
        "  -   -\n|       |\n  -\n|   |   |\n  -   -",
    ] {
        assert_eq!(maze_of(drawing), plain, "{drawing}");
    }
}

#[test]
fn titles_notes_indents_and_empty_lines_change_nothing() {
    for text in [
        format!("Practice maze 3\n\n{SMALL}\nShortest path: 7\n"),
        format!("  {}", SMALL.replace('\n', "\n  ")),
        format!("\t{}", SMALL.replace('\n', "\n\t")),
        SMALL.replace('\n', "\n\n"),
        SMALL.replace(' ', "\u{A0}"),
    ] {
        assert_eq!(maze_of(&text), maze_of(SMALL), "{text}");
    }
}

#[test]
fn other_text_and_several_mazes_in_one_file_are_refused() {
    for text in [
        "Dear all,\nsee you soon",
        "[\n  [1, 2],\n]",
        "#",
        "WWWWWWWWW\nWLLBLLLLW\nWWWWWWWWW",
    ] {
        assert!(error_of(text).contains("this is not a maze"), "{text}");
    }
    for count in [2, 3] {
        assert!(error_of(&vec![SMALL; count].join("\n")).contains("one too many"));
    }
}

#[test]
fn faults_name_their_place() {
    for (from, to, expected) in [
        (
            "|       | S |",
            "|      | S |",
            "line 4, column 13: the row is ragged",
        ),
        (
            "|       | S |",
            "        | S |",
            "line 4, column 1: the border is open",
        ),
        (
            "o---o---o---o\n| G",
            "o---o   o---o\n| G",
            "line 1, column 7: the border is open",
        ),
        ("|       | S", "|\t| S", "line 4, column 2: found a tab"),
        ("G", "S", "line 4, column 11: found a second S"),
        (
            "o---o---o---o\n| G",
            "o   o   o   o\n| G",
            "line 1, column 3: the border is open",
        ),
        (
            "| G     |   |\n",
            "| G     |   |\no---o   o   o\no---o   o   o\n",
            "line 4, column 1: a row is missing",
        ),
        ("o   o---o   o\n", "", "line 6, column 1: a row is missing"),
    ] {
        let error = error_of(&SMALL.replace(from, to));
        assert!(error.starts_with(expected), "{error}");
    }
    assert_eq!(
        error_of("0 0 1 1 1 1\n1 0 1 1 1 0"),
        "cell x=0, y=0: its east wall is one-sided; cell x=1, y=0 must have it too"
    );
    assert!(error_of("0 0 1 1 0 1").starts_with("cell x=0, y=0: the border is open to the south"));
    assert!(error_of("0 0 1 1 1 1\n1 1 1 1 1 1").contains("it has no line"));
    assert!(
        error_of("0 0 1 1 1 1\n0 0 1 1 1 1")
            .starts_with("line 2, column 1: cell x=0, y=0 is given a second")
    );
    assert!(error_of("0 99999999999 1 1 1 1").contains("at most 256x256"));
    assert!(error_of(&format!("{}+", "+---".repeat(257))).contains("limit of 256x256"));
    assert!(error_of(&"\x0c".repeat(255)).contains("has 255 bytes"));
}

#[test]
fn a_maz_is_indexed_by_column() {
    let maze = Maze::parse(include_bytes!("../../../maps/mazes/seed_1.txt")).unwrap();
    let byte = |index: usize| {
        wall_bits(&maze, index / 16, index % 16)
            .into_iter()
            .zip([1, 2, 4, 8])
            .map(|(wall, bit)| wall * bit)
            .sum()
    };
    let bytes: [u8; 256] = std::array::from_fn(byte);
    assert_eq!(Maze::parse(&bytes), Ok(maze.clone()));
    assert_eq!(Maze::parse(&bytes.map(|byte| byte | 0x80)), Ok(maze));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_post_line_end_and_padding_reads_alike(
        maze in any_maze(8),
        post in select(&["o", ".", "·", "-", "|", "0", " "][..]),
        end in select(&["\n", "\r\n", "\r", "  \n"][..]),
    ) {
        let text = format!("\u{FEFF}{maze}\n\n").replace('+', post).replace('\n', end);
        prop_assert_eq!(Maze::parse(text.as_bytes()), Ok(maze));
    }

    #[test]
    fn num_lines_come_in_any_order(maze in any_maze(8), turn: Index, separator in select(&[" ", "\t", ",", "; "][..])) {
        let line = |at| {
            let (x, y) = coordinates(maze.size(), at);
            let [north, east, south, west] = wall_bits(&maze, x, y);
            format!("{x} {y} {north} {east} {south} {west}\n")
        };
        let mut lines: Vec<_> = maze.size().positions().map(line).collect();
        lines.rotate_left(turn.index(maze.size().cells()));
        let read = maze_of(&format!("X,Y,N,E,S,W\n{}", lines.concat().replace(' ', separator)));
        prop_assert_eq!(read.size(), maze.size());
        prop_assert!(every_side(maze.size()).all(|(at, side)| read.has_wall(at, side) == maze.has_wall(at, side)));
    }

    #[test]
    fn any_wall_characters_read_alike(maze in any_maze(8), style in select(&["###", "+=I", "oxx", "█▀█"][..])) {
        let restyle = |found| "+-|".find(found).map_or(Some(found), |index| style.chars().nth(index));
        let text: String = maze.to_string().chars().filter_map(restyle).collect();
        prop_assert_eq!(Maze::parse(text.as_bytes()), Ok(maze));
    }

    #[test]
    fn a_damaged_drawing_is_refused_or_keeps_its_width(
        maze in any_maze(3), at: Index, cut in 0..4_usize, patch in "[-+| SG\n]{0,3}",
    ) {
        let mut text = maze.to_string();
        let at = at.index(text.len());
        let first_line = text.find('\n').unwrap();
        text.replace_range(at..text.len().min(at + cut), &patch);
        if let Ok(read) = Maze::parse(text.as_bytes()) {
            prop_assert!(at < first_line || read.size().cols == maze.size().cols, "{}", text);
        }
    }
}
