//! The lines that a mouse program writes, and those that it is answered with.

use crate::grid::Direction;
use crate::mouse::scorecard::Statistic;
use crate::text::excerpt;

pub const COLOUR_CODES: &str = "kbacgorwyBCAGRYOV";
const SHOWN_CHARACTERS: usize = 10;

/// X and Y, which may lie outside the maze.
pub type Coordinates = (i64, i64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// A blank line.
    Nothing,
    MazeWidth,
    MazeHeight,
    /// So many eighths of a circle clockwise from the heading.
    Wall {
        eighths: i32,
        half_steps: i64,
    },
    /// Under 1 for a distance that makes no sense.
    Move {
        half_steps: i64,
    },
    Turn {
        eighths: i32,
    },
    WasReset,
    AckReset,
    GetStat(Statistic),
    Draw(Drawing),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Drawing {
    Wall(Coordinates, Direction, bool),
    Colour(Coordinates, Option<char>),
    Text(Coordinates, Option<String>),
    ClearAllColour,
    ClearAllText,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reply {
    Ack,
    Crash,
    #[strum(transparent)]
    Truth(bool),
    #[strum(transparent)]
    Number(f64),
}

impl Command {
    /// The error says what was found and what would be right.
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut words = Words(line);
        let Some(name) = words.next() else {
            return Ok(Self::Nothing);
        };
        let wall = |eighths, words: &mut Words| {
            let half_steps = words.next().map_or(Some(1), |word| word.parse().ok());
            (
                half_steps.map(|half_steps| Self::Wall {
                    eighths,
                    half_steps,
                }),
                " [N]",
            )
        };
        let forward = |halves: i64, words: &mut Words| {
            let distance: i32 = words.next().map_or(1, |word| word.parse().unwrap_or(0));
            (
                Some(Self::Move {
                    half_steps: halves * i64::from(distance),
                }),
                " [N]",
            )
        };
        let alone = |command| (Some(command), "");
        let draw = |drawing: Option<Drawing>, usage| (drawing.map(Self::Draw), usage);
        let (command, usage) = match name {
            "mazeWidth" => alone(Self::MazeWidth),
            "mazeHeight" => alone(Self::MazeHeight),
            "wallFront" => wall(0, &mut words),
            "wallFrontRight" => wall(1, &mut words),
            "wallRight" => wall(2, &mut words),
            "wallBackRight" => wall(3, &mut words),
            "wallBack" => wall(4, &mut words),
            "wallBackLeft" => wall(-3, &mut words),
            "wallLeft" => wall(-2, &mut words),
            "wallFrontLeft" => wall(-1, &mut words),
            "moveForward" => forward(2, &mut words),
            "moveForwardHalf" => forward(1, &mut words),
            "turnLeft" | "turnLeft90" => alone(Self::Turn { eighths: -2 }),
            "turnRight" | "turnRight90" => alone(Self::Turn { eighths: 2 }),
            "turnLeft45" => alone(Self::Turn { eighths: -1 }),
            "turnRight45" => alone(Self::Turn { eighths: 1 }),
            "wasReset" => alone(Self::WasReset),
            "ackReset" => alone(Self::AckReset),
            "getStat" => (
                words.next().and_then(Statistic::named).map(Self::GetStat),
                " NAME, such as score or total-turns",
            ),
            "setWall" | "clearWall" => {
                let wall = words.spot().zip(words.side());
                draw(
                    wall.map(|(spot, side)| Drawing::Wall(spot, side, name == "setWall")),
                    " X Y n|e|s|w",
                )
            }
            "setColor" => {
                let colour = words
                    .spot()
                    .zip(words.letter().filter(|&code| COLOUR_CODES.contains(code)));
                draw(
                    colour.map(|(spot, code)| Drawing::Colour(spot, Some(code))),
                    " X Y C, where C is one of kbacgorwyBCAGRYOV",
                )
            }
            "clearColor" => draw(words.spot().map(|spot| Drawing::Colour(spot, None)), " X Y"),
            "clearAllColor" => draw(Some(Drawing::ClearAllColour), ""),
            "setText" => draw(
                words
                    .spot()
                    .map(|spot| Drawing::Text(spot, Some(words.text()))),
                " X Y TEXT",
            ),
            "clearText" => draw(words.spot().map(|spot| Drawing::Text(spot, None)), " X Y"),
            "clearAllText" => draw(Some(Drawing::ClearAllText), ""),
            _ => {
                return Err(format!(
                    "unknown command \"{}\"; stdout is for commands, so print anything else to stderr",
                    excerpt(line)
                ));
            }
        };
        command.filter(|_| words.next().is_none()).ok_or_else(|| {
            format!(
                "wrong arguments in \"{}\"; write {name}{usage}",
                excerpt(line)
            )
        })
    }

    /// Whether a watcher sees the mouse do something.
    pub fn is_motion(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Turn { .. } | Self::AckReset)
    }
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches(' ');
        let word;
        (word, self.0) = rest.split_once(' ').unwrap_or((rest, ""));
        Some(word).filter(|word| !word.is_empty())
    }

    fn spot(&mut self) -> Option<Coordinates> {
        Some((self.next()?.parse().ok()?, self.next()?.parse().ok()?))
    }

    fn letter(&mut self) -> Option<char> {
        self.next()?.parse().ok()
    }

    fn side(&mut self) -> Option<Direction> {
        "nesw"
            .find(self.letter()?)
            .map(|index| Direction::CARDINAL[index])
    }

    /// As in mms, anything but printable ASCII becomes a question mark.
    fn text(&mut self) -> String {
        let shown = std::mem::take(&mut self.0).chars().take(SHOWN_CHARACTERS);
        shown
            .map(|character| {
                if character == ' ' || character.is_ascii_graphic() {
                    character
                } else {
                    '?'
                }
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_read() {
        for (line, expected) in [
            ("moveForward 3", Command::Move { half_steps: 6 }),
            ("moveForwardHalf", Command::Move { half_steps: 1 }),
            ("moveForward far", Command::Move { half_steps: 0 }),
            (
                "wallBackLeft  2 ",
                Command::Wall {
                    eighths: -3,
                    half_steps: 2,
                },
            ),
            (
                "clearWall -1 2 w",
                Command::Draw(Drawing::Wall((-1, 2), Direction::West, false)),
            ),
            (
                "setText 0 1 a b\x1b c d e f",
                Command::Draw(Drawing::Text((0, 1), Some("a b? c d e".into()))),
            ),
        ] {
            assert_eq!(Command::parse(line), Ok(expected));
        }
    }

    #[test]
    fn wrong_lines_are_explained() {
        assert!(
            Command::parse("moveforward")
                .unwrap_err()
                .starts_with("unknown command \"moveforward\"")
        );
        for line in [
            "turnLeft 2",
            "wallFront x",
            "moveForward 1 2",
            "setWall 1 2",
            "setWall 1 2 N",
            "setColor 0 0 z",
            "getStat speed",
            "setText a b c",
        ] {
            assert!(
                Command::parse(line)
                    .unwrap_err()
                    .starts_with("wrong arguments"),
                "{line}"
            );
        }
    }
}
