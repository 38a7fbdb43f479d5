//! How a Java submission is built and started.

use std::path::Path;
use std::time::Duration;

use crate::assignments::setup::Setup;
use crate::marking::{File, MachineError, Runner, Toolchain, end_of_stderr};
use crate::process::{CommandLine, Limits, is_memory_limited};

/// These make a short run start sooner, leave no file outside its folder, and keep messages in English.
const JVM_FLAGS: [&str; 4] = [
    "-Duser.language=en",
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
const LINE_BY_LINE: &str = "LineByLine.java";

pub fn toolchain(setup: &Setup) -> Toolchain {
    let class = setup.source_name.trim_end_matches(".java");
    let for_the_jvm = JVM_FLAGS.iter().chain([&COMPILER_HEAP]);
    Toolchain {
        source_name: setup.source_name.clone(),
        needs_plain_utf8: true,
        supplied: vec![
            File::new(MAZE, include_str!("Maze.java")),
            File::new(LINE_BY_LINE, include_str!("LineByLine.java")),
        ],
        build: (setup.compiler.clone())
            .with(for_the_jvm.map(|flag| format!("-J{flag}")))
            .with(COMPILER_FLAGS)
            .with([&setup.source_name, MAZE, LINE_BY_LINE]),
        build_limits: Limits {
            memory_bytes: None,
            ..Toolchain::BUILD_LIMITS
        },
        product: ".class".into(),
        launch: java(setup).with([class]),
        shortest_limit: Duration::from_millis(500),
        version: setup
            .compiler
            .clone()
            .with([format!("-J{COMPILER_HEAP}"), "-version".into()]),
        search_dirs: None,
        known_good: include_str!("KnownGood.java")
            .replace("KnownGood", class)
            .leak(),
    }
}

/// The command that starts a built program with its input given a line at a time.
pub fn line_by_line(setup: &Setup) -> CommandLine {
    java(setup).with([LINE_BY_LINE, &setup.source_name].map(|file| file.trim_end_matches(".java")))
}

fn java(setup: &Setup) -> CommandLine {
    // A JDK that is named by its path has its own java beside its javac.
    let java = Path::new(&setup.compiler.to_string()).with_file_name("java");
    CommandLine::new(java)
        .with(JVM_FLAGS)
        .with(setup.heap_mib.map(|mib| format!("-Xmx{mib}m")))
        .with(["-cp", "."])
}

/// A machine may have a `java` and no `javac`, and macOS has a `javac` that only says to install one.
pub fn ensure_jdk(runner: &dyn Runner, toolchain: &Toolchain) -> Result<(), MachineError> {
    let cause = match runner.run(&toolchain.version_job()) {
        Ok(run) if run.status() == Some(0) => return Ok(()),
        Ok(_) if is_memory_limited() => {
            let cause = "Java does not start: it reserves more address space than ulimit -v or -d allows; \
                lift that limit";
            return Err(MachineError(cause.into()));
        }
        Ok(run) => format!(
            "{} -version failed{}",
            toolchain.version,
            end_of_stderr(&run.stderr)
        ),
        Err(MachineError(cause)) => cause,
    };
    Err(MachineError(format!(
        "marking the patrol needs a JDK, such as Debian's default-jdk-headless: {cause}"
    )))
}
