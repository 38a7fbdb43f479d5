//! The kinds of assignment, and what staff can set for any of them.

use std::time::Duration;

use super::{island, patrol, sailor};
use crate::marking::Weights;
use crate::process::{CommandLine, Limits};

pub(super) const C_COMPILER: &str = if cfg!(windows) { "gcc" } else { "cc" };
pub(super) const C_FLAGS: &[&str] = &["-O2", "-Wall", "-Wextra"];
pub(super) const MEMORY_MIB: u64 = 512;
const FILE_BYTES: u64 = 8 << 20;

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

/// What an assignment's file does not have to state.
pub(super) struct Defaults {
    pub source_name: &'static str,
    pub compiler: &'static str,
    pub flags: &'static [&'static str],
    pub time_limit: Duration,
    /// Each rule's name, its weight and what it asks for, in the order that a student should mend them.
    pub rules: fn() -> Vec<(&'static str, f64, &'static str)>,
}

#[derive(Debug, Clone)]
pub struct Setup {
    /// The name of the file that students hand in.
    pub source_name: String,
    /// The compiler with its flags.
    pub compiler: CommandLine,
    /// For each run of a program.
    pub limits: Limits,
    /// For Java, in place of a limit on memory: a JVM reserves gigabytes that it never uses.
    pub heap_mib: Option<u64>,
    pub weights: Weights,
}

impl Setup {
    pub fn limit_memory(&mut self, mib: u64) {
        if self.source_name.ends_with(".java") {
            self.heap_mib = Some(mib);
        } else {
            self.limits.memory_bytes = Some(mib << 20);
        }
    }
}

impl Defaults {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup {
            source_name: self.source_name.into(),
            compiler: CommandLine::new(self.compiler).with(self.flags),
            limits: Limits {
                time: Some(self.time_limit),
                memory_bytes: None,
                file_bytes: Some(FILE_BYTES),
            },
            heap_mib: None,
            weights: Weights(
                (self.rules)()
                    .into_iter()
                    .map(|(name, weight, _)| (name, weight))
                    .collect(),
            ),
        };
        setup.limit_memory(MEMORY_MIB);
        setup
    }
}
