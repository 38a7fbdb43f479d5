//! A writer for each format.

pub mod csv;
mod histogram;
pub mod json;
mod layer;
pub mod plot;
mod scale;
mod shading;
pub mod text;
pub mod visits_text;
mod wording;

pub use shading::Palette;
