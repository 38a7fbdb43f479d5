//! The built-in mice. No type here holds or can reach a maze's walls: a solver is given a
//! [`Briefing`] and then only [`Senses`].

mod flood;
mod hugger;
mod random;

pub use flood::Flood;
pub use hugger::{Hand, Hugger};
pub use random::Random;

use super::senses::{Briefing, Pose, Senses};
use crate::grid::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    /// Faces that way and goes one cell.
    Move(Direction),
    /// To see what is behind.
    TurnRound,
    Stop(Conclusion),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Conclusion {
    Finished,
    Unsolvable,
    Circling,
}

pub trait Solver {
    fn decide(&mut self, senses: Senses) -> Decision;
}
