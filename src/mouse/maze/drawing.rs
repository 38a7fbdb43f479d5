//! The text format: posts of any character, `---` and `|` for walls, and optional `S` and `G` marks.

use std::fmt;

use super::{MAX_SIDE, Maze, MazeError, Sides};
use crate::grid::{Direction, Position, Size};
use crate::text::describe_char;

/// Characters from one post to the next, unless the first line shows otherwise.
const USUAL_PITCH: usize = 4;
const WIDEST_PITCH: usize = 8;

fn fault(line: usize, index: usize, cause: impl Into<String>) -> MazeError {
    MazeError::Text(line, index + 1, cause.into())
}

/// `lines` have no trailing spaces, and the first and last are not blank.
pub fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Maze, MazeError> {
    let (first_number, first) = lines.clone().next().unwrap_or((1, ""));
    let post = first.chars().next().unwrap_or(' ');
    let second = lines.clone().nth(1).map_or("", |(_, line)| line);
    if !first.contains('-') && !second.trim_start().starts_with('|') {
        return Err(fault(
            first_number,
            0,
            "this is not a maze; one begins with a row like +---+---+, or with X Y N E S W",
        ));
    }
    if first.starts_with([' ', '\t']) && second.starts_with([' ', '\t']) {
        return Err(fault(
            first_number,
            0,
            "the maze is indented; begin each row in the first column",
        ));
    }
    let is_post = |found| found != '-' && (found != ' ' || post == ' ');
    let pitch = first.chars().skip(1).take(WIDEST_PITCH).position(is_post);
    let pitch = pitch
        .filter(|&gap| gap > 0)
        .map_or(USUAL_PITCH, |gap| gap + 1);
    // A blank last post has gone with the trailing spaces.
    let width = first.chars().count() + usize::from(post == ' ');
    let height = lines.clone().count();
    if (width - 1) / pitch > MAX_SIDE || height / 2 > MAX_SIDE {
        return Err(fault(
            first_number,
            0,
            format!("the maze is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"),
        ));
    }
    if width <= pitch || !(width - 1).is_multiple_of(pitch) {
        return Err(fault(
            first_number,
            width - 1,
            "the row is ragged; it must end with a post",
        ));
    }
    if height < 3 || height.is_multiple_of(2) {
        return Err(fault(
            first_number + height - 1,
            0,
            "a row is missing or one too many; rows of posts and of cells take turns, and the south border is last",
        ));
    }

    let size = Size::new(height / 2, (width - 1) / pitch);
    let mut reader = Reader {
        walls: Sides::border(size),
        start: None,
        goals: Vec::new(),
        pitch,
    };
    for (index, (number, line)) in lines.enumerate() {
        let mut characters: Vec<_> = line.chars().take(width + 1).collect();
        let is_posts = index % 2 == 0;
        if is_posts && post == ' ' && characters.len() < width {
            characters.resize(width, ' ');
        }
        if characters.len() != width {
            let also = if !is_posts && characters.len() < width {
                ", or the border is open to the east"
            } else {
                ""
            };
            let cause = format!(
                "the row is ragged{also}; it must be {width} characters long, like the first"
            );
            return Err(fault(number, characters.len().min(width), cause));
        }
        let read = if is_posts {
            Reader::posts
        } else {
            Reader::cells
        };
        read(&mut reader, index / 2, &characters)
            .map_err(|(index, cause)| fault(number, index, cause))?;
    }
    Ok(Maze::new(reader.walls, reader.start, &reader.goals))
}

struct Reader {
    walls: Sides,
    start: Option<Position>,
    goals: Vec<Position>,
    pitch: usize,
}

/// A character's index in its line, and what is wrong there.
type LineFault = (usize, String);

impl Reader {
    /// The line to the north of `row`.
    fn posts(&mut self, row: usize, line: &[char]) -> Result<(), LineFault> {
        let size = self.walls.size();
        for col in 0..size.cols {
            let first = col * self.pitch + 1;
            let span = &line[first..][..self.pitch - 1];
            let wanted = if span[0] == ' ' { ' ' } else { '-' };
            if let Some(offset) = span.iter().position(|&found| found != wanted) {
                return Err((
                    first + offset,
                    format!(
                        "found {}; between posts put only '-' or only spaces",
                        describe_char(span[offset])
                    ),
                ));
            }
            if (1..size.rows).contains(&row) {
                self.walls
                    .set(Position::new(row, col), Direction::North, wanted == '-');
            } else if wanted == ' ' {
                return Err((first, "the border is open; give it a wall".into()));
            }
        }
        Ok(())
    }

    fn cells(&mut self, row: usize, line: &[char]) -> Result<(), LineFault> {
        for (index, &found) in line.iter().enumerate() {
            let at = Position::new(row, index / self.pitch);
            let on_border = index == 0 || index == line.len() - 1;
            match (index % self.pitch == 0, found) {
                (true, '|') if on_border => {}
                (true, '|') => self.walls.set(at, Direction::West, true),
                (_, ' ') if on_border => {
                    return Err((index, "the border is open; give it a wall".into()));
                }
                (_, ' ') => {}
                (true, _) => {
                    return Err((
                        index,
                        format!(
                            "found {}; between cells put '|' or a space",
                            describe_char(found)
                        ),
                    ));
                }
                (false, 'S') if self.start.is_some() => {
                    return Err((index, "found a second S; a maze has one start".into()));
                }
                (false, 'S') => self.start = Some(at),
                (false, 'G') => self.goals.push(at),
                (false, _) => {
                    return Err((
                        index,
                        format!(
                            "found {}; a cell holds S, G or spaces",
                            describe_char(found)
                        ),
                    ));
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        for row in 0..size.rows {
            let cells = (0..size.cols).map(|col| Position::new(row, col));
            for at in cells.clone() {
                f.write_str(if self.has_wall(at, Direction::North) {
                    "+---"
                } else {
                    "+   "
                })?;
            }
            writeln!(f, "+")?;
            for at in cells {
                let wall = if self.has_wall(at, Direction::West) {
                    '|'
                } else {
                    ' '
                };
                let start = if at == self.briefing.start { 'S' } else { ' ' };
                match (start, self.briefing.goal[at]) {
                    (_, false) => write!(f, "{wall} {start} "),
                    (_, true) => write!(f, "{wall}{start}G "),
                }?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{}+", "+---".repeat(size.cols))
    }
}
