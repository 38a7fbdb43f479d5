//! The `island-escape` command.

fn main() -> std::process::ExitCode {
    island_escape::run(std::env::args_os())
}
