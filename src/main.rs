//! The `island-escape` command.

fn main() -> std::process::ExitCode {
    // Shells on Windows leave a pattern such as *.c for the program to expand.
    #[cfg(windows)]
    let arguments = wild::args_os();
    #[cfg(not(windows))]
    let arguments = std::env::args_os();
    island_escape::run(arguments)
}
