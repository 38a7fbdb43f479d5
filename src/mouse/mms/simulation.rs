//! A mouse on mms's grid of half cells, with eight headings.

use super::markings::Markings;
use super::{Command, Reply};
use crate::grid::{Direction, Position, Size};
use crate::mouse::ignored::IgnoredLines;
use crate::mouse::maze::{Maze, centre_of};
use crate::mouse::record::Record;
use crate::mouse::scorecard::Scorecard;

pub struct Simulation {
    pub maze: Maze,
    /// In half cells from the north-west post: both odd at a cell's centre, one even on its edge.
    pub point: Position,
    pub heading: Direction,
    pub record: Record,
    pub scorecard: Scorecard,
    pub markings: Markings,
    pub ignored: IgnoredLines,
    /// The user has asked for a reset, and the program has yet to acknowledge it.
    pub reset_pending: bool,
    /// A move is cut short once the mouse has entered this many cells in all.
    pub max_moves: u64,
}

impl Simulation {
    pub fn new(maze: Maze) -> Self {
        let pose = maze.briefing().starting_pose();
        Self {
            point: centre_of(pose.at),
            heading: pose.heading,
            record: Record::new(maze.briefing()),
            scorecard: Scorecard::default(),
            markings: Markings::new(maze.size()),
            ignored: IgnoredLines::default(),
            reset_pending: false,
            max_moves: u64::MAX,
            maze,
        }
    }

    /// As in mms, a point on an edge belongs to the cell to its north or east.
    pub fn cell(&self) -> Position {
        Position::new((self.point.row - 1) / 2, self.point.col / 2)
    }

    pub fn execute(&mut self, command: Command) -> Option<Reply> {
        let reply = match command {
            Command::Invalid(line) => {
                self.ignored.add(line);
                return None;
            }
            Command::Draw(drawing) => {
                self.markings.draw(drawing);
                return None;
            }
            Command::MazeWidth => Reply::Number(self.maze.size().cols as f64),
            Command::MazeHeight => Reply::Number(self.maze.size().rows as f64),
            Command::Wall {
                eighths,
                half_steps,
            } => Reply::Truth(
                self.clear_ahead(self.heading.turned(eighths), half_steps) < half_steps,
            ),
            Command::Move { half_steps } => self.move_forward(half_steps),
            Command::Turn { eighths } => {
                self.heading = self.heading.turned(eighths);
                self.scorecard.charge_turn();
                Reply::Ack
            }
            Command::WasReset => Reply::Truth(self.reset_pending),
            Command::AckReset => {
                let pose = self.maze.briefing().starting_pose();
                (self.point, self.heading, self.reset_pending) =
                    (centre_of(pose.at), pose.heading, false);
                self.record.restart();
                self.scorecard.reset();
                Reply::Ack
            }
            Command::GetStat(statistic) => {
                Reply::Number(self.scorecard.value(statistic).unwrap_or(-1.0))
            }
        };
        self.ignored.unanswered = None;
        Some(reply)
    }

    /// A half step is blocked by a post, or by a wall on the edge that it reaches.
    fn half_step(&self, from: Position, way: Direction) -> Option<Position> {
        let size = self.maze.size();
        Size::new(2 * size.rows, 2 * size.cols)
            .step(from, way)
            .filter(|to| {
                let south_east = Position::new(to.row / 2, to.col / 2);
                match (to.row % 2, to.col % 2) {
                    (1, 1) => true,
                    (0, 1) => !self.maze.has_wall(south_east, Direction::North),
                    (1, 0) => !self.maze.has_wall(south_east, Direction::West),
                    _ => false,
                }
            })
    }

    /// How many half steps are open that way, up to `most`.
    fn clear_ahead(&self, way: Direction, most: i64) -> i64 {
        let points = std::iter::successors(Some(self.point), |&point| self.half_step(point, way));
        (0..most).zip(points.skip(1)).count() as i64
    }

    fn move_forward(&mut self, half_steps: i64) -> Reply {
        let clear = self.clear_ahead(self.heading, half_steps);
        if clear > 0 {
            if self.cell() == self.maze.briefing().start {
                self.scorecard.start_run();
            }
            self.scorecard.charge_move(half_steps);
            let was_cut_short = self.travel(clear) < clear;
            if self.maze.briefing().goal[self.cell()] && !was_cut_short {
                self.scorecard.finish_run();
            } else if self.cell() == self.maze.briefing().start {
                self.scorecard.abandon_run();
            }
        }
        let crashed = clear == 0 || clear < half_steps;
        self.scorecard.crashes += u64::from(crashed);
        if crashed { Reply::Crash } else { Reply::Ack }
    }

