//! The maze in characters: two lines to a cell where there is room, and one where there is not.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::grid::{Direction, Grid, Position, Size};
use crate::mouse::maze::{Maze, centre_of};

const NARROWEST_CELL: usize = 3;

pub struct Board {
    /// How each cell's south and west walls look, or `None` if not shown. The border always shows.
    walls: Grid<[Option<Style>; 2]>,
    pub labels: Grid<Span<'static>>,
    /// In half cells from the north-west post.
    mouse: Position,
    heading: Direction,
    pub has_crashed: bool,
}

type Glyph = (char, Style);

const BLANK: Glyph = (' ', Style::new());

impl Board {
    /// The start and the goal are labelled.
    pub fn new(
        maze: &Maze,
        mouse: Position,
        heading: Direction,
        wall: impl Fn(Position, Direction) -> Option<Style>,
    ) -> Self {
        let (size, briefing) = (maze.size(), maze.briefing());
        let look = |at, side| {
            if size.step(at, side).is_some() {
                wall(at, side)
            } else {
                Some(Style::new())
            }
        };
        let label = |at| match at {
            _ if briefing.goal[at] => Span::raw("G"),
            _ if at == briefing.start => Span::raw("S"),
            _ => Span::raw(""),
        };
        Self {
            walls: Grid::from_fn(size, |at| {
                [look(at, Direction::South), look(at, Direction::West)]
            }),
            labels: Grid::from_fn(size, label),
            mouse,
            heading,
            has_crashed: false,
        }
    }

    /// The lines and columns of the whole maze at full size.
    pub fn full_extent(&self) -> Size {
        self.scale(Size::new(usize::MAX, usize::MAX))
            .extent(self.walls.size())
    }

    /// As large as fits. Cells widen for long labels.
    fn scale(&self, room: Size) -> Scale {
        let size = self.walls.size();
        let length = |label: &Span| label.content.chars().count();
        let longest = self.labels.cells().iter().map(length).max().unwrap_or(0);
        let widest = (room.cols.saturating_sub(1) / size.cols).saturating_sub(1);
        Scale {
            cell_width: longest.min(widest).max(NARROWEST_CELL),
            is_compact: room.rows <= 2 * size.rows,
        }
    }

    /// Draws in the top left of `area`, following the mouse if the maze does not fit. Gives the part used.
    pub fn render(&self, area: Rect, buffer: &mut Buffer) -> Rect {
        let scale = self.scale(Size::new(area.height.into(), area.width.into()));
        let extent = scale.extent(self.walls.size());
        let used = Rect {
            width: extent.cols.min(area.width.into()) as u16,
            height: extent.rows.min(area.height.into()) as u16,
            ..area
        };
        let mouse = scale.place_of(self.mouse);
        let scroll = |focus: usize, shown: u16, whole: usize| {
            focus
                .saturating_sub(usize::from(shown) / 2)
                .min(whole - usize::from(shown))
        };
        let corner = Position::new(
            scroll(mouse.row, used.height, extent.rows),
            scroll(mouse.col, used.width, extent.cols),
        );
        for spot in used.positions() {
            let place = Position::new(
                corner.row + usize::from(spot.y - used.y),
                corner.col + usize::from(spot.x - used.x),
            );
            let (character, style) = self.glyph(scale, place, mouse);
            buffer[spot].set_char(character).set_style(style);
        }
        used
    }

    fn glyph(&self, scale: Scale, place: Position, mouse: Position) -> Glyph {
        let size = self.walls.size();
        let col = place.col / (scale.cell_width + 1);
        let offset = place.col % (scale.cell_width + 1);
        let (post, floor) = if scale.is_compact {
            ('.', '_')
        } else {
            ('+', '-')
        };
        let Some(line) = place.row.checked_sub(1) else {
            return (if offset == 0 { post } else { floor }, Style::new());
        };
        let (row, is_post_line) = if scale.is_compact {
            (line, false)
        } else {
            (line / 2, line % 2 == 1)
        };
        if col == size.cols {
            return (if is_post_line { post } else { '|' }, Style::new());
        }

        let at = Position::new(row, col);
        let [south, west] = self.walls[at];
        let floor = south.map(|style| (floor, style));
        let glyph = match (is_post_line, offset) {
            _ if place == mouse => self.mouse_glyph(),
            (true, 0) => (post, Style::new()),
            (true, _) => floor.unwrap_or(BLANK),
            (false, 0) => match west {
                Some(style) => ('|', style),
                None if scale.is_compact => (post, Style::new()),
                None => BLANK,
            },
            // The mouse hides its cell's whole label, because part of a number would mislead.
            (false, _) if self.mouse == centre_of(at) => (' ', self.labels[at].style),
            (false, _) => label_glyph(&self.labels[at], offset - 1, scale.cell_width),
        };
        // In the compact drawing a cell's own line is also its floor.
        match floor.filter(|_| scale.is_compact && offset > 0) {
            Some((floor, style)) if glyph.0 == ' ' => {
                (floor, if glyph.1.bg.is_some() { glyph.1 } else { style })
            }
            Some(_) => (glyph.0, glyph.1.underlined()),
            None => glyph,
        }
    }

    fn mouse_glyph(&self) -> Glyph {
        let style = Style::new().bold().reversed();
        (
            ['^', '↗', '>', '↘', 'v', '↙', '<', '↖'][self.heading as usize],
            if self.has_crashed { style.red() } else { style },
        )
    }
}

/// A label is centred. A label that is too long ends in an ellipsis, so that it is not misread.
fn label_glyph(label: &Span, index: usize, width: usize) -> Glyph {
    let length = label.content.chars().count();
    if length > width && index == width - 1 {
        return ('…', label.style);
    }
    let character = index
        .checked_sub(width.saturating_sub(length).div_ceil(2))
        .and_then(|index| label.content.chars().nth(index));
    (character.unwrap_or(' '), label.style)
}

#[derive(Debug, Clone, Copy)]
struct Scale {
    cell_width: usize,
    is_compact: bool,
}

impl Scale {
    fn extent(self, maze: Size) -> Size {
        let lines_a_cell = if self.is_compact { 1 } else { 2 };
        let columns = maze.cols * (self.cell_width + 1) + 1;
        Size::new(maze.rows * lines_a_cell + 1, columns)
    }

    /// The line and column of a point given in half cells.
    fn place_of(self, point: Position) -> Position {
        let within = if point.col % 2 == 1 {
            1 + self.cell_width / 2
        } else {
            0
        };
        let line = if self.is_compact {
            point.row.div_ceil(2)
        } else {
            point.row
        };
        Position::new(line, point.col / 2 * (self.cell_width + 1) + within)
    }
}
