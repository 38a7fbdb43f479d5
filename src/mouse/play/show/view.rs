//! What a program's mouse shows: its walls, colours, text and log.

use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::Show;
use super::session::SessionState;
use crate::mouse::mms::Simulation;
use crate::mouse::play::board::Board;
use crate::mouse::play::pace::Pace;
use crate::mouse::play::scene::{Scene, position_lines, reading};
use crate::text::{capitalized, printable};

const LOG_LINES: usize = 12;

pub fn scene(show: &Show) -> Scene {
    let state = show.session.shared.state();
    let simulation = &state.simulation;
    let mut panel = position_lines(&simulation.maze, simulation.cell());
    panel.push(Line::default());
    let counts = simulation.record.counts;
    panel.extend(reading("CELLS", counts.total_moves));
    panel.extend(reading("UNIQUE CELLS", counts.unique_cells));
    panel.extend(reading("CRASHES", simulation.scorecard.crashes));
    panel.extend(reading("SCORE", simulation.scorecard.score()));
    let text = simulation.markings.texts.get(&simulation.cell());
    panel.extend(reading("CELL TEXT", text.map_or("", String::as_str)));
    panel.extend(match state.ending {
        Some(_) => reading("PROGRAM", "ended"),
        None => reading("PROGRAM", show.pace.label()),
    });

    let mut keys = vec![("space", "step")];
    keys.extend(Pace::HINTS);
    keys.extend([
        ("r", "reset"),
        ("x", "start afresh"),
        ("m n", "show/hide unmarked walls"),
    ]);
    let mut board = board(simulation, show.shows_whole_maze);
    board.has_crashed = state.last_move_crashed;
    Scene {
        title: "Micromouse, mms program".into(),
        board,
        panel,
        message: message(&state),
        log: show.session.log.last_lines(LOG_LINES),
        keys,
    }
}

fn board(simulation: &Simulation, shows_whole_maze: bool) -> Board {
    let Simulation { maze, markings, .. } = simulation;
    let look = |at, side| match (markings.walls.has(at, side), maze.has_wall(at, side)) {
        (true, true) => Some(Style::new().bold()),
        (true, false) => Some(Style::new().bold().red()),
        (false, real) => (real && shows_whole_maze).then_some(Style::new().dim()),
    };
    let mut board = Board::new(maze, simulation.point, simulation.heading, look);
    for (&at, text) in &markings.texts {
        board.labels[at].content = text.clone().into();
    }
    for (&at, &code) in &markings.colours {
        board.labels[at].style = colour_style(code);
    }
    board
}

/// mms's colours among a terminal's 256, each with a text colour that is readable on it. Capitals are the dark ones.
fn colour_style(code: char) -> Style {
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    let (background, foreground) = match code {
        'b' => (21, WHITE),
        'a' => (248, BLACK),
        'c' => (51, BLACK),
        'g' => (40, BLACK),
        'o' => (208, BLACK),
        'r' => (160, WHITE),
        'w' => (WHITE, BLACK),
        'y' => (226, BLACK),
        'B' => (18, WHITE),
        'C' => (23, WHITE),
        'A' => (238, WHITE),
        'G' => (22, WHITE),
        'R' => (52, WHITE),
        'Y' => (58, WHITE),
        'O' => (94, WHITE),
        'V' => (54, WHITE),
        _ => (BLACK, WHITE),
    };
    Style::new()
        .bg(Color::Indexed(background))
        .fg(Color::Indexed(foreground))
}

fn message(state: &SessionState) -> Line<'static> {
    let simulation = &state.simulation;
    let arrival = if simulation.maze.briefing().goal[simulation.cell()] {
        "Centre reached! "
    } else {
        ""
    };
    let status = match state.ending.as_ref().map(|ending| ending.error()) {
        Some(Some(cause)) => format!("Stopped: {}", printable(cause)).red(),
        Some(None) => "The program has ended.".into(),
        None if state.is_silent() => match &simulation.ignored.unanswered {
            Some(line) => format!(
                "Waiting for the program. Does it expect a reply to the ignored line {line}?"
            )
            .into(),
            None => "Waiting for the program. Does it flush stdout, and read its replies?".into(),
        },
        None if simulation.reset_pending => {
            "Reset: waiting for the program to ask wasReset and send ackReset.".into()
        }
        None if state.last_move_crashed => "Crashed!".red().bold(),
        None => capitalized(&simulation.ignored.summary().unwrap_or_default()).dim(),
    };
    vec![arrival.green().bold(), status].into()
}
