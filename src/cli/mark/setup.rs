//! The flags of `mark` that choose the assignment, and how programs are built and run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::assignments::island::suite::Suite;
use crate::assignments::island::{Island, MarkingSettings};
use crate::assignments::patrol::Patrol;
use crate::assignments::sailor::Sailor;
use crate::assignments::{Definition, Kind};
use crate::cli::assignment;
use crate::cli::output::{warn, warn_if_given};
use crate::cli::values::time_limit;
use crate::marking::{
    Assignment, Confinement, Readable, ScratchRunner, Toolchain, WITHOUT_SANDBOX,
};
use crate::process::{CommandLine, has_sandbox};

#[derive(clap::Args)]
pub struct SetupFlags {
    /// What to mark: island, sailor, patrol or a file [default: the record's, or else island]
    #[arg(long, value_name = "KIND|FILE.toml")]
    pub assignment: Option<PathBuf>,
    /// Use the island's cases in this folder instead of the assignment's
    #[arg(long, value_name = "DIR")]
    pub suite: Option<PathBuf>,
    /// The compiler and its flags; for C, "NAME.c -o NAME -lm" is added [default: the assignment's]
    #[arg(long, value_name = "COMMAND")]
    cc: Option<CommandLine>,
    /// Put this command in front of each build and run, in place of our sandbox
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<CommandLine>,
    /// Let each submission run with your own rights, so that it can read and change your files
    #[arg(long, conflicts_with = "wrap")]
    no_sandbox: bool,
    /// The processor time for each run [default: the assignment's]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// The memory for each run [default: the assignment's]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(16..=1 << 40))]
    memory_limit: Option<u64>,
    /// Also score the files that the assignment does not settle, such as CRLF
    #[arg(long)]
    score_debatable: bool,
    /// Also require the reference's field widths and spacing
    #[arg(long)]
    exact_layout: bool,
}

impl SetupFlags {
    /// Whether this machine has no sandbox, and the user has not chosen what to do about that.
    fn lacks_sandbox(&self) -> bool {
        self.wrap.is_none() && !self.no_sandbox && !has_sandbox()
    }

    /// For work on more than the user's own submission.
    pub fn ensure_sandbox(&self) -> Result<()> {
        ensure!(
            !self.lacks_sandbox(),
            "this machine has no sandbox (Linux's Landlock), so a submission could read and change your \
             files; {WITHOUT_SANDBOX}"
        );
        Ok(())
    }

    /// No student's code may read the paths in `private`.
    pub fn runner(&self, toolchain: &Toolchain, private: &[PathBuf]) -> ScratchRunner {
        let unconfined = ScratchRunner::new(Confinement::None);
        if self.lacks_sandbox() {
            warn("this machine has no sandbox, so the program runs with your own rights");
            return unconfined;
        }
        ScratchRunner::new(match self.wrap.clone() {
            Some(wrapper) => Confinement::Wrapper(wrapper.found_from(Path::new("."))),
            None if self.no_sandbox => Confinement::None,
            None => Confinement::Sandbox(Readable::new(toolchain, &unconfined, private)),
        })
    }

    /// The assignment's file or defaults, as the flags change them.
    pub fn definition(&self) -> Result<Definition> {
        let mut definition = match &self.assignment {
            Some(name) => assignment::load(name)?,
            None => Definition::of_kind(Kind::Island),
        };
        let setup = &mut definition.setup;
        let compiler = self.cc.as_ref().unwrap_or(&setup.compiler);
        setup.compiler = compiler.clone().found_from(Path::new("."));
        setup.limits.time = self.time_limit.or(setup.limits.time);
        if let Some(mib) = self.memory_limit {
            setup.limit_memory(mib);
        }
        Ok(definition)
    }

    pub fn assignment(&self, definition: Definition) -> Result<Box<dyn Assignment>> {
        if definition.kind != Kind::Island {
            let island_flags = [
                ("--suite", self.suite.is_some()),
                ("--score-debatable", self.score_debatable),
                ("--exact-layout", self.exact_layout),
            ];
            warn_if_given(&island_flags, &format!("on the {}", definition.kind));
        }
        Ok(match definition.kind {
            Kind::Island => Box::new(self.island(definition)?),
            Kind::Sailor => Box::new(Sailor::new(definition.setup)),
            Kind::Patrol => Box::new(Patrol::new(definition.setup)),
        })
    }

    pub fn island(&self, definition: Definition) -> Result<Island> {
        let suite = match self.suite.as_ref().or(definition.suite.as_ref()) {
            Some(folder) => Suite::load(folder, &definition.coursework)?,
            None => Suite::built_in(&definition.coursework),
        };
        let settings = MarkingSettings {
            coursework: definition.coursework,
            lines_per_comment: definition.lines_per_comment,
            score_debatable: self.score_debatable || definition.score_debatable,
            exact_layout: self.exact_layout || definition.exact_layout,
        };
        Ok(Island::new(definition.setup, settings, suite))
    }
}
