//! From a file's bytes to the reader of its format.

use super::{Maze, MazeError, binary, drawing, numbers};
use crate::text;

pub const MAX_MAZE_BYTES: u64 = 8 << 20;

impl Maze {
    /// The content decides the format. Titles and notes before and after the maze are skipped.
    pub fn parse(bytes: &[u8]) -> Result<Self, MazeError> {
        if binary::is_binary(bytes) {
            return binary::parse(bytes);
        }
        let text = text::decode(bytes);
        if text.trim().is_empty() {
            return Err(MazeError::File("the file is empty".into()));
        }
        let all = (1..).zip(text::lines(&text).map(str::trim_end));
        let mut kept = all.clone().filter(|(_, line)| !is_blank_or_words(line));
        let Some((first, first_line)) = kept.next() else {
            return Err(MazeError::Text(1, 1, drawing::NOT_A_MAZE.into()));
        };
        let last = kept.last().map_or(first, |(number, _)| number);
        let lines = all.take(last).skip(first - 1);
        if numbers::begins_with(first_line) {
            numbers::parse(lines)
        } else {
            drawing::parse(lines)
        }
    }
}

/// A border may be drawn with two letters, one for posts and one for walls. A line with
/// three different letters is taken for words.
fn is_blank_or_words(line: &str) -> bool {
    let mut letters = line.chars().filter(|character| character.is_alphabetic());
    let first = letters.next();
    let second = letters.find(|&letter| Some(letter) != first);
    line.trim_end_matches(END_OF_FILE).is_empty()
        || letters.any(|letter| ![first, second].contains(&Some(letter)))
}

/// Ctrl-Z, which some DOS tools append.
const END_OF_FILE: char = '\x1A';
