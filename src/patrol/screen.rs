//! One frame of the animation.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use super::Maze;
use crate::grid::Position;

/// The picture after the first `made` moves of `route`. `maze` has Chihiro at her start.
pub fn frame(maze: Maze, route: &[Position], made: usize) -> Text<'static> {
    let size = maze.size();
    let mut path = vec![maze.chihiro()];
    path.extend(route.iter().take(made));
    let here = path[path.len() - 1];
    let rule = Line::from(format!("  {}+", "+---".repeat(size.cols)));

    let numbers: String = (0..size.cols).map(|col| format!("{col:4}")).collect();
    let mut lines = vec![
        Line::from(format!("Chihiro is at {here}: move {made} of {}", route.len()).bold()),
        format!(" {numbers}").into(),
        rule.clone(),
    ];
    for row in 0..size.rows {
        let mut spans = vec![Span::raw(format!("{row} |"))];
        for at in (0..size.cols).map(|col| Position::new(row, col)) {
            let left_by = path.windows(2).rev().find(|pair| pair[0] == at);
            spans.push(match left_by {
                _ if at == here => " C ".bold().reversed(),
                Some(pair) => format!(" {} ", arrow(pair[0], pair[1])).into(),
                None => "   ".into(),
            });
            spans.push("|".into());
        }
        lines.extend([spans.into(), rule.clone()]);
    }
    lines.push("C is Chihiro, and arrows are her trail. q or Ctrl-C stops.".into());
    lines.into()
}

pub fn arrow(from: Position, to: Position) -> char {
    use std::cmp::Ordering::{Greater, Less};
    match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
        (Less, _) => '^',
        (Greater, _) => 'v',
        (_, Less) => '<',
        _ => '>',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn shows_her_and_her_trail() {
        let maze = Maze::new(Size::new(4, 4), 1, 1).unwrap();
        let shown = frame(maze, &crate::patrol::route(maze).unwrap(), 3).to_string();
        assert!(
            shown.starts_with("Chihiro is at 1,0: move 3 of 13\n    0   1   2   3\n"),
            "{shown}"
        );
        assert!(
            shown.contains("0 | v | < |   |   |\n  +---+---+---+---+\n1 | C | ^ |   |   |"),
            "{shown}"
        );
    }
}
