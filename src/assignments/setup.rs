//! What staff can set for any assignment.

use std::time::Duration;

use crate::marking::Rubric;
use crate::process::{CommandLine, Limits};

pub(super) const C_COMPILER: &str = if cfg!(windows) { "gcc" } else { "cc" };
/// A grade must not follow the processor, the compiler's age or its distribution. So these flags name the
/// language and the sign of `char`, turn off Ubuntu's extra warnings, and keep as warnings what GCC 14
/// (`-fpermissive`) and Clang 16 made errors.
pub(super) const C_FLAGS: &[&str] = &[
    "-std=gnu11",
    "-O2",
    "-Wall",
    "-Wextra",
    "-fsigned-char",
    "-U_FORTIFY_SOURCE",
    "-fpermissive",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
];
pub(super) const MEMORY_MIB: u64 = 512;
const FILE_BYTES: u64 = 8 << 20;

/// What an assignment's file does not have to state.
pub(super) struct Defaults {
    pub source_name: &'static str,
    pub compiler: &'static str,
    pub flags: &'static [&'static str],
    pub time_limit: Duration,
    pub rubric: fn() -> Rubric,
}

#[derive(Debug, Clone)]
pub struct Setup {
    /// The name of the file that students hand in.
    pub source_name: String,
    /// The compiler with its flags.
    pub compiler: CommandLine,
    /// The limits on each run of a program.
    pub limits: Limits,
    /// Java's heap is limited in place of its memory, since a JVM reserves gigabytes that it never uses.
    pub heap_mib: Option<u64>,
    pub rubric: Rubric,
}

impl Setup {
    /// All but the weights, as text.
    pub fn settings(&self) -> String {
        let Self {
            source_name,
            compiler,
            limits,
            heap_mib,
            rubric: _,
        } = self;
        format!("{source_name} {compiler:?} {limits:?} {heap_mib:?}")
    }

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
            rubric: (self.rubric)(),
        };
        setup.limit_memory(MEMORY_MIB);
        setup
    }
}
