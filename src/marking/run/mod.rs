//! Building a source, and running a program.

mod build;
mod compiler_log;
mod environment;
mod hang_limiter;
mod log;
mod readable;
mod runner;
mod scratch;

pub use build::{Built, Program, Toolchain};
pub use compiler_log::{line_named, lines_named, refused_by_gcc};
pub use hang_limiter::HangLimiter;
pub use log::{RunLog, StudentLog};
pub use readable::Readable;
pub use runner::{File, Job, MachineError, Run, Runner, end_of_stderr};
pub use scratch::{Confinement, ScratchRunner, WITHOUT_SANDBOX};

/// The most that a program's output may be.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;
