//! The `island-escape` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    island_escape::run(std::env::args_os())
}
