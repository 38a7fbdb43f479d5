//! The kinds of assignment.

use super::setup::Defaults;
use super::{island, patrol, sailor};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Island,
    Sailor,
    Patrol,
}

impl Kind {
    /// The name of the file that students hand in, unless an assignment's file sets another.
    pub fn source_name(self) -> &'static str {
        self.defaults().source_name
    }

    pub(super) fn defaults(self) -> &'static Defaults {
        match self {
            Self::Island => &island::DEFAULTS,
            Self::Sailor => &sailor::DEFAULTS,
            Self::Patrol => &patrol::DEFAULTS,
        }
    }
}
