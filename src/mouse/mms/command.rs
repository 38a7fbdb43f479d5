//! The lines that a mouse program writes, and the replies to them.

use std::str::FromStr;

use crate::grid::Direction;
use crate::mouse::ignored::InvalidLine;
use crate::mouse::scorecard::Statistic;
use crate::text::excerpt;

const COLOUR_CODES: &str = "kbacgorwyBCAGRYOV";
const SHOWN_CHARACTERS: usize = 10;

/// X and Y, which may lie outside the maze.
pub type Coordinates = (i64, i64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// As in mms, it is ignored and gets no reply.
    Invalid(InvalidLine),
    MazeWidth,
    MazeHeight,
    /// Asks about the direction that is `eighths` of a circle clockwise from the heading.
    Wall {
        eighths: i32,
        half_steps: i64,
    },
    /// A distance under 1 is a crash.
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
    pub fn parse(line: &str) -> Self {
        let invalid = |advice| {
            Self::Invalid(InvalidLine {
                text: excerpt(line),
                advice,
            })
        };
        let mut words = Words(line);
        let Some(name) = words.next() else {
            return invalid("a blank line".into());
        };
        let wall = |eighths, words: &mut Words| {
            let half_steps = words.distance().max(1);
            let command = Self::Wall {
                eighths,
                half_steps,
            };
            (Some(command), " [N]")
        };
        let forward = |halves: i64, words: &mut Words| {
            let half_steps = halves * words.distance();
            (Some(Self::Move { half_steps }), " [N]")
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
                words.parse().map(Self::GetStat),
                " NAME, such as score or total-turns",
            ),
            "setWall" | "clearWall" => draw(words.wall(name == "setWall"), " X Y n|e|s|w"),
            "setColor" => draw(
                words.colour(),
                " X Y C, where C is one of kbacgorwyBCAGRYOV",
            ),
            "clearColor" => draw(words.cell().map(|cell| Drawing::Colour(cell, None)), " X Y"),
            "clearAllColor" => draw(Some(Drawing::ClearAllColour), ""),
            "setText" => draw(words.text(), " X Y TEXT"),
            "clearText" => draw(words.cell().map(|cell| Drawing::Text(cell, None)), " X Y"),
            "clearAllText" => draw(Some(Drawing::ClearAllText), ""),
            _ => return invalid("unknown command".into()),
        };
        command
            .filter(|_| words.next().is_none())
            .unwrap_or_else(|| invalid(format!("wrong arguments; write {name}{usage}")))
    }

    /// Whether the command moves or turns the mouse.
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

    fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.next()?.parse().ok()
    }

    fn cell(&mut self) -> Option<Coordinates> {
        Some((self.parse()?, self.parse()?))
    }

    /// 1 if no word is left. As in mms, a word that is no whole number counts as 0.
    fn distance(&mut self) -> i64 {
        self.next()
            .map_or(1, |word| word.trim().parse::<i32>().unwrap_or(0).into())
    }

    fn wall(&mut self, present: bool) -> Option<Drawing> {
        let cell = self.cell()?;
        let index = "nesw".find(self.parse::<char>()?)?;
        Some(Drawing::Wall(cell, Direction::CARDINAL[index], present))
    }

    fn colour(&mut self) -> Option<Drawing> {
        let cell = self.cell()?;
        let code = self
            .parse()
            .filter(|&code: &char| COLOUR_CODES.contains(code))?;
        Some(Drawing::Colour(cell, Some(code)))
    }

    /// As in mms, anything but printable ASCII becomes a question mark.
    fn text(&mut self) -> Option<Drawing> {
        let cell = self.cell()?;
        let shown = std::mem::take(&mut self.0).chars().take(SHOWN_CHARACTERS);
        let text = shown.map(|character| match character {
            ' '..='~' => character,
            _ => '?',
        });
        Some(Drawing::Text(cell, Some(text.collect())))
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
            assert_eq!(Command::parse(line), expected);
        }
    }

    #[test]
    fn invalid_lines_are_explained() {
        let advice = |line| match Command::parse(line) {
            Command::Invalid(invalid) => invalid.advice,
            valid => panic!("{line} was read as {valid:?}"),
        };
        assert_eq!(advice("moveforward"), "unknown command");
        assert_eq!(advice(" "), "a blank line");
        for line in [
            "turnLeft 2",
            "moveForward 1 2",
            "setWall 1 2",
            "setWall 1 2 N",
            "setColor 0 0 z",
            "getStat speed",
            "setText a b c",
        ] {
            assert!(advice(line).starts_with("wrong arguments"), "{line}");
        }
    }
}
