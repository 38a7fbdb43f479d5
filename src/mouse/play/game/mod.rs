//! The assignment's game as a [`Player`]: what it shows at each level.

mod rules;

use std::time::Duration;

use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use self::rules::Event;
pub use self::rules::Game;
use super::board::{Board, Label};
use super::pace::Pace;
use super::player::{MouseState, Player};
use super::scene::{Scene, position_lines, reading};
use crate::mouse::mms::centre_of;
use crate::mouse::solver::Conclusion;

/// Each with the level that brings it.
const KEYS: [(u8, &str, &str); 10] = [
    (0, "w", "forward"),
    (0, "a", "left"),
    (0, "d", "right"),
    (0, "s", "turn round"),
    (0, "arrows", "the same"),
    (1, "l r", "hug left/right wall"),
    (1, "m", "show maze"),
    (1, "x", "restart after a crash"),
    (2, "n", "hide unseen"),
    (3, "space", "solver's move"),
];
const OVERLAY_KEYS: [(&str, &str); 3] =
    [("f", "flood values"), ("t", "trail"), ("b", "best route")];

impl Player for Game {
    fn press(&mut self, key: char) {
        self.on_key(key);
    }

    fn tick_interval(&self) -> Option<Duration> {
        self.pace.interval()
    }

    fn tick(&mut self) {
        for _ in 0..self.pace.moves_a_tick() {
            self.solver_move();
        }
    }

    fn settle(&mut self) {
        while self.pace.is_running {
            self.solver_move();
        }
    }

    fn scene(&self) -> Scene {
        scene(self)
    }

    fn state(&self) -> MouseState {
        MouseState::new(&self.maze, self.pose, self.record.counts, self.crashed)
    }
}

fn scene(game: &Game) -> Scene {
    let mut keys: Vec<_> = KEYS
        .into_iter()
        .filter(|&(level, ..)| level <= game.level)
        .map(|(_, key, action)| (key, action))
        .collect();
    if game.level == 3 {
        keys.extend(Pace::KEYS.into_iter().chain(OVERLAY_KEYS));
    }
    Scene {
        title: format!("Micromouse, level {}", game.level),
        board: board(game),
        panel: panel(game),
        message: message(game),
        log: Vec::new(),
        keys,
    }
}

fn board(game: &Game) -> Board {
    let (maze, knowledge, overlays) = (&game.maze, game.solver.knowledge(), game.overlays);
    let mut board = Board::new(
        maze,
        centre_of(game.pose.at),
        game.pose.heading,
        |at, side| {
            let is_known = game.level == 0 || knowledge.wall(at, side).is_some();
            let style = if is_known {
                Style::new()
            } else {
                Style::new().dim()
            };
            (maze.has_wall(at, side) && (is_known || overlays.whole_maze)).then_some(style)
        },
    );
    board.has_crashed = game.crashed;

    let mut mark = |at, text: &str, style| {
        let label = &mut board.labels[at];
        if !label.text.starts_with(['S', 'G']) {
            *label = Label {
                text: text.into(),
                style,
            };
        }
    };
    if overlays.trail {
        maze.size()
            .positions()
            .filter(|&at| game.record.visited[at])
            .for_each(|at| mark(at, "·", Style::new().cyan()));
    }
    if overlays.best_route {
        knowledge
            .known_distances()
            .route(maze.briefing().start)
            .for_each(|at| mark(at, "*", Style::new().green().bold()));
    }
    if overlays.flood_values {
        let distances = knowledge.optimistic_distances();
        for at in maze.size().positions() {
            board.labels[at].text = distances
                .from(at)
                .map_or("-".into(), |moves| moves.to_string());
        }
    }
    board
}

fn panel(game: &Game) -> Vec<Line<'static>> {
    let mut lines = position_lines(&game.maze, game.pose.at);
    if game.level >= 1 {
        let senses = game.maze.senses(game.pose);
        lines.extend([Line::default(), "MOUSE CAM".bold().into()]);
        for (name, wall) in [
            ("left", senses.left),
            ("front", senses.front),
            ("right", senses.right),
        ] {
            lines.push(format!("{name:6}{}", if wall { "wall" } else { "open" }).into());
        }
        lines.push(Line::default());
        lines.extend(reading("CELLS", game.record.counts.total_moves));
    }
    if game.level >= 2 {
        lines.extend(reading("UNIQUE CELLS", game.record.counts.unique_cells));
    }
    if game.level == 3 {
        let knowledge = game.solver.knowledge();
        let proof = if knowledge.is_route_proven() {
            ", proven"
        } else {
            ""
        };
        let best = knowledge.known_distances().from(game.maze.briefing().start);
        lines.extend(reading(
            "BEST ROUTE",
            best.map_or("none yet".into(), |moves| format!("{moves}{proof}")),
        ));
        lines.extend(reading("SOLVER", game.pace.label()));
    }
    lines
}

fn message(game: &Game) -> Line<'static> {
    let at_goal = game.maze.briefing().goal[game.pose.at];
    match game.event {
        _ if game.crashed => "Crashed! Press x or Enter to restart from the start cell."
            .red()
            .bold(),
        Some(Event::Blocked) => "A wall is in the way.".into(),
        Some(Event::SolverStopped(Conclusion::Finished)) => {
            "Centre reached! The solver has run the shortest route."
                .green()
                .bold()
        }
        Some(Event::SolverStopped(_)) => {
            "The solver has proved that there is no way to the goal.".bold()
        }
        _ if at_goal => "Centre reached!".green().bold(),
        Some(Event::SolverMoved) => format!("The solver is {}.", game.solver.activity()).into(),
        None => "".into(),
    }
    .into()
}
