//! The `island-escape` command.

use std::process::ExitCode;

// Loading libgcc_s takes a twentieth of the bare run, so its unwinder is linked in instead.
#[cfg(all(
    target_os = "linux",
    target_env = "gnu",
    not(target_feature = "crt-static")
))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
#[allow(unsafe_code, reason = "the block is empty, and only names a library")]
unsafe extern "C" {}

fn main() -> ExitCode {
    island_escape::run(std::env::args_os())
}
