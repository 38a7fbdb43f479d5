//! The assignment's four levels: what each key does.

use crate::grid::Direction;
use crate::mouse::maze::{Maze, every_side};
use crate::mouse::play::pace::Pace;
use crate::mouse::record::Record;
use crate::mouse::senses::Pose;
use crate::mouse::solver::{Conclusion, Decision, Flood, Hand, Solver};

/// What the last key led to, where there is something to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Blocked,
    SolverMoved,
    SolverStopped(Conclusion),
}

/// What is drawn besides the known walls and the mouse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Overlays {
    pub whole_maze: bool,
    pub flood_values: bool,
    pub trail: bool,
    pub best_route: bool,
}

pub struct Game {
    pub(super) maze: Maze,
    pub(super) level: u8,
    pub(super) pose: Pose,
    pub(super) record: Record,
    /// It sees all that the mouse sees, whoever steers, so its knowledge is the player's too.
    pub(super) solver: Flood,
    pub(super) crashed: bool,
    pub(super) event: Option<Event>,
    pub(super) overlays: Overlays,
    pub(super) pace: Pace,
}

impl Game {
    /// Those walls of `template` that the maze really has are known from the start. It is of the maze's size.
    pub fn new(maze: Maze, template: Option<&Maze>, level: u8) -> Self {
        let pose = maze.briefing().starting_pose();
        let mut solver = Flood::new(maze.briefing());
        for (at, side) in every_side(maze.size()) {
            if at == pose.at
                || (maze.has_wall(at, side)
                    && template.is_some_and(|template| template.has_wall(at, side)))
            {
                solver.learn(at, side, maze.has_wall(at, side));
            }
        }
        solver.observe(maze.senses(pose));
        Self {
            level,
            pose,
            record: Record::new(maze.briefing()),
            solver,
            crashed: false,
            event: None,
            overlays: Overlays {
                whole_maze: level == 0,
                flood_values: false,
                trail: level == 3,
                best_route: level == 3,
            },
            pace: Pace::new(false),
            maze,
        }
    }

    pub(super) fn on_key(&mut self, key: char) {
        let overlays = &mut self.overlays;
        match (key, self.level) {
            ('m', 1..) => overlays.whole_maze = true,
            ('n', 2..) => overlays.whole_maze = false,
            ('f', 3..) => overlays.flood_values ^= true,
            ('t', 3..) => overlays.trail ^= true,
            ('b', 3..) => overlays.best_route ^= true,
            ('x' | '\n' | '\r', _) if self.crashed => {
                self.crashed = false;
                self.record.restart();
                self.take(self.maze.briefing().starting_pose());
            }
            _ if self.crashed => {}
            _ => self.steer(key),
        }
    }

    fn steer(&mut self, key: char) {
        let heading = self.pose.heading;
        match (key, self.level) {
            ('a', _) => self.face(heading.left()),
            ('d', _) => self.face(heading.right()),
            ('s', _) => self.face(heading.back()),
            ('w', _) => self.advance(heading),
            ('l', 1..) => self.move_once(|game| Hand::Left.next_move(game.maze.senses(game.pose))),
            ('r', 1..) => self.move_once(|game| Hand::Right.next_move(game.maze.senses(game.pose))),
            (' ', 3..) => self.solver_move(),
            (_, 3..) => self.pace.press(key),
            _ => {}
        }
    }

    fn face(&mut self, heading: Direction) {
        self.take(Pose {
            heading,
            ..self.pose
        });
    }

    fn take(&mut self, pose: Pose) {
        (self.pose, self.event) = (pose, None);
        self.solver.observe(self.maze.senses(pose));
    }

    fn advance(&mut self, heading: Direction) {
        match self.maze.passage(self.pose.at, heading) {
            Some(at) => {
                self.record.move_to(self.maze.briefing(), at);
                self.take(Pose { at, heading });
            }
            None if self.level == 0 => self.event = Some(Event::Blocked),
            None => (self.crashed, self.pace.is_running) = (true, false),
        }
    }

    /// Turning round is not a move, so after it the mouse decides again.
    fn move_once(&mut self, decide: impl Fn(&mut Self) -> Decision) {
        for _ in 0..2 {
            match decide(self) {
                Decision::TurnRound => self.face(self.pose.heading.back()),
                Decision::Move(heading) => return self.advance(heading),
                Decision::Stop(conclusion) => {
                    (self.event, self.pace.is_running) =
                        (Some(Event::SolverStopped(conclusion)), false);
                    return;
                }
            }
        }
    }

    pub(super) fn solver_move(&mut self) {
        self.move_once(|game| game.solver.decide(game.maze.senses(game.pose)));
        self.event.get_or_insert(Event::SolverMoved);
    }
}
