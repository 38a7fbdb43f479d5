//! How a Java submission is built and started.

use std::path::Path;

use crate::assignments::setup::Setup;
use crate::marking::{File, Job, MachineError, Runner, Toolchain};
use crate::process::{CommandLine, Limits};

/// These make a short run start sooner, and leave no file outside its folder.
const JVM_FLAGS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];
const COMPILER_HEAP: &str = "-Xmx512m";
const COMPILER_FLAGS: [&str; 8] = [
    "-encoding",
    "UTF-8",
    "-proc:none",
    // Otherwise the first + of two strings costs a run more than starting the JVM does.
    "-XDstringConcat=inline",
    "-cp",
    ".",
    "-d",
    ".",
];
const MAZE: &str = "Maze.java";

pub fn toolchain(setup: &Setup) -> Toolchain {
    let class = setup.source_name.trim_end_matches(".java");
    let for_the_jvm = JVM_FLAGS.iter().chain([&COMPILER_HEAP]);
    // A JDK that is named by its path has its own java beside its javac.
    let java = Path::new(&setup.compiler.to_string()).with_file_name("java");
    Toolchain {
        source_name: setup.source_name.clone(),
        needs_plain_utf8: true,
        supplied: vec![File::new(MAZE, include_str!("Maze.java"))],
        build: (setup.compiler.clone())
            .with(for_the_jvm.map(|flag| format!("-J{flag}")))
            .with(COMPILER_FLAGS)
            .with([&setup.source_name, MAZE]),
        build_limits: Limits {
            memory_bytes: None,
            ..Toolchain::BUILD_LIMITS
        },
        product: ".class".into(),
        launch: CommandLine::new(java)
            .with(JVM_FLAGS)
            .with(setup.heap_mib.map(|mib| format!("-Xmx{mib}m")))
            .with(["-cp", ".", class]),
        known_good: include_str!("KnownGood.java")
            .replace("KnownGood", class)
            .leak(),
    }
}

/// A machine may have a `java` and no `javac`, and macOS has a `javac` that only says to install one.
pub fn ensure_jdk(runner: &dyn Runner, setup: &Setup, limits: Limits) -> Result<(), MachineError> {
    let command = setup
        .compiler
        .clone()
        .with([format!("-J{COMPILER_HEAP}"), "-version".into()]);
    let cause = match runner.run(&Job::new(command, Vec::new(), limits)) {
        Ok(run) if run.status() == Some(0) => return Ok(()),
        Ok(run) => format!(
            "{} -version failed{}",
            setup.compiler,
            crate::marking::end_of_stderr(&run.stderr)
        ),
        Err(MachineError(cause)) => cause,
    };
    Err(MachineError(format!(
        "marking the patrol needs a JDK, such as Debian's default-jdk-headless: {cause}"
    )))
}