    /// Gives the half steps taken, which are fewer at the limit on moves.
    fn travel(&mut self, half_steps: i64) -> i64 {
        for taken in 0..half_steps {
            let Some(point) = self.half_step(self.point, self.heading) else {
                return taken;
            };
            if self.record.counts.total_moves == self.max_moves && is_centre(self.point) {
                return taken;
            }
            // A diagonal cuts across a cell that neither of its ends need belong to.
            let crossed = Position::new(
                (self.point.row + point.row) / 4,
                (self.point.col + point.col) / 4,
            );
            let mut at = self.cell();
            self.point = point;
            for next in [crossed, self.cell()] {
                if std::mem::replace(&mut at, next) != next
                    && self.record.counts.total_moves < self.max_moves
                {
                    self.record.move_to(self.maze.briefing(), next);
                }
            }
        }
        half_steps
    }
}

fn is_centre(point: Position) -> bool {
    point.row % 2 == 1 && point.col % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAIRS: &str = "\
+---+---+---+
|       | G |
+   +---+   +
|   |       |
+   +   +---+
| S     |   |
+---+---+---+";

    fn start_in(maze: &str) -> Simulation {
        Simulation::new(Maze::parse(maze.as_bytes()).unwrap())
    }

    /// Plays lines of `command -> reply`.
    fn play(script: &str) -> Simulation {
        let mut simulation = start_in(STAIRS);
        for line in script.lines() {
            let (command, expected) = line.trim().split_once(" -> ").unwrap();
            let reply = simulation.execute(Command::parse(command)).unwrap();
            assert_eq!(reply.to_string(), expected, "{line}");
        }
        simulation
    }

    #[test]
    fn posts_and_walls_block_half_steps() {
        play(
            "wallFront 4 -> false
            wallFront 5 -> true
            wallBack -> true
            wallLeft 0 -> true
            wallRight -3 -> false
            wallLeft None -> true
            wallFrontRight -> true
            moveForwardHalf -> ack
            wallLeft -> true
            wallRight -> true
            wallBack -> false
            wallFrontRight -> true
            wallBackRight -> false
            wallBackRight 2 -> true",
        );
    }

    /// By hand. The run starts with the first move, after one turn; it has one more turn and moves
    /// of 1, 2 and 1 half steps, the last onto the goal's edge. So 5, plus a tenth of 6.
    #[test]
    fn a_diagonal_run_is_scored() {
        let simulation = play(
            "turnRight -> ack
            getStat best-run-turns -> -1
            getStat score -> 2000
            moveForwardHalf -> ack
            turnLeft45 -> ack
            moveForwardHalf 2 -> ack
            getStat current-run-effective-distance -> 3
            moveForwardHalf -> ack
            getStat best-run-distance -> 4
            getStat score -> 5.6",
        );
        assert_eq!(simulation.record.counts.best_run, Some(4));
    }

    #[test]
    fn a_crash_is_free_at_once_and_charged_in_full_later() {
        let simulation = play(
            "moveForward 0 -> crash
            moveForward -1 -> crash
            getStat total-distance -> 0
            moveForward 5 -> crash
            moveForward -> crash
            getStat total-distance -> 10
            getStat total-effective-distance -> 6",
        );
        assert_eq!(simulation.cell(), Position::new(0, 0));
        assert_eq!(simulation.scorecard.crashes, 4);
    }

    #[test]
    fn a_move_that_the_limit_cuts_short_finishes_no_run() {
        for (command, score) in [("moveForward 2", 3.3), ("moveForward 3", 2000.0)] {
            let mut simulation = start_in("+-+\n| |\n+ +\n|G|\n+ +\n| |\n+ +\n|S|\n+-+");
            simulation.max_moves = 2;
            simulation.execute(Command::parse(command));
            assert_eq!(simulation.record.counts.total_moves, 2);
            assert_eq!(simulation.scorecard.score(), score);
        }
    }

    #[test]
    fn a_reset_costs_the_next_run_fifteen() {
        play(
            "moveForward -> ack
            turnLeft -> ack
            ackReset -> ack
            wasReset -> false
            moveForward 2 -> ack
            getStat current-run-effective-distance -> 18
            getStat current-run-turns -> 0
            getStat total-effective-distance -> 20",
        );
    }
}
