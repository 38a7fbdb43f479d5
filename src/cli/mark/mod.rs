mod book;
mod gradescope;
mod out;
mod setup;
mod show;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use strum::VariantArray;

use self::book::BookFlags;
use self::out::{OutFolder, is_within};
use self::setup::SetupFlags;
use super::Status;
use super::flags::Threads;
use super::output::{print, tell, warn, warn_if_given};
use super::progress::with_progress;
use crate::assignments::Kind;
use crate::marking::gradebook::GradeBook;
use crate::marking::intake::{Intake, MOST_LISTED, Submission};
use crate::marking::report::{self, Lead};
use crate::marking::{Marker, Standing, SubmissionMark, Toolchain};
use crate::process::interrupt;
use crate::rng::Generator;
use crate::text::{counted, first_few};

const EXAMPLES: &str = "\
Examples:
  island-escape mark coursework.c --assignment island
  island-escape mark download.zip --assignment island --gradebook grades.csv --column Island --out marked
  island-escape mark --each repos/* --assignment island --format csv > marks.csv";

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
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source, an executable, or a class: a folder or a zip, as from Blackboard, Canvas or Moodle
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take each path as one student's, such as a repository, and not as a class
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    book: BookFlags,
    /// Write each student's feedback and a summary of the class into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// End with status 1 if any grade is below this, from 0 to 100
    #[arg(long, value_name = "GRADE", value_parser = grade)]
    fail_under: Option<f64>,
    /// Instead of marking, show what an island program prints with this platform's rand()
    #[arg(long, value_name = "RNG", conflicts_with_all = ["out", "format", "fail_under", "each", "column"])]
    show_output: Option<Generator>,
    /// How to print the marks
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

fn grade(text: &str) -> Result<f64, &'static str> {
    let grade = text
        .parse()
        .ok()
        .filter(|grade| (0.0..=100.0).contains(grade));
    grade.ok_or("give a grade from 0 to 100")
}

/// The first few submissions are enough to show a mix-up.
fn warn_of_another_assignment(kind: Kind, toolchain: &Toolchain, class: &[Submission]) {
    let sample = &class[..class.len().min(20)];
    let count = |name: &str| sample.iter().filter(|one| one.has_file_named(name)).count();
    let own = count(&toolchain.source_name);
    for other in Kind::VARIANTS
        .iter()
        .filter(|&&other| other != kind && count(other.source_name()) > own)
    {
        let name = other.source_name();
        warn(format_args!(
            "{name} is the {other}'s file, and is being marked as the {kind}; give --assignment {other}"
        ));
    }
}

/// A class that is ready to be reported.
struct Marked {
    class: Vec<SubmissionMark>,
    /// More than were marked, after an interruption.
    submissions: usize,
    folder: Option<OutFolder>,
    out_of: f64,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if let Some(generator) = self.show_output {
            return show::show_output(&self.paths, &self.setup, generator);
        }
        let is_gradescope = self.format == Format::Gradescope;
        if is_gradescope && let Some(reason) = gradescope::missing_file(&self.paths) {
            print(|out| report::gradescope::write_zero(out, &reason))?;
            return Ok(Status::success_if(
                self.fail_under.is_none_or(|bar| bar == 0.0),
            ));
        }
        match self.mark() {
            Ok(marked) => self.report(marked),
            Err(error) if is_gradescope => {
                print(|out| report::gradescope::write_failure(out, &format!("{error:#}")))?;
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    fn mark(&self) -> Result<Marked> {
        let definition = self.setup.definition()?;
        let (limits, out_of) = (
            definition.setup.limits,
            self.book.out_of.or(definition.out_of),
        );
        let rubric = &definition.setup.rubric.clone();
        let kind = definition.kind;
        let mut assignment = self.setup.assignment(definition)?;
        let book = self.book.read()?;
        let mut submissions = self.submissions(assignment.toolchain(), book.as_ref())?;
        warn_of_another_assignment(kind, assignment.toolchain(), &submissions);
        let folder = self.out_folder(book, &mut submissions, out_of)?;

        interrupt::defer()?;
        let runner = &self.setup.runner();
        let has_sources = submissions
            .iter()
            .any(|one| one.may_need_compiler(assignment.toolchain()));
        let prepare = || {
            assignment
                .prepare(runner)
                .and_then(|()| assignment.toolchain().describe(runner))
        };
        let compiler = match has_sources.then(prepare).transpose() {
            Err(_) if interrupt::requested() => None,
            compiler => compiler?,
        };
        let marker = Marker {
            assignment: &*assignment,
            rubric,
            runner,
            limits,
            has_sources,
            compiler: compiler.as_deref(),
        };
        let mark_all = || with_progress(|progress| marker.mark_all(&submissions, progress));
        let class = self.threads.install(mark_all)??;
        assignment.shortcomings().into_iter().for_each(warn);
        Ok(Marked {
            class,
            submissions: submissions.len(),
            folder,
            out_of: out_of.unwrap_or(100.0),
        })
    }

    fn submissions(
        &self,
        toolchain: &Toolchain,
        book: Option<&GradeBook>,
    ) -> Result<Vec<Submission>> {
        let intake = Intake {
            toolchain,
            roster: book.map(GradeBook::roster).unwrap_or_default(),
        };
        let found = match self.format {
            Format::Gradescope => gradescope::one_submission(&intake, &self.paths, self.each)?,
            _ if self.each => intake.each(&self.paths)?,
            _ => intake.classes(&self.paths)?,
        };
        found.warnings.iter().for_each(warn);
        ensure!(
            !found.submissions.is_empty(),
            "found no submissions; give a source such as {}, an executable, or a folder or zip of them",
            toolchain.source_name
        );
        Ok(match book {
            Some(book) => book.with_members(found.submissions),
            None => found.submissions,
        })
    }

    fn out_folder(
        &self,
        book: Option<GradeBook>,
        submissions: &mut [Submission],
        out_of: Option<f64>,
    ) -> Result<Option<OutFolder>> {
        let Some(folder) = &self.out else {
            warn_if_given(&[("--out-of", self.book.out_of.is_some())], "without --out");
            return Ok(None);
        };
        for class in self.paths.iter().filter(|_| !self.each) {
            ensure!(
                !is_within(folder, class),
                "--out {} lies in {}, where it would pass for a student; choose another folder",
                folder.display(),
                class.display()
            );
        }
        let mut planned = None;
        if let Some((path, book)) = self.book.gradebook.as_deref().zip(book) {
            planned = Some((path, self.book.plan(book, submissions, out_of)?));
        }
        OutFolder::open(folder, planned, &self.paths).map(Some)
    }

    fn report(&self, marked: Marked) -> Result<Status> {
        let Marked {
            class,
            submissions,
            folder,
            out_of,
        } = marked;
        let printed = self.print(&class);
        match folder {
            Some(folder) if class.len() == submissions => folder.write(&class, out_of)?,
            Some(_) => tell("nothing was written to --out, since the class is not finished"),
            None => {}
        }
        printed?;
        Ok(self
            .status(&class)
            .unless_cut_short(class.len(), submissions, "submissions"))
    }

    fn print(&self, class: &[SubmissionMark]) -> Result<()> {
        let lead = self.setup.lead();
        print(|out| match (self.format, class.first()) {
            (Format::Text, _) if lead == Lead::Grade => report::checklist::write(out, class),
            (Format::Text, _) => report::text::write(out, class),
            (Format::Json, _) => report::json::write(out, class),
            (Format::Csv, _) => report::csv::write(out, class),
            (Format::Junit, _) => report::junit::write(out, class, lead),
            (Format::Gradescope, Some(only)) => report::gradescope::write(out, only, lead),
            (Format::Gradescope, None) => {
                report::gradescope::write_failure(out, "it was interrupted")
            }
        })
    }

    fn status(&self, class: &[SubmissionMark]) -> Status {
        let unmarked: Vec<_> = class
            .iter()
            .filter(|one| one.standing == Standing::Unmarked)
            .collect();
        if let Some(cause) = unmarked.first().and_then(|first| first.error.as_ref()) {
            let names: Vec<_> = unmarked.iter().map(|one| one.name.as_str()).collect();
            tell(format_args!(
                "{} not marked, because this machine failed: {}",
                counted(names.len(), "submission"),
                first_few(&names, MOST_LISTED).join("; ")
            ));
            tell(format_args!("the first failure: {cause}"));
        }
        let bar = self.fail_under.unwrap_or(0.0);
        let below = class
            .iter()
            .filter_map(SubmissionMark::grade)
            .filter(|&grade| grade < bar)
            .count();
        if below > 0 {
            tell(format_args!(
                "{} below --fail-under {bar}",
                counted(below, "grade")
            ));
        }
        Status::success_if(unmarked.is_empty() && below == 0)
    }
}
