mod book;
mod feedback_zip;
mod gradescope;
mod out;
mod setup;
mod show;

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use strum::VariantArray;

use self::book::BookFlags;
use self::out::{OutFolder, is_within};
use self::setup::SetupFlags;
use super::Status;
use super::flags::Threads;
use super::output::{Stdout, print, tell, warn, warn_if_given};
use super::progress::with_progress;
use crate::assignments::Kind;
use crate::marking::gradebook::GradeBook;
use crate::marking::intake::{Intake, MOST_LISTED, Submission};
use crate::marking::report::gradescope::Visibility;
use crate::marking::report::{self, Lead};
use crate::marking::{Examiner, ReportCard, Rubric, Standing, Toolchain};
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
    /// Keep the course's record in this folder: results, staff's decisions, feedback and a summary.
    /// A later run brings it up to date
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
    /// When Gradescope shows the tests [default: visible]
    #[arg(long, value_name = "WHEN", value_parser = gradescope::visibility())]
    visibility: Option<Visibility>,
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
struct MarkedClass {
    /// Those of the download, and then the rest of the record.
    class: Vec<ReportCard>,
    /// How many of them are the download's.
    named: usize,
    /// The size of the whole class. After an interruption, `class` is shorter.
    expected: usize,
    folder: Option<OutFolder>,
    rubric: Rubric,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if let Some(generator) = self.show_output {
            return show::show_output(&self.paths, &self.setup, generator);
        }
        let is_gradescope = self.format == Format::Gradescope;
        warn_if_given(
            &[("--visibility", self.visibility.is_some() && !is_gradescope)],
            "without --format gradescope",
        );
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

    fn mark(&self) -> Result<MarkedClass> {
        let definition = self.setup.definition()?;
        let (limits, out_of) = (
            definition.setup.limits,
            self.book.out_of.or(definition.out_of),
        );
        let rubric = definition.setup.rubric.clone();
        let kind = definition.kind;
        let mut assignment = self.setup.assignment(definition)?;
        let book = self.book.read()?;
        let toolchain = assignment.toolchain();
        let mut folder = self.out_folder(kind, toolchain)?;
        let submissions = self.submissions(toolchain, book.as_ref(), folder.as_ref())?;
        warn_of_another_assignment(kind, toolchain, &submissions);

        interrupt::defer()?;
        let (has_sources, expected) = match &mut folder {
            Some(folder) => {
                folder.take_in(&submissions, toolchain, book.zip(Some(&self.book)), out_of)?;
                (folder.record.has_sources(), folder.record.entries().len())
            }
            None => (
                submissions
                    .iter()
                    .any(|one| one.may_need_compiler(toolchain)),
                submissions.len(),
            ),
        };
        let runner = &self.setup.runner();
        let prepare = || {
            assignment
                .prepare(runner)
                .and_then(|()| assignment.toolchain().describe(runner))
        };
        let compiler = match has_sources.then(prepare).transpose() {
            Err(_) if interrupt::requested() => None,
            compiler => compiler?,
        };
        let examiner = Examiner {
            assignment: &*assignment,
            rubric: &rubric,
            runner,
            limits,
            has_sources,
            compiler: compiler.as_deref(),
            wrapper: runner.wrapper.as_ref(),
        };
        let mark_all = || {
            with_progress(|progress| match &mut folder {
                Some(folder) => folder.record.mark_all(&examiner, progress),
                None => Ok(examiner
                    .mark_all(&submissions, progress)?
                    .into_iter()
                    .enumerate()
                    .collect()),
            })
        };
        let mut class = self.threads.install(mark_all)??;
        assignment.shortcomings().into_iter().for_each(warn);
        folder
            .iter_mut()
            .try_for_each(|folder| folder.complete(&mut class))?;
        Ok(MarkedClass {
            named: class.partition_point(|&(index, _)| index < submissions.len()),
            class: class.into_iter().map(|(_, mark)| mark).collect(),
            expected,
            folder,
            rubric,
        })
    }

    fn submissions(
        &self,
        toolchain: &Toolchain,
        book: Option<&GradeBook>,
        folder: Option<&OutFolder>,
    ) -> Result<Vec<Submission>> {
        let mut roster = book.map(GradeBook::roster).unwrap_or_default();
        folder.inspect(|folder| folder.record.add_students_to(&mut roster));
        let intake = Intake { toolchain, roster };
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

    fn out_folder(&self, kind: Kind, toolchain: &Toolchain) -> Result<Option<OutFolder>> {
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
        OutFolder::open(
            folder,
            kind,
            toolchain,
            self.book.gradebook.as_deref(),
            &self.paths,
        )
        .map(Some)
    }

    fn report(&self, marked: MarkedClass) -> Result<Status> {
        let MarkedClass {
            class,
            named,
            expected,
            folder,
            rubric,
        } = marked;
        let printed = print(|out| self.write(out, &class[..named], &class));
        match folder {
            Some(folder) if class.len() == expected => folder.write(&class, &rubric)?,
            Some(_) => tell(
                "the finished results are stored in --out; run the same command again to go on",
            ),
            None => {}
        }
        printed?;
        Ok(self.status(&class[..named], &class).unless_cut_short(
            class.len(),
            expected,
            "submissions",
        ))
    }

    /// Reports the students who were `named`. The figures at the end of a text cover the whole `class`.
    fn write(
        &self,
        out: &mut Stdout,
        named: &[ReportCard],
        class: &[ReportCard],
    ) -> io::Result<()> {
        let lead = self.setup.lead();
        match (self.format, named.first()) {
            (Format::Text, _) => {
                match lead {
                    Lead::Grade => report::checklist::write(out, named)?,
                    Lead::Score => report::text::write(out, named)?,
                }
                report::figures::write(out, class)
            }
            (Format::Json, _) => report::json::write(out, named),
            (Format::Csv, _) => report::csv::write(out, named),
            (Format::Junit, _) => report::junit::write(out, named, lead),
            (Format::Gradescope, Some(only)) => {
                report::gradescope::write(out, only, lead, self.visibility.unwrap_or_default())
            }
            (Format::Gradescope, None) => {
                report::gradescope::write_failure(out, "it was interrupted")
            }
        }
    }

    fn status(&self, named: &[ReportCard], class: &[ReportCard]) -> Status {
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
        let below = named
            .iter()
            .filter_map(ReportCard::grade)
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
