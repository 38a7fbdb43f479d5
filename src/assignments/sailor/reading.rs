//! Reads an output by its numbers and a few key words, so that a slip of wording or spacing hides nothing else.

use itertools::Itertools;

use super::answers::{Point, Question, after_step, are_neighbours};
use crate::grid::Direction;
use crate::sailor::SIDES;
use crate::sailor::dialogue::TRIALS_PROMPT;

#[derive(Debug, PartialEq)]
pub enum Meaning {
    /// A trial's heading.
    Start {
        trial: Option<i64>,
        at: Option<Point>,
    },
    Step {
        name: Option<Direction>,
        to: Point,
    },
    Total {
        trial: Option<i64>,
        steps: i64,
    },
    Average {
        trials: Option<i64>,
        value: Option<String>,
    },
    Other,
}

/// What a right program would have put on a line of its own.
#[derive(PartialEq)]
pub struct Line {
    /// The spaces and line ends before the text. Those before the first line count as dialogue.
    pub gap: String,
    pub text: String,
    pub meaning: Meaning,
}

impl Line {
    pub fn is_start(&self) -> bool {
        matches!(self.meaning, Meaning::Start { .. })
    }

    pub fn is_total(&self) -> bool {
        matches!(self.meaning, Meaning::Total { .. })
    }

    pub fn is_average(&self) -> bool {
        matches!(self.meaning, Meaning::Average { .. })
    }

    /// The line is a step, but its direction or its place is not what `draw` gives at `from`.
    pub fn is_wrong_step(&self, from: Point, draw: u8) -> bool {
        let side = SIDES[usize::from(draw % 4)];
        matches!(self.meaning, Meaning::Step { name, to }
            if to != after_step(from, draw) || name.is_some_and(|name| name != side))
    }
}

#[derive(Default)]
pub struct Transcript {
    /// All that comes before the first trial.
    pub dialogue: String,
    pub lines: Vec<Line>,
    /// The spaces and line ends after the last line.
    pub last_gap: String,
}

/// A run of letters in lower case, or a number.
struct Token {
    at: usize,
    text: String,
}

impl Token {
    fn end(&self) -> usize {
        self.at + self.text.len()
    }

    fn is_number(&self) -> bool {
        self.text.ends_with(|c: char| c.is_ascii_digit())
    }

    fn direction(&self) -> Option<Direction> {
        let names = ["west", "east", "north", "south"];
        Some(SIDES[names.iter().position(|&name| name == self.text)?])
    }

    fn is_start(&self) -> bool {
        self.text.starts_with("start") || self.text.starts_with("begin")
    }

    fn is_average(&self) -> bool {
        ["average", "avg", "mean"].contains(&&*self.text)
    }
}

fn tokens(text: &str) -> Vec<Token> {
    let bytes = text.as_bytes();
    let end_of = |from: usize, is_part: fn(&u8) -> bool| {
        from + bytes[from..].iter().copied().take_while(is_part).count()
    };
    let is_digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let (mut found, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        let mut end = end_of(at, u8::is_ascii_alphabetic);
        if is_digit_at(at) || (bytes[at] == b'-' && is_digit_at(at + 1)) {
            end = end_of(at + 1, u8::is_ascii_digit);
            if bytes.get(end) == Some(&b'.') && is_digit_at(end + 1) {
                end = end_of(end + 1, u8::is_ascii_digit);
            }
        }
        if end > at {
            found.push(Token {
                at,
                text: text[at..end].to_ascii_lowercase(),
            });
        }
        at = end.max(at + 1);
    }
    found
}

