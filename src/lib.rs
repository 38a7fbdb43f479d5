//! Walks on a grid: the reference that a programming course marks against.
//!
//! The product is the `island-escape` command. This library offers only a way to run it;
//! `docs/architecture.md` describes the modules.

mod assignments;
mod cli;
mod grid;
mod island;
mod marking;
mod mouse;
mod patrol;
mod process;
mod progress;
mod rng;
mod sailor;
#[cfg(test)]
mod testing;
mod text;
mod walk;

pub use cli::run;
