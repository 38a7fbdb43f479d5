use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;

use super::flags::Threads;
use super::output::{print, warn};
use super::progress::with_progress;
use super::values::time_limit;
use super::{Status, wrong_flags};
use crate::assignments::Setup;
use crate::assignments::island::{Island, suite::Suite};
use crate::island::Coursework;
use crate::marking::intake::find_submissions;
use crate::marking::report::{self, Lead};
use crate::marking::{Assignment, Marker, ScratchRunner, Toolchain, Weights};
use crate::process::{CommandLine, Limits, interrupt};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
}

/// Build, run and score submissions
///
/// This is no sandbox: a submission runs with your own rights. Use --wrap to put it inside one.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  island-escape mark coursework.c\n  island-escape mark class/ --suite unseen/ --format csv > marks.csv"
)]
pub struct Args {
    /// A C file, an executable, or a folder with a file or a subfolder for each submission
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Mark by rule, and lead each report with the grade
    #[arg(long, value_name = "KIND")]
    assignment: Option<String>,
    /// Use the cases in this folder instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// The compiler and its flags; "coursework.c -o coursework -lm" is added
    #[arg(long, value_name = "COMMAND", default_value = "cc -O2 -Wall -Wextra")]
    cc: CommandLine,
    /// Put this command, such as a sandbox, in front of each build and run
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<CommandLine>,
    /// The time for each case
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = time_limit)]
    time_limit: Duration,
    /// The address space for each case
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = value_parser!(u64).range(16..=1 << 40))]
    memory_limit: u64,
    /// Also score the files that the assignment does not settle, such as CRLF
    #[arg(long)]
    score_debatable: bool,
    /// Also require the reference's field widths and spacing
    #[arg(long)]
    exact_layout: bool,
    /// How to print the marks
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let found = find_submissions(&self.paths)?;
        for path in &found.passed_over {
            warn(format_args!(
                "{} is neither a .c file nor an executable, and is not marked",
                path.display()
            ));
        }
        let count = found.submissions.len();
        if count == 0 {
            bail!("found no submissions; give a C file, an executable or a folder of them");
        }
        if self.format == Format::Gradescope && count > 1 {
            return Err(wrong_flags(format!(
                "--format gradescope is for one submission, and there are {count}"
            )));
        }
        let here = Path::new(".");
        let coursework = Coursework::DEFAULT;
        let limits = Limits {
            time: Some(self.time_limit),
            memory_bytes: Some(self.memory_limit << 20),
            file_bytes: Some(8 << 20),
        };
        let setup = Setup {
            source_name: "coursework.c".into(),
            compiler: self.cc.found_from(here),
            limits,
            weights: Weights(Vec::new()),
        };
        let mut assignment = Island {
            suite: match &self.suite {
                Some(folder) => Suite::load(folder, &coursework)?,
                None => Suite::built_in(&coursework),
            },
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            coursework,
            setup,
            score_debatable: self.score_debatable,
            exact_layout: self.exact_layout,
        };
        let runner = &ScratchRunner {
            wrapper: self.wrap.map(|wrapper| wrapper.found_from(here)),
        };

        interrupt::defer()?;
        assignment.prepare(runner)?;
        let marker = Marker {
            assignment: &assignment,
            runner,
            limits,
        };
        if found.submissions.iter().any(|submission| {
            matches!(
                submission.program,
                crate::marking::intake::HandedIn::Source(_)
            )
        }) {
            marker.test_machine()?;
        }
        let class = self.threads.install(|| {
            with_progress(|progress| marker.mark_all(&found.submissions, progress))
        })??;
        let lead = if self.assignment.is_some() {
            Lead::Grade
        } else {
            Lead::Score
        };
        print(|out| match self.format {
            Format::Text if lead == Lead::Grade => report::checklist::write(out, &class),
            Format::Text => report::text::write(out, &class),
            Format::Json => report::json::write(out, &class),
            Format::Csv => report::csv::write(out, &class),
            Format::Junit => report::junit::write(out, &class, lead),
            Format::Gradescope => class
                .iter()
                .try_for_each(|only| report::gradescope::write(out, only, lead)),
        })?;
        Ok(Status::Success.unless_cut_short(class.len(), count, "submissions"))
    }
}