impl Transcript {
    pub fn read(output: &str) -> Self {
        let tokens = tokens(output);
        let mut begins = walk_begins(output, &tokens).unwrap_or(output.len());
        let mut transcript = Self {
            dialogue: output[..begins].into(),
            ..Self::default()
        };
        let mut rest = &tokens[tokens.partition_point(|token| token.at < begins)..];
        loop {
            let after_gap = output.len() - output[begins..].trim_start().len();
            let gap = output[begins..after_gap].into();
            if after_gap == output.len() {
                transcript.last_gap = gap;
                drop_false_steps(&mut transcript.lines);
                return transcript;
            }
            let line_end = output[after_gap..]
                .find('\n')
                .map_or(output.len(), |length| after_gap + length);
            let on_line = &rest[..rest.partition_point(|token| token.at < line_end)];
            // Where a line end is missing, the next line's key word ends this one.
            let second_number = on_line.iter().positions(Token::is_number).nth(1);
            let next = second_number.and_then(|second| {
                (second..on_line.len()).find(|&index| opens_line(output, &on_line[index..]))
            });
            let text =
                output[after_gap..next.map_or(line_end, |index| on_line[index].at)].trim_end();
            let (own, later) = rest.split_at(next.unwrap_or(on_line.len()));
            transcript.lines.push(Line {
                gap,
                text: text.into(),
                meaning: meaning(own),
            });
            (begins, rest) = (after_gap + text.len(), later);
        }
    }
}

/// Among named steps, a line with two numbers and no direction is a step only if the walk needs it.
/// Otherwise it is extra output, as from debugging.
fn drop_false_steps(lines: &mut [Line]) {
    let is_named_step = |line: &Line| matches!(line.meaning, Meaning::Step { name: Some(_), .. });
    if !lines.iter().any(is_named_step) {
        return;
    }
    let mut last = None;
    for index in 0..lines.len() {
        let next = lines.get(index + 1).map(|line| &line.meaning);
        match lines[index].meaning {
            Meaning::Step { name: None, to }
                if last.is_none_or(|from| !are_neighbours(from, to))
                    || matches!(next, Some(Meaning::Step { to: same, .. }) if *same == to) =>
            {
                lines[index].meaning = Meaning::Other
            }
            Meaning::Start { at, .. } => last = at,
            Meaning::Step { to, .. } => last = Some(to),
            Meaning::Total { .. } | Meaning::Average { .. } => last = None,
            _ => {}
        }
    }
}

/// Whether the first of `tokens` is the key word of one of the walk's lines.
fn opens_line(output: &str, tokens: &[Token]) -> bool {
    let [word, next, ..] = tokens else {
        return false;
    };
    let is_joined = has_only(&output[word.end()..next.at], " \t#:");
    let number_follows =
        next.is_number() || (next.text == "to" && tokens.get(2).is_some_and(Token::is_number));
    word.is_average()
        || (number_follows && word.direction().is_some())
        || (next.is_number() && word.text == "trial" && is_joined)
}

fn has_only(text: &str, allowed: &str) -> bool {
    text.chars().all(|c| allowed.contains(c))
}

fn walk_begins(output: &str, tokens: &[Token]) -> Option<usize> {
    // A start in other words, such as "Sailor starts at 2 8", is known by the two numbers that end its line.
    let is_start = |tokens: &[Token]| {
        tokens[0].is_start()
            && tokens.windows(2).take(4).any(|pair| {
                let between = &output[pair[0].end()..pair[1].at];
                let rest_of_line = output[pair[1].end()..].split_once('\n');
                pair.iter().all(Token::is_number)
                    && has_only(between, " ,")
                    && rest_of_line.is_some_and(|(rest, _)| has_only(rest, " )."))
            })
    };
    let prompt = TRIALS_PROMPT.trim_end();
    // A banner may use the walk's words. No trial comes before the last question, nor the average before a trial.
    let asked = output.find(prompt).unwrap_or(0);
    let mut openings = (tokens.partition_point(|token| token.at < asked)..tokens.len())
        .filter(|&index| opens_line(output, &tokens[index..]) || is_start(&tokens[index..]));
    let first = openings
        .clone()
        .find(|&index| !tokens[index].is_average())
        .or_else(|| openings.next_back())?;
    let before = &output[..tokens[first].at];
    // Any words before the key word belong to its line, as far back as the last prompt.
    let line_begins = before.rfind('\n').map_or(0, |at| at + 1);
    let prompts = Question::ALL.map(|question| question.prompt().trim_end());
    let ends = (prompts.iter()).filter_map(|prompt| Some(before.rfind(prompt)? + prompt.len()));
    let begins = match before.contains(prompt) {
        true => ends.fold(line_begins, usize::max),
        false => before.len(),
    };
    Some(before.len() - before[begins..].trim_start().len())
}

