//! What the screen needs from whatever moves the mouse.

use std::time::Duration;

use super::Scene;
use crate::mouse::maze::{Maze, coordinates};
use crate::mouse::record::Counts;
use crate::mouse::senses::Pose;

/// What is on the screen: a game for a person, or a program's mouse.
pub trait Player {
    /// A key that the player does not have does nothing.
    fn press(&mut self, key: char);

    fn has_key(&self, key: char) -> bool;

    /// How long until the next [`Player::tick`], if anything happens by itself.
    fn tick_interval(&self) -> Option<Duration>;

    fn tick(&mut self);

    /// Finishes at once whatever the last key started, for play without a terminal.
    fn settle(&mut self);

    fn scene(&self) -> Scene;

    fn state(&self) -> MouseState;

    /// Why a program had to be stopped.
    fn fault(&self) -> Option<String> {
        None
    }

    /// What a program did that its author should know of.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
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
