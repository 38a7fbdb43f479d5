//! The state of a game, and what each key does to it.

use crate::grid::Direction;
use crate::mouse::maze::{Maze, every_side};
use crate::mouse::play::pace::Pace;
use crate::mouse::record::Record;
use crate::mouse::senses::{Pose, Senses};
use crate::mouse::solver::{Conclusion, Decision, Flood, Hand, Solver};

/// What the last key led to, for the message line.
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
    /// The solver sees all that the mouse sees, whoever steers, so its knowledge is the player's too.
    pub(super) solver: Flood,
    pub(super) crashed: bool,
    pub(super) event: Option<Event>,
    pub(super) overlays: Overlays,
    pub(super) pace: Pace,
}

impl Game {
    /// `template` has the maze's size. The walls that are in both mazes are known from the start.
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

    /// `key` is among those that the level has.
    pub(super) fn obey(&mut self, key: char) {
        let heading = self.pose.heading;
        match key {
            'm' | 'n' => self.overlays.whole_maze = key == 'm',
            'f' => self.overlays.flood_values ^= true,
            't' => self.overlays.trail ^= true,
            'b' => self.overlays.best_route ^= true,
            'x' | '\n' | '\r' if self.crashed => {
                self.crashed = false;
                self.record.restart();
                self.set_pose(self.maze.briefing().starting_pose());
            }
            'x' | '\n' | '\r' => {}
            _ if self.crashed => {}
            'w' => self.advance(heading),
            'a' => self.face(heading.left()),
            'd' => self.face(heading.right()),
            's' => self.face(heading.back()),
            'l' => self.move_once(|_, senses| Hand::Left.next_move(senses)),
            'r' => self.move_once(|_, senses| Hand::Right.next_move(senses)),
            ' ' => self.solver_move(),
            _ => self.pace.press(key),
        }
    }

    fn face(&mut self, heading: Direction) {
        let at = self.pose.at;
        self.set_pose(Pose { at, heading });
    }

    fn set_pose(&mut self, pose: Pose) {
        (self.pose, self.event) = (pose, None);
        self.solver.observe(self.maze.senses(pose));
    }

    fn advance(&mut self, heading: Direction) {
        match self.maze.passage(self.pose.at, heading) {
            Some(at) => {
                self.record.move_to(self.maze.briefing(), at);
                self.set_pose(Pose { at, heading });
            }
            None if self.level == 0 => self.event = Some(Event::Blocked),
            None => (self.crashed, self.pace.is_running) = (true, false),
        }
    }

    /// Turning round is not a move, so after it the mouse decides again.
    fn move_once(&mut self, decide: impl Fn(&mut Flood, Senses) -> Decision) {
        for _ in 0..2 {
            match decide(&mut self.solver, self.maze.senses(self.pose)) {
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
        self.move_once(Flood::decide);
        self.event.get_or_insert(Event::SolverMoved);
    }
}
