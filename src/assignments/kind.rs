//! The kinds of assignment.

use super::setup::Defaults;
use super::{island, patrol, sailor};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Island,
    Sailor,
    Patrol,
}

impl Kind {
    pub(super) fn defaults(self) -> &'static Defaults {
        match self {
            Self::Island => &island::DEFAULTS,
            Self::Sailor => &sailor::DEFAULTS,
            Self::Patrol => &patrol::DEFAULTS,
        }
    }
}
