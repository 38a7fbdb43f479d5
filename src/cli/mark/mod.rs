mod setup;

use std::path::PathBuf;

use anyhow::{Result, bail};

use self::setup::SetupFlags;
use super::flags::Threads;
use super::output::{print, warn};
use super::progress::with_progress;
use super::{Status, wrong_flags};
use crate::marking::Marker;
use crate::marking::intake::find_submissions;
use crate::marking::report::{self, Lead};
use crate::process::interrupt;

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
    #[command(flatten)]
    setup: SetupFlags,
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
        let definition = self.setup.definition()?;
        let (limits, runner, lead) = (
            definition.setup.limits,
            &self.setup.runner(),
            self.setup.lead(),
        );
        let mut assignment = self.setup.assignment(definition)?;

        interrupt::defer()?;
        assignment.prepare(runner)?;
        let marker = Marker {
            assignment: &*assignment,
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
