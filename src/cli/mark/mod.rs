mod book;
mod feedback_zip;
mod gradescope;
mod marker;
mod out;
mod paths;
mod record;
mod remembered;
mod report;
mod setup;
mod show;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use itertools::iproduct;

use self::book::BookFlags;
use self::marker::Marker;
use self::paths::is_within;
use self::remembered::Remembered;
use self::setup::SetupFlags;
use super::Status;
use super::flags::Threads;
use super::output::{print, tell, warn_if_given};
use crate::marking::report::gradescope::{Visibility, write_failure, write_zero};
use crate::rng::Generator;

const EXAMPLES: &str = "\
Examples:
  island-escape mark coursework.c
  island-escape mark download.zip --gradebook grades.csv --column Island --out marked
  island-escape mark --out marked
  island-escape mark --each repos/* --format csv > marks.csv";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
}

/// Build, run and grade submissions
///
/// On Linux, a submission is confined to its own folder. Elsewhere, a class needs --wrap or --no-sandbox.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source, an executable, or a class: a folder or a zip, as from Blackboard, Canvas or Moodle
    #[arg(required_unless_present = "out", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take each path as one student's, such as a repository, and not as a class
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    book: BookFlags,
    /// Keep the course's record in this folder: results, staff's decisions, feedback and a summary.
    /// A later run brings it up to date, and takes from it any flag that is left out
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace every grade in the grade book that we did not write, in this run only
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Make the files that you give count, even where the record has a newer submission
    #[arg(long, requires = "out", requires = "paths")]
    take_older: bool,
    /// Write every build and run of each student to this file, with its input and its output
    #[arg(long, value_name = "FILE", conflicts_with = "show_output")]
    log: Option<PathBuf>,
    /// End with status 1 if any grade is below this, from 0 to 100
    #[arg(long, value_name = "GRADE", value_parser = grade)]
    fail_under: Option<f64>,
    /// Instead of marking, show what an island program prints with this platform's rand()
    #[arg(long, value_name = "RNG", value_parser = show::c_library(), conflicts_with_all = ["out", "format", "fail_under", "each", "column"])]
    show_output: Option<Generator>,
    /// How to print the marks
    #[arg(long, default_value = "text")]
    format: Format,
    /// When Gradescope shows the tests [default: visible]
    #[arg(long, value_name = "WHEN", value_parser = gradescope::visibility())]
    visibility: Option<Visibility>,
    #[command(flatten)]
    threads: Threads,
    #[arg(skip)]
    remembered: Remembered,
}

fn grade(text: &str) -> Result<f64, &'static str> {
    let grade = text.parse().ok();
    let grade = grade.filter(|grade| (0.0..=100.0).contains(grade));
    grade.ok_or("give a grade from 0 to 100")
}

impl Args {
    /// `words` are the arguments that `self` was parsed from.
    pub fn run(mut self, words: &[OsString]) -> Result<Status> {
        if let Some(generator) = self.show_output {
            return show::show_output(&self.paths, &self.setup, generator);
        }
        let is_gradescope = self.format == Format::Gradescope;
        let visibility = ("--visibility", self.visibility.is_some() && !is_gradescope);
        warn_if_given(&[visibility], "without --format gradescope");
        if is_gradescope && let Some(reason) = gradescope::missing_file(&self.paths) {
            print(|out| write_zero(out, &reason))?;
            let passes = self.fail_under.is_none_or(|bar| bar == 0.0);
            return Ok(Status::success_if(passes));
        }
        // Gradescope needs a score even if we fail.
        let failed = |error: anyhow::Error| {
            let cause = format!("{error:#}");
            let told = is_gradescope.then(|| print(|out| write_failure(out, &cause)));
            told.and_then(Result::err).unwrap_or(error)
        };
        remembered::recall(&mut self, words).map_err(failed)?;
        self.warn_of_idle_flags();
        let mut marker = Marker::new(&self).map_err(failed)?;
        let Some(folder) = self.out.as_ref().filter(|_| !self.is_appeal()) else {
            let class = marker.mark_without_record().map_err(failed)?;
            marker.report(&class)?;
            return Ok(self.status(&class));
        };
        let (class, finished) = marker.mark_into(folder).map_err(failed)?;
        let reported = marker.report(&class);
        match finished {
            Some((files, record)) => files.publish(record, &class.cards, &marker)?,
            None => tell(
                "the finished results are stored in --out; run the same command again to go on",
            ),
        }
        reported.map(|()| self.status(&class))
    }

    fn warn_of_idle_flags(&self) {
        let out_of = self.book.out_of.is_some() && self.out.is_none();
        warn_if_given(&[("--out-of", out_of)], "without --out");
        let overwrite = self.overwrite && self.book.gradebook.is_none();
        warn_if_given(&[("--overwrite", overwrite)], "without --gradebook");
    }

    /// Whether the command logs a source that the record holds. The record then stays as it is.
    fn is_appeal(&self) -> bool {
        let is_stored = |path: &PathBuf| {
            let mut folders = iproduct!(&self.out, ["sources", "mended"]);
            folders.any(|(out, name)| is_within(path, &out.join(name)))
        };
        self.log.is_some() && !self.paths.is_empty() && self.paths.iter().all(is_stored)
    }
}
