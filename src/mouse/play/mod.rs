//! The mouse on a screen. Nothing here touches a terminal: keys come in and a [`Scene`] goes out.

mod board;
mod game;
mod pace;
mod player;
mod scene;
mod show;

pub use game::Game;
pub use player::Player;
pub use scene::Scene;
pub use show::Show;

pub const QUIT: char = 'q';
