//! The parts of the screen, and where each goes.

use std::fmt::Display;

use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::board::Board;
use crate::grid::Position;
use crate::mouse::maze::{Maze, coordinates};

const PANEL_WIDTH: u16 = 14;
const USUAL_WIDTH: u16 = 80;
/// The lines of a contest maze drawn compactly. The log gets room only once the board has these.
const COMPACT_HEIGHT: u16 = 17;

pub struct Scene {
    pub(super) title: String,
    pub(super) board: Board,
    pub(super) panel: Vec<Line<'static>>,
    pub(super) message: Line<'static>,
    /// Oldest first. The last lines that fit are shown.
    pub(super) log: Vec<String>,
    /// Each key with what it does, except `q`.
    pub(super) keys: Vec<(&'static str, &'static str)>,
}

pub(super) fn position_lines(maze: &Maze, at: Position) -> Vec<Line<'static>> {
    let (x, y) = coordinates(maze.size(), at);
    vec![
        vec!["X: ".bold(), x.to_string().into()].into(),
        vec!["Y: ".bold(), y.to_string().into()].into(),
    ]
}

pub(super) fn reading(name: &'static str, value: impl Display) -> [Line<'static>; 2] {
    [name.bold().into(), value.to_string().into()]
}

impl Scene {
    /// Draws the scene on a screen just large enough for the whole maze at full size.
    pub fn to_text(&self) -> String {
        let board = self.board.full_extent();
        let width = USUAL_WIDTH.max(board.cols as u16 + 1 + PANEL_WIDTH);
        let below =
            self.message_height(width) + (self.log.len() + self.key_lines(width).len()) as u16;
        let height = 1 + COMPACT_HEIGHT.max(board.rows as u16) + below;
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.render(buffer.area, &mut buffer);
        let mut lines = buffer.content.chunks(width.into()).map(|cells| {
            let line: String = cells.iter().map(Cell::symbol).collect();
            line.trim_end().to_owned()
        });
        format!("{}\n", lines.join("\n").trim_end())
    }

    fn message_height(&self, width: u16) -> u16 {
        1 + u16::from(self.message.width() > width.into())
    }

    /// Wrapped between keys, never within one.
    fn key_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for &(key, action) in self.keys.iter().chain(&[("q", "quit")]) {
            let spans = [key.bold(), Span::raw(format!(" {action}"))];
            match lines
                .last_mut()
                .filter(|line| line.width() + key.len() + action.len() + 4 <= width.into())
            {
                Some(line) => line.extend([" | ".dim()].into_iter().chain(spans)),
                None => lines.push(spans.into_iter().collect()),
            }
        }
        lines
    }
}

impl Widget for &Scene {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut keys = self.key_lines(area.width);
        if keys.len() > usize::from(area.height) / 3 {
            // On a tiny screen the maze matters more.
            keys = vec![vec!["q".bold(), " quit".into()].into()];
        }
        let footer_height = self.message_height(area.width) + keys.len() as u16;
        let room = area.height.saturating_sub(1 + footer_height);
        let least_log = (self.log.len() as u16)
            .min(3)
            .min(room.saturating_sub(COMPACT_HEIGHT));
        let board_room = Rect::new(
            area.x,
            area.y + 1,
            area.width.saturating_sub(1 + PANEL_WIDTH),
            room - least_log,
        );
        let board = self.board.render(board_room.intersection(area), buffer);

        let body_height = board
            .height
            .max(self.panel.len() as u16)
            .min(board_room.height);
        let log_height = (self.log.len() as u16).min(room - body_height);
        let heights = [
            1,
            body_height,
            self.message_height(area.width),
            keys.len() as u16,
            log_height,
        ];
        let [title, body, message, keys_area, log] =
            Layout::vertical(heights.map(Constraint::Length)).areas(area);
        let panel = Rect {
            x: board.right() + 1,
            width: PANEL_WIDTH,
            ..body
        };

        Line::from(self.title.as_str().bold()).render(title, buffer);
        Text::from(self.panel.clone()).render(panel.intersection(area), buffer);
        Paragraph::new(self.message.clone())
            .wrap(Wrap { trim: true })
            .render(message, buffer);
        Text::from(keys).render(keys_area, buffer);
        self.log[self.log.len() - usize::from(log_height)..]
            .iter()
            .map(|line| format!("log: {line}"))
            .collect::<Text>()
            .render(log, buffer);
    }
}
