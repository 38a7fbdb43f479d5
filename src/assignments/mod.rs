//! How each assignment is marked: its rules, experiments and advice, behind one trait.

mod definition;
pub mod island;
mod kind;
pub mod patrol;
pub mod sailor;
mod setup;
mod shim;

pub use definition::{Definition, MAX_DEFINITION_BYTES};
pub use kind::Kind;
