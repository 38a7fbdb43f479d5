//! A writer for each format.

pub mod csv;
pub mod json;
pub mod plot;
mod shading;
pub mod text;

pub use shading::Palette;