fn meaning(tokens: &[Token]) -> Meaning {
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&&*token.text));
    let numbers: Vec<_> = tokens
        .iter()
        .filter(|token| token.is_number())
        .map(|token| &*token.text)
        .collect();
    // Anything larger is not from a C int, and sums of these cannot overflow.
    let whole = |number: &str| number.parse::<i32>().ok().map(i64::from);
    let is_a_count = |pair: &[Token]| pair[0].is_number() && pair[1].text.starts_with("trial");
    let count = tokens.windows(2).find(|pair| is_a_count(pair));
    let ends_with_fraction = numbers.last().is_some_and(|number| number.contains('.'));
    if (tokens.iter().any(Token::is_average) && (!numbers.is_empty() || has(&["nan", "inf"])))
        || (ends_with_fraction && (count.is_some() || !has(&["trial"])))
    {
        let has_value = numbers.len() > usize::from(count.is_some());
        return Meaning::Average {
            trials: count.and_then(|pair| whole(&pair[0].text)),
            value: numbers
                .last()
                .filter(|_| has_value)
                .map(|&value| value.into()),
        };
    }
    let name = tokens.iter().find_map(Token::direction);
    let is_start = tokens.iter().any(Token::is_start);
    let is_numbered = has(&["trial", "trail"]);
    let point = |x, y| Some([whole(x)?, whole(y)?]);
    let start = |trial: Option<&str>, at: Option<Point>| {
        Some(Meaning::Start {
            trial: trial.and_then(whole),
            at: Some(at?),
        })
    };
    let step = |to: Option<Point>| Some(Meaning::Step { name, to: to? });
    let total = |trial: Option<&str>, steps: &str| {
        let steps = steps.trim_end_matches(|c| c == '0' && steps.contains('.'));
        Some(Meaning::Total {
            trial: trial.and_then(whole),
            steps: whole(steps.trim_end_matches('.'))?,
        })
    };
    let read = match numbers[..] {
        [both] if name.is_some() => step(unspaced_point(both)),
        [.., x, y] if name.is_some() => step(point(x, y)),
        [trial, x, y] if is_start || is_numbered => start(Some(trial), point(x, y)),
        [trial, both] if is_start && is_numbered => start(Some(trial), unspaced_point(both)),
        [x, y] if is_start => start(None, point(x, y)),
        [trial, steps] if is_numbered || has(&["total", "steps"]) => total(Some(trial), steps),
        [steps] if has(&["total", "steps"]) => total(None, steps),
        [trial] if is_numbered && tokens.len() <= 3 => Some(Meaning::Start {
            trial: whole(trial),
            at: None,
        }),
        // A step whose direction is misspelled, shortened or left out.
        [x, y] if tokens.len() <= 3 => step(point(x, y)),
        _ => None,
    };
    read.unwrap_or(Meaning::Other)
}

/// X and Y with no space between them. Neither is above 10.
fn unspaced_point(digits: &str) -> Option<Point> {
    let x_is_ten = digits.len() > 2 && digits.starts_with("10");
    let (x, y) = digits.split_at_checked(if x_is_ten { 2 } else { 1 })?;
    Some([x.parse::<u8>().ok()?.into(), y.parse::<u8>().ok()?.into()])
}

/// Drops spaces and line ends.
pub fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn asks_for_trials(text: &str) -> bool {
    unspaced(text).contains(&unspaced(TRIALS_PROMPT))
}

/// Drops spaces, line ends and numbers, so that a program that echoes its input has the same dialogue for any answers.
pub fn words_of(text: &str) -> String {
    unspaced(text).replace(|c: char| c.is_ascii_digit() || c == '-', "")
}
