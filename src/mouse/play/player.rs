use std::time::Duration;

use super::Scene;
use crate::mouse::maze::{Maze, coordinates};
use crate::mouse::record::Counts;
use crate::mouse::senses::Pose;

/// What is on the screen: a game for a person, or a show of a program.
pub trait Player {
    fn press(&mut self, key: char);

    /// How long until the next [`Player::tick`], if anything happens by itself.
    fn tick_interval(&self) -> Option<Duration>;

    fn tick(&mut self);

    /// Lets all that a key began happen at once, for play without a terminal.
    fn settle(&mut self);

    fn scene(&self) -> Scene;

    fn state(&self) -> MouseState;

    /// Why a program had to be stopped.
    fn fault(&self) -> Option<String> {
        None
    }
}

#[derive(serde::Serialize)]
pub struct MouseState {
    x: usize,
    y: usize,
    heading: String,
    cells: u64,
    unique_cells: u64,
    crashed: bool,
    at_goal: bool,
}

impl MouseState {
    pub(super) fn new(maze: &Maze, pose: Pose, counts: Counts, crashed: bool) -> Self {
        let (x, y) = coordinates(maze.size(), pose.at);
        Self {
            x,
            y,
            heading: pose.heading.to_string(),
            cells: counts.total_moves,
            unique_cells: counts.unique_cells,
            crashed,
            at_goal: maze.briefing().goal[pose.at],
        }
    }
}
