//! The three questions, and what we type for them.

use itertools::Itertools;

use super::rule::Rule;
use crate::sailor::SIDES;
use crate::sailor::dialogue::{self, Check};

/// X and Y as a program prints them, which may be outside the city.
pub type Point = [i64; 2];

/// Where a right program goes with this draw.
pub fn after_step([x, y]: Point, draw: u8) -> Point {
    let (down, right) = SIDES[usize::from(draw % 4)].offset();
    [x + right as i64, y - down as i64]
}

/// The distance in blocks, along the streets.
pub fn distance(from: Point, to: Point) -> u64 {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}

pub fn are_neighbours(from: Point, to: Point) -> bool {
    distance(from, to) == 1
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    City,
    Start,
    Trials,
}

impl Question {
    pub const ALL: [Self; 3] = [Self::City, Self::Start, Self::Trials];

    pub fn prompt(self) -> &'static str {
        [
            dialogue::CITY_PROMPT,
            dialogue::START_PROMPT,
            dialogue::TRIALS_PROMPT,
        ][self as usize]
    }

    pub fn topic(self) -> &'static str {
        ["the city's size", "the start", "the number of trials"][self as usize]
    }

    pub fn prompt_rule(self) -> Rule {
        [Rule::CityPrompt, Rule::StartPrompt, Rule::TrialsPrompt][self as usize]
    }

    pub fn range_rule(self) -> Rule {
        [Rule::CityRange, Rule::StartRange, Rule::TrialsRange][self as usize]
    }

    pub fn checks(self, city: Point) -> Vec<Check> {
        match self {
            Self::City => dialogue::city_checks(),
            Self::Start => dialogue::start_checks(city),
            Self::Trials => dialogue::trials_checks(),
        }
    }
}

/// Answers that a right program accepts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Answers {
    pub city: Point,
    pub start: Point,
    pub trials: i64,
}

impl Answers {
    /// These answers are far from every bound, and valid even if X and Y are mixed up.
    pub const ORDINARY: Self = Self::new([8, 7], [5, 2], 3);

    /// From here a straight walk takes three steps, whichever way a program sends it.
    pub const CENTRE: Self = Self::new([6, 6], [3, 3], 2);

    pub const fn new(city: Point, start: Point, trials: i64) -> Self {
        Self {
            city,
            start,
            trials,
        }
    }

    pub fn line(self, question: Question) -> String {
        match question {
            Question::City => self.city.iter().join(" "),
            Question::Start => self.start.iter().join(" "),
            Question::Trials => self.trials.to_string(),
        }
    }

    pub fn is_inside(self, [x, y]: Point) -> bool {
        0 < x && x < self.city[0] && 0 < y && y < self.city[1]
    }
}

/// A line that a right program refuses, with the error lines that it prints.
#[derive(Debug, Clone)]
pub struct BadLine {
    pub typed: String,
    pub errors: String,
}

/// All that is typed in one run.
#[derive(Debug, Clone)]
pub struct Input {
    pub answers: Answers,
    /// These are typed first at that question.
    pub bad_lines: Option<(Question, Vec<BadLine>)>,
}

impl From<Answers> for Input {
    fn from(answers: Answers) -> Self {
        Self {
            answers,
            bad_lines: None,
        }
    }
}

impl Input {
    pub fn purpose(&self) -> &'static str {
        match self.bad_lines {
            Some(_) => "type bad lines before a good answer",
            None => "type good answers",
        }
    }

    /// Ordinary answers, with these lines typed first at one question.
    pub fn with_bad_lines(question: Question, lines: impl Iterator<Item = BadLine>) -> Self {
        Self {
            answers: Answers::ORDINARY,
            bad_lines: Some((question, lines.collect())),
        }
    }

    pub fn bad_lines_at(&self, question: Question) -> &[BadLine] {
        match &self.bad_lines {
            Some((asked, lines)) if *asked == question => lines,
            _ => &[],
        }
    }

    /// What a right program prints for the bad lines at `question`: each line's errors, and the prompt again.
    pub fn right_refusals(&self, question: Question) -> String {
        let refusal = |line: &BadLine| format!("{}{}", line.errors, question.prompt());
        self.bad_lines_at(question).iter().map(refusal).collect()
    }

    /// What a right program prints before its first trial.
    pub fn right_dialogue(&self) -> String {
        let ask = |asked: Question| format!("{}{}", asked.prompt(), self.right_refusals(asked));
        Question::ALL.map(ask).concat()
    }
}
