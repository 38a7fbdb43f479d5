//! What the game shows at each level.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::keys;
use super::rules::{Event, Game};
use crate::mouse::maze::centre_of;
use crate::mouse::play::board::Board;
use crate::mouse::play::scene::{Scene, position_lines, reading};
use crate::mouse::solver::Conclusion;

pub fn scene(game: &Game) -> Scene {
    let mut title = format!("Micromouse, level {}", game.level);
    if game.overlays.flood_values {
        title += &format!(". Values: {}", game.solver.flood_meaning());
    }
    Scene {
        title,
        board: board(game),
        panel: panel(game),
        message: message(game),
        log: Vec::new(),
        keys: keys::hints(game.level),
    }
}

fn board(game: &Game) -> Board {
    let (maze, knowledge, overlays) = (&game.maze, game.solver.knowledge(), game.overlays);
    let look = |at, side| {
        let is_known = game.level == 0 || knowledge.wall(at, side).is_some();
        let style = if is_known {
            Style::new()
        } else {
            Style::new().dim()
        };
        (maze.has_wall(at, side) && (is_known || overlays.whole_maze)).then_some(style)
    };
    let mut board = Board::new(maze, centre_of(game.pose.at), game.pose.heading, look);
    board.has_crashed = game.crashed;

    let mut mark = |at, label: Span<'static>| {
        if !board.labels[at].content.starts_with(['S', 'G']) {
            board.labels[at] = label;
        }
    };
    if overlays.trail {
        let visited = &game.record.visited;
        for at in maze.size().positions().filter(|&at| visited[at]) {
            mark(at, "·".cyan());
        }
    }
    if overlays.best_route {
        for at in knowledge.known_distances().route(maze.briefing().start) {
            mark(at, "*".green().bold());
        }
    }
    if overlays.flood_values {
        let values = game.solver.flood_values();
        for at in maze.size().positions() {
            board.labels[at].content =
                values[at].map_or("-".into(), |value| value.to_string().into());
        }
    }
    board
}

fn panel(game: &Game) -> Vec<Line<'static>> {
    let mut lines = position_lines(&game.maze, game.pose.at);
    if game.level >= 1 {
        let senses = game.maze.senses(game.pose);
        lines.extend([Line::default(), "MOUSE CAM".bold().into()]);
        for (name, (_, wall)) in ["left", "front", "right"].into_iter().zip(senses.sides) {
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
        let best = match knowledge.best_route() {
            Some(moves) if knowledge.is_route_proven() => format!("{moves}, proven"),
            Some(moves) => moves.to_string(),
            None => "none yet".into(),
        };
        lines.extend(reading("BEST ROUTE", best));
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
