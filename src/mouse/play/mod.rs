//! The mouse on a screen. Nothing here touches a terminal: keys come in and a [`Scene`] goes out.

mod board;
mod game;
mod game_scene;
mod pace;
mod scene;
mod show;
mod show_scene;

use std::time::Duration;

pub use game::Game;
pub use scene::Scene;
use serde_json::{Value, json};
pub use show::Show;

use super::maze::{Maze, coordinates};
use super::record::Counts;
use super::solver::Pose;

pub const QUIT: char = 'q';

/// What is on the screen: a game for a person, or a show of a program.
pub trait Player {
    fn press(&mut self, key: char);

    /// How long until the next [`Player::tick`], if anything happens by itself.
    fn tick_interval(&self) -> Option<Duration>;

    fn tick(&mut self);

    /// Lets all that a key began happen at once, for play without a terminal.
    fn settle(&mut self);

    fn scene(&self) -> Scene;

    fn state(&self) -> Value;

    /// Why a program had to be stopped.
    fn fault(&self) -> Option<String> {
        None
    }
}

fn state(maze: &Maze, pose: Pose, counts: Counts, crashed: bool) -> Value {
    let (x, y) = coordinates(maze.size(), pose.at);
    json!({
        "x": x,
        "y": y,
        "heading": pose.heading.name().to_lowercase(),
        "cells": counts.total_moves,
        "unique_cells": counts.unique_cells,
        "crashed": crashed,
        "at_goal": maze.briefing().goal[pose.at],
    })
}
