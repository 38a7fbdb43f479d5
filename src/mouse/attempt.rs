//! One mouse in one maze, without a screen. Every report is written from attempts.

use std::path::{Path, PathBuf};

use super::maze::{Maze, MazeError};
use super::outcome::{Ending, Outcome};
use super::record::{Counts, Record};
use super::senses::Pose;
use super::solver::{Decision, Solver};

pub struct Attempt {
    pub file: PathBuf,
    pub shortest: Option<u32>,
    pub outcome: Outcome,
}

impl Attempt {
    pub fn new(
        file: &Path,
        maze: Result<Maze, MazeError>,
        mouse: impl FnOnce(&Maze) -> Outcome,
    ) -> Self {
        let (shortest, outcome) = match maze {
            Ok(maze) => (maze.shortest(), mouse(&maze)),
            Err(error) => (None, Outcome::not_started(error.to_string())),
        };
        Self {
            file: file.into(),
            shortest,
            outcome,
        }
    }

    /// What went wrong, after the file's name.
    pub fn error(&self) -> Option<String> {
        let cause = self.outcome.ending.error()?;
        Some(format!("{}: {cause}", self.file.display()))
    }

    /// The mouse ran without an error, and reached the goal if there is a way to it.
    pub fn succeeded(&self) -> bool {
        self.outcome.ending.error().is_none() && (self.has_arrived() || self.shortest.is_none())
    }

    pub fn has_arrived(&self) -> bool {
        self.outcome.counts.is_some_and(Counts::has_arrived)
    }
}

/// Runs a built-in solver, and tells it only what the mouse senses.
pub fn explore(maze: &Maze, mut solver: impl Solver, max_moves: u64) -> (Ending, Counts) {
    let mut record = Record::new(maze.briefing());
    let mut pose = maze.briefing().starting_pose();
    let ending = loop {
        match solver.decide(maze.senses(pose)) {
            Decision::Stop(conclusion) => break Ending::Concluded(conclusion),
            _ if record.counts.total_moves >= max_moves => break Ending::MoveLimit,
            Decision::TurnRound => pose.heading = pose.heading.back(),
            Decision::Move(heading) => {
                let Some(at) = maze.passage(pose.at, heading) else {
                    break Ending::Error("the solver drove into a wall".into());
                };
                record.move_to(maze.briefing(), at);
                pose = Pose { at, heading };
            }
        }
    };
    (ending, record.counts)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Direction;
    use crate::mouse::solver::{Conclusion, Flood, Hand, Hugger, Random};
    use crate::testing::{any_maze, seeded};

    /// A separate search from the start, one move at a time, that shares no code with the solver.
    fn plain_shortest(maze: &Maze) -> Option<u64> {
        let mut reached = std::collections::HashSet::from([maze.briefing().start]);
        (0..=maze.size().cells() as u64).find(|_| {
            let arrived = reached.iter().any(|&at| maze.briefing().goal[at]);
            let next: Vec<_> = reached
                .iter()
                .flat_map(|&at| Direction::CARDINAL.map(|way| maze.passage(at, way)))
                .flatten()
                .collect();
            reached.extend(next);
            arrived
        })
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn flood_runs_the_shortest_route_or_proves_that_there_is_none(maze in any_maze(14)) {
            let (ending, counts) = explore(&maze, Flood::new(maze.briefing()), 100_000);
            let shortest = plain_shortest(&maze);
            prop_assert_eq!(counts.best_run, shortest);
            prop_assert_eq!(maze.shortest().map(u64::from), shortest);
            let expected = if shortest.is_some() { Conclusion::Finished } else { Conclusion::Unsolvable };
            prop_assert_eq!(ending, Ending::Concluded(expected));
        }

        #[test]
        fn a_hugger_stops_by_itself_and_no_solver_crashes(maze in any_maze(10), seed: u64) {
            for hand in [Hand::Left, Hand::Right] {
                let (ending, counts) = explore(&maze, Hugger::new(maze.briefing(), hand), 1000);
                let expected = if counts.has_arrived() { Conclusion::Finished } else { Conclusion::Circling };
                prop_assert_eq!(ending, Ending::Concluded(expected));
            }
            let (ending, counts) = explore(&maze, Random::new(maze.briefing(), seed), 500);
            prop_assert!(ending.error().is_none() && counts.total_moves <= 500);
        }
    }
}
