//! A scratch folder, and the binary run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_island-escape");
pub const COMPILER: &str = if cfg!(windows) { "gcc" } else { "cc" };
pub const EXAMPLE: &str = include_str!("../../maps/island_map.txt");
/// The golden files were printed by `tests/programs/coursework.c` on glibc.
pub const EXAMPLE_OUTPUT: &str = include_str!("../golden/island_map.txt");
/// Only so that a test that hangs fails.
pub const TIME_LIMIT: Duration = Duration::from_secs(600);

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn project_text(name: &str) -> String {
    fs::read_to_string(project_file(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The flag that `mark` needs on a machine that has no sandbox.
pub fn without_sandbox_if_none() -> Option<&'static str> {
    (!super::tools::has_landlock(false)).then_some("--no-sandbox")
}

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn new(status: i32, out: &str, err: &str) -> Self {
        Self {
            status,
            out: out.into(),
            err: err.into(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, cause: &str) {
        assert_ne!(status, 0, "a success is no failure");
        assert!(
            self.status == status && self.err.contains(cause),
            "{self:?}"
        );
    }

    #[track_caller]
    pub fn assert_tells(&self, words: &str) {
        assert!(self.status == 0 && self.err.contains(words), "{self:?}");
    }

    #[track_caller]
    pub fn assert_warns(&self, words: &str) {
        let is_the_warning = |line: &str| line.starts_with("warning: ") && line.contains(words);
        assert!(
            self.status == 0 && self.err.lines().any(is_the_warning),
            "{self:?}"
        );
    }
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with_map(map: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write("island_map.txt", map);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The path of each file in this folder and in its subfolders.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let names = entries.map(|entry| format!("{folder}/{}", entry.file_name().display()));
        let files = |name: String| match self.path(&name).is_dir() {
            true => self.files_in(&name),
            false => vec![name],
        };
        names.flat_map(files).collect()
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        if arguments.starts_with("mark ") {
            command.args(
                without_sandbox_if_none()
                    .filter(|flag| !arguments.contains(flag) && !arguments.contains("--wrap")),
            );
        }
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("COLORTERM");
        command
    }

    /// Starts `program` as a user whom permissions bind, with a copy of the binary as `./marker`.
    #[cfg(unix)]
    pub fn not_as_root(&self, program: &str) -> Command {
        use std::os::unix::fs::PermissionsExt;

        // Another process writes the copy, since no file can be run while a child of ours has it open.
        let mut copy = Command::new("cp");
        assert!(
            copy.arg(BINARY)
                .arg(self.path("marker"))
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(self.path(""), PermissionsExt::from_mode(0o777)).unwrap();
        let mut command = Command::new(program);
        if rustix::process::geteuid().is_root() {
            std::os::unix::process::CommandExt::uid(&mut command, 65534);
        }
        command.current_dir(self.path(""));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.type_in(arguments, "")
    }

    pub fn type_in(&self, arguments: &str, stdin: impl Into<Vec<u8>>) -> Ran {
        self.run_within(arguments, stdin, TIME_LIMIT)
    }

    pub fn run_within(&self, arguments: &str, stdin: impl Into<Vec<u8>>, limit: Duration) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(stdin).timeout(limit).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().expect("it hung or crashed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Builds `tests/programs/NAME.c` as `NAME`, or on Windows `NAME.exe`.
    pub fn compile(&self, name: &str, flags: &[&str]) {
        let mut cc = Command::new(COMPILER);
        cc.args(["-O1", "-Wall", "-Wextra", "-Werror"])
            .args(flags)
            .arg(project_file(&format!("tests/programs/{name}.c")));
        assert!(
            cc.arg("-o")
                .arg(self.path(name))
                .arg("-lm")
                .status()
                .unwrap()
                .success()
        );
    }
}

/// For a program that will be sent a signal. Tests that run in the background or under `nohup`
/// ignore some signals, and the program would inherit that.
#[cfg(target_os = "linux")]
pub fn with_default_signals(program: &str) -> Command {
    let mut command = Command::new("env");
    command.args(["--default-signal", program]);
    command
}

#[cfg(target_os = "linux")]
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !condition() {
        assert!(started.elapsed() < TIME_LIMIT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Asserts that no process is left of those whose ids are listed, and that some are listed.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn assert_all_gone(ids: &str) {
    assert!(!ids.trim().is_empty());
    for id in ids.split_whitespace() {
        assert!(
            !Path::new("/proc").join(id).exists(),
            "process {id} is still there"
        );
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
