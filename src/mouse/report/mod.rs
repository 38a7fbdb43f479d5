//! A writer for each format, for attempts and for the mazes themselves (`inspect`).

pub mod csv;
pub mod inspect;
pub mod json;
pub mod text;
