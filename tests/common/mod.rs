//! What the two test targets share.
#![allow(dead_code, reason = "each target uses only a part")]

pub mod course;
pub mod marks;
pub mod scratch;
pub mod submissions;
pub mod tools;
