//! Tools that a machine may lack. A test that needs one says so and stands aside, except in `.ci/run`.

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use super::scratch::{COMPILER, Scratch};

#[derive(Debug, Clone, Copy)]
pub enum Tool {
    Addr2line,
    Jdk,
    Landlock,
    Sanitizers,
    /// Landlock can keep a program from signalling others.
    SignalScope,
}

impl Tool {
    pub fn is_here(self) -> bool {
        static FOUND: [OnceLock<bool>; 5] = [const { OnceLock::new() }; 5];
        let is_here = *FOUND[self as usize].get_or_init(|| self.works());
        let is_required = std::env::var_os("ISLAND_ESCAPE_EVERY_TEST").is_some();
        assert!(is_here || !is_required, "this machine lacks {self:?}");
        is_here
    }

    /// Tells the user if the test that asks must stand aside.
    pub fn is_missing(self) -> bool {
        if !self.is_here() {
            let thread = std::thread::current();
            let test = thread.name().unwrap_or("a test");
            // The test harness would hide what `eprintln!` prints.
            let _ = writeln!(std::io::stderr(), "{test} stands aside: it needs {self:?}");
        }
        !self.is_here()
    }

    fn works(self) -> bool {
        let scratch = Scratch::new();
        let succeeds = |program: &str, arguments: &str| {
            let mut command = Command::new(program);
            command
                .args(arguments.split(' '))
                .current_dir(scratch.path(""));
            command.output().is_ok_and(|ran| ran.status.success())
        };
        match self {
            Self::Addr2line => succeeds("addr2line", "--version"),
            Self::Jdk => succeeds("javac", "-version"),
            Self::Landlock => has_landlock(false),
            Self::SignalScope => has_landlock(true),
            Self::Sanitizers => {
                scratch.write("a.c", "int main(void) { return 0; }");
                succeeds(COMPILER, "-fsanitize=address,undefined a.c -o a")
                    && succeeds(&scratch.path("a").to_string_lossy(), "")
            }
        }
    }
}

#[cfg(target_os = "linux")]
pub fn has_landlock(with_signal_scope: bool) -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};

    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match with_signal_scope {
        true => ruleset.scope(Scope::Signal).is_ok(),
        false => ruleset.handle_access(AccessFs::Execute).is_ok(),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn has_landlock(_: bool) -> bool {
    false
}

/// Ends the test if this machine lacks one of these tools.
#[macro_export]
macro_rules! needs {
    ($($tool:ident),+) => {
        if $($crate::common::tools::Tool::$tool.is_missing())||+ {
            return;
        }
    };
}
