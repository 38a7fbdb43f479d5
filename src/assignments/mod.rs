//! How each assignment is marked: its rules, experiments and advice, behind one trait.

pub mod island;

use crate::marking::Weights;
use crate::process::{CommandLine, Limits};

/// What staff can set for an assignment of any kind.
#[derive(Debug, Clone)]
pub struct Setup {
    /// The name of the file that students hand in.
    pub source_name: String,
    /// The compiler with its flags.
    pub compiler: CommandLine,
    /// For each run of a program.
    pub limits: Limits,
    pub weights: Weights,
}
