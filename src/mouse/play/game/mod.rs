//! The assignment's game, for a person to play.

mod keys;
mod rules;
mod view;

use std::time::Duration;

pub use self::rules::Game;
use super::player::{MouseState, Player};
use super::scene::Scene;

impl Player for Game {
    fn press(&mut self, key: char) {
        if self.has_key(key) {
            self.obey(key);
        }
    }

    fn has_key(&self, key: char) -> bool {
        keys::has_key(self.level, key)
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
        view::scene(self)
    }

    fn state(&self) -> MouseState {
        MouseState::new(&self.maze, self.pose, self.record.counts, self.crashed)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;
    use ratatui::widgets::Widget;

    use super::*;
    use crate::grid::Direction;
    use crate::mouse::generate::contest_maze;

    #[test]
    fn the_solver_always_moves_to_the_lowest_value_shown() {
        for seed in 1..=5 {
            let mut game = Game::new(contest_maze(seed), None, 3);
            game.press('f');
            let mut moves = 0;
            loop {
                let (from, labels) = (game.pose.at, game.scene().board.labels);
                game.press(' ');
                if game.pose.at == from {
                    break;
                }
                let value = |at: crate::grid::Position| labels[at].content.parse::<u32>().ok();
                let neighbours = Direction::CARDINAL.map(|side| game.maze.passage(from, side));
                let lowest = neighbours.into_iter().flatten().filter_map(value).min();
                assert_eq!(value(game.pose.at), lowest, "seed {seed}, move {moves}");
                assert!(lowest.is_some() && lowest < value(from));
                moves += 1;
            }
            assert!(game.maze.briefing().goal[game.pose.at]);
        }
    }

    #[test]
    fn any_size_of_screen_can_be_drawn_and_a_usable_one_shows_the_mouse() {
        let mut game = Game::new(contest_maze(1), None, 3);
        "fp".chars().for_each(|key| game.press(key));
        game.settle();
        let scene = game.scene();
        for (width, height) in (0..100).step_by(3).cartesian_product(0..45) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            scene.render(buffer.area, &mut buffer);
            let mice = buffer
                .content
                .iter()
                .filter(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED))
                .count();
            assert!(mice == 1 || width < 20 || height < 8, "{width}x{height}");
        }
    }
}
